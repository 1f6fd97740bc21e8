package dev.optweave.query.classes;

import dev.optweave.binary.dwarf.ClassType;
import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.binary.flow.Function;
import dev.optweave.core.names.Demangler;
import dev.optweave.query.Query;
import dev.optweave.query.words.Foci;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Window;
import dev.optweave.trace.analysis.CallTotals;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.selection.Selected;
import dev.optweave.weave.selection.Selection;
import dev.optweave.weave.trace.CodePlace;
import dev.optweave.weave.trace.TracedRun;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A page of a class's methods: those with code, the costliest first, and then the others. */
public record ClassMembersQuery(
    Selection selection, Scope scope, String name, int offset, int limit)
    implements Query<ClassMembersQuery.MembersAnswer> {

  /**
   * A method.
   *
   * @param text its name and parameters
   * @param hasCode false if it was inlined everywhere, or is not in the module
   * @param focus its function, or else its declaration
   * @param nanos with its callees
   */
  public record MemberRow(
      Name text,
      boolean virtual,
      boolean hasCode,
      @Nullable Place place,
      @Nullable Focus focus,
      long calls,
      long nanos,
      boolean selected) {}

  public record MembersAnswer(List<Name> bases, int total, List<MemberRow> rows) {}

  @Override
  public MembersAnswer answer(Workspace workspace) {
    if (selection.module().isEmpty()) {
      SourceHierarchy source = SourceHierarchy.of(workspace, scope);
      return page(source, source.members(name, selection));
    }
    Hierarchy hierarchy = Hierarchy.of(workspace, selection.module());
    CodeModule module = hierarchy.module;
    Selected selected = workspace.resolve(selection);
    Map<Integer, CallTotals> calls = callsByEntryRow(workspace, module);
    List<ClassType.Member> members = hierarchy.members(name);
    List<ClassType.Member> withoutCode = new ArrayList<>(members);
    List<MemberRow> rows = new ArrayList<>();
    for (Function function : hierarchy.methods(name)) {
      Declaration declared = hierarchy.declaration(function);
      String signature = module.names().of(function);
      List<ClassType.Member> same =
          members.stream().filter(it -> declares(it, declared, signature)).toList();
      withoutCode.removeAll(same);
      CallTotals totals = calls.get(function.entryRow());
      rows.add(
          new MemberRow(
              unqualified(signature + (isDeleting(function) ? " [deleting]" : ""), declared.name()),
              same.stream().anyMatch(ClassType.Member::virtual),
              true,
              Place.of(module, module.start(function)),
              Foci.scope(module, function, 0),
              totals == null ? 0 : totals.calls(),
              totals == null ? 0 : totals.inclusiveNanos(),
              selected.rows(function).findAny().isPresent()));
    }
    rows.sort(
        Comparator.comparingLong((MemberRow it) -> -it.nanos).thenComparing(it -> it.text.text()));
    withoutCode.forEach(member -> rows.add(declaredOnly(module, member)));
    return page(hierarchy, rows);
  }

  private MembersAnswer page(ClassSource hierarchy, List<MemberRow> rows) {
    Window page = Window.of(offset, limit, rows.size());
    return new MembersAnswer(
        hierarchy.classes().get(name) instanceof ClassType type
            ? type.bases().stream().map(base -> Name.of(base.name())).toList()
            : List.of(),
        rows.size(),
        rows.subList(page.first(), page.end()));
  }

  /** A constructor is declared with no symbol, or with one that no function has. */
  private static boolean declares(ClassType.Member member, Declaration function, String signature) {
    return member.name().equals(function.name())
        && (!(member.linkageName() instanceof String symbol)
            || symbol.equals(function.linkageName())
            || signature.startsWith(Demangler.demangle(symbol)));
  }

  private MemberRow declaredOnly(CodeModule module, ClassType.Member member) {
    Place place = Place.of(module, new Position(member.file(), member.line(), 0));
    Focus focus = place == null ? null : Foci.line(place);
    String signature = Demangler.demangle(Objects.requireNonNullElse(member.linkageName(), ""));
    return new MemberRow(
        unqualified(signature, member.name()),
        member.virtual(),
        false,
        place,
        focus,
        0,
        0,
        focus != null && focus.equals(selection.focus()));
  }

  /** The destructor that also frees the object, whose name is that of the plain one. */
  private static boolean isDeleting(Function function) {
    return function.symbol().endsWith("D0Ev");
  }

  private static Name unqualified(String signature, String name) {
    int start = signature.indexOf("::" + name + "(");
    return Name.of(start < 0 ? name : signature.substring(start + "::".length()));
  }

  private Map<Integer, CallTotals> callsByEntryRow(Workspace workspace, CodeModule module) {
    Map<Integer, CallTotals> calls = new HashMap<>();
    if (workspace.subjectOf(module.id()).trace() instanceof TracedRun run) {
      run.calls(scope)
          .forEach(
              (region, totals) -> {
                CodePlace place = run.definition(region);
                int row =
                    module.equals(place.module())
                        ? module.instructions().rowAt(place.address())
                        : -1;
                if (row >= 0) {
                  calls.merge(module.code().functionOf(row).entryRow(), totals, CallTotals::plus);
                }
              });
    }
    return calls;
  }
}
