package dev.optweave.query.classes;

import dev.optweave.binary.dwarf.ClassType;
import dev.optweave.query.classes.ClassMembersQuery.MemberRow;
import dev.optweave.query.code.Places;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.source.program.Program;
import dev.optweave.source.program.ProgramClass;
import dev.optweave.source.program.ProgramFunction;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.program.WholeProgram;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.selection.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The classes of a source folder that has no binary. Those of one name count as one. */
final class SourceHierarchy implements ClassSource {
  private record Key(WholeProgram whole) {}

  private final WholeProgram whole;
  private final Program program;
  private final Map<String, ClassType> classes = new TreeMap<>();

  private SourceHierarchy(WholeProgram whole) {
    this.whole = whole;
    program = whole.program();
    for (ProgramClass it : program.classes()) {
      classes.putIfAbsent(
          it.name(), new ClassType(it.name(), it.file(), it.line(), 0, new ArrayList<>()));
    }
    for (Program.Base it : program.bases()) {
      classes.putIfAbsent(it.name(), new ClassType(it.name(), -1, 0, 0, List.of()));
      ClassType.Base base = new ClassType.Base(it.name(), it.virtual());
      if (classes.get(program.classes().get(it.derived()).name()) instanceof ClassType type
          && !type.bases().contains(base)) {
        type.bases().add(base);
      }
    }
  }

  static SourceHierarchy of(Workspace workspace, Scope scope) {
    WholeProgram whole = workspace.subject(scope.subject()).program();
    return workspace
        .recent()
        .get(new Key(whole), SourceHierarchy.class, () -> new SourceHierarchy(whole));
  }

  @Override
  public Map<String, ClassType> classes() {
    return classes;
  }

  @Override
  public boolean isSystem(ClassType type) {
    return type.file() < 0;
  }

  @Override
  public @Nullable Place place(String name) {
    return classes.get(name) instanceof ClassType it
        ? Places.of(program, it.file(), it.line())
        : null;
  }

  @Override
  public @Nullable String classOf(Workspace workspace, Selection selection) {
    int type = Places.classOf(whole, selection, whole.functionOf(selection));
    return type < 0 ? null : program.classes().get(type).name();
  }

  /** The functions of a class that the program defines. */
  List<MemberRow> members(String name, Selection selection) {
    int selected = whole.functionOf(selection);
    List<MemberRow> rows = new ArrayList<>();
    for (int i = 0; i < program.functions().size(); i++) {
      ProgramFunction it = program.functions().get(i);
      if (it.owner() >= 0 && program.classes().get(it.owner()).name().equals(name)) {
        rows.add(
            new MemberRow(
                Name.of(
                    it.name().startsWith(name + "::")
                        ? it.name().substring(name.length() + 2)
                        : it.name()),
                program.isVirtual(i),
                true,
                Places.of(program, it.file(), it.line()),
                whole.selection(i).focus(),
                0,
                0,
                i == selected));
      }
    }
    return rows;
  }
}
