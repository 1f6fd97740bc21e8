package dev.optweave.query.city;

import dev.optweave.core.IntList;
import dev.optweave.source.program.Program;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.program.CodeLinks;
import dev.optweave.weave.program.WholeProgram;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selection;
import dev.optweave.weave.subject.Subject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A program as the page numbers it. A building is a function, by its index in the program. The
 * files are those with a function or a finding; functions without a file get one for each scope.
 */
final class City {
  private static final String NO_SOURCE = "(no source)/";

  private record Key(String subject) {}

  final WholeProgram whole;
  final Program program;
  final List<String> paths = new ArrayList<>();

  /** By building. */
  final int[] fileOf;

  /** By file, its index in the program, or -1. */
  private final IntList origins = new IntList();

  private final Map<String, Integer> numbers = new HashMap<>();

  private City(WholeProgram whole) {
    this.whole = whole;
    program = whole.program();
    fileOf =
        program.functions().stream()
            .mapToInt(it -> add(it.file() < 0 ? standIn(it.name()) : path(it.file()), it.file()))
            .toArray();
    program.findings().stream()
        .mapToInt(it -> it.place().file())
        .filter(file -> file >= 0)
        .forEach(file -> add(path(file), file));
  }

  static City of(Workspace workspace, @Nullable String id) {
    Subject subject = workspace.subject(id);
    return workspace
        .recent()
        .get(new Key(subject.id()), City.class, () -> new City(subject.program()));
  }

  /** The number of one of the program's files, or -1 if it is not drawn. */
  int file(int ofProgram) {
    return ofProgram < 0 ? -1 : numbers.getOrDefault(path(ofProgram), -1);
  }

  /** A line of a file, or with 0 all of them. */
  Selection lines(int file, int line) {
    int origin = origins.get(file);
    return line > 0 || origin < 0
        ? whole.selection(origin, line, line)
        : whole.selection(origin, 1, lastLine(origin));
  }

  /** The file whose lines are selected, or -1. */
  int fileOf(Selection selection) {
    return selection.focus() instanceof Focus.Lines lines ? file(whole.fileOf(lines)) : -1;
  }

  boolean isWholeFile(Selection selection) {
    int file = fileOf(selection);
    return file >= 0 && lines(file, 0).equals(selection);
  }

  /** The buildings that a selection touches, first the one in which it starts. */
  int[] buildingsOf(Workspace workspace, Selection selection) {
    IntStream others = IntStream.empty();
    if (selection.focus() instanceof Focus.Lines lines && fileOf(selection) >= 0) {
      others =
          program
              .functionsIn(whole.fileOf(lines))
              .filter(it -> startOf(it) > lines.first() && startOf(it) <= lines.last());
    } else if (selection.focus() instanceof Focus.Code
        && whole.links(selection.module()) instanceof CodeLinks links) {
      others = workspace.resolve(selection).rows().map(links::ownerOfRow);
    }
    return IntStream.concat(IntStream.of(whole.functionOf(selection)), others)
        .filter(it -> it >= 0)
        .distinct()
        .toArray();
  }

  int startOf(int building) {
    return program.functions().get(building).line();
  }

  private int lastLine(int origin) {
    return program
        .functionsIn(origin)
        .map(it -> program.functions().get(it).lastLine())
        .reduce(program.files().get(origin).lines(), Math::max);
  }

  private String path(int origin) {
    return program.relative(program.files().get(origin).path());
  }

  private static String standIn(String function) {
    int end = function.indexOf("::");
    return NO_SOURCE + (end > 0 ? function.substring(0, end).replace('/', ' ') : "(functions)");
  }

  private int add(String path, int origin) {
    Integer known = numbers.putIfAbsent(path, paths.size());
    if (known != null) {
      return known;
    }
    paths.add(path);
    origins.add(origin);
    return paths.size() - 1;
  }
}
