package dev.optweave.source.program;

import dev.optweave.core.IntList;
import dev.optweave.core.Interned;
import dev.optweave.core.PairIndex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds the project's files that include each other, and the files and folders that call each
 * other.
 */
final class DependencyCycles {
  private static final Pattern HEADER =
      Pattern.compile("(?i).*\\.(h|hh|hp|hpp|hxx|h\\+\\+|inl|ipp|tcc|tpp)");

  private final Program program;
  private final Interned<String> names = new Interned<>();

  /** By file, its node, or -1 for one of the system. */
  private final int[] nodes;

  private final PairIndex edges = new PairIndex();
  private final IntList sources = new IntList();
  private final IntList targets = new IntList();

  /** By edge, the first include or call that makes it. */
  private final IntList causes = new IntList();

  private DependencyCycles(Program program, Function<ProgramFile, String> nodeOf) {
    this.program = program;
    List<ProgramFile> files = program.files();
    files.stream().map(nodeOf).sorted(Comparator.naturalOrder()).forEach(names::intern);
    nodes =
        files.stream().mapToInt(it -> it.system() ? -1 : names.find(nodeOf.apply(it))).toArray();
  }

  static List<Finding> in(Program program) {
    List<Finding> found = new ArrayList<>();
    found.addAll(new DependencyCycles(program, ProgramFile::path).byIncludes());
    Function<ProgramFile, ProgramFile> component = components(program.files());
    found.addAll(
        new DependencyCycles(program, component.andThen(ProgramFile::path)).byCalls("files"));
    found.addAll(
        new DependencyCycles(program, component.andThen(ProgramFile::folder)).byCalls("folders"));
    return found;
  }

  /**
   * A header counts as part of the source of its name, since the two are expected to call each
   * other: the one beside it, or else the only one.
   */
  private static Function<ProgramFile, ProgramFile> components(List<ProgramFile> files) {
    Map<String, List<ProgramFile>> sources =
        files.stream()
            .filter(it -> !isHeader(it))
            .collect(Collectors.groupingBy(DependencyCycles::stem));
    return file -> {
      List<ProgramFile> named =
          isHeader(file) ? sources.getOrDefault(stem(file), List.of()) : List.of();
      return named.stream()
          .filter(it -> named.size() == 1 || it.folder().equals(file.folder()))
          .findFirst()
          .orElse(file);
    };
  }

  private static boolean isHeader(ProgramFile file) {
    return HEADER.matcher(file.name()).matches();
  }

  private static String stem(ProgramFile file) {
    int dot = file.name().indexOf('.', 1);
    return dot < 0 ? file.name() : file.name().substring(0, dot);
  }

  private List<Finding> byIncludes() {
    List<Program.Include> includes = program.includes();
    for (int i = 0; i < includes.size(); i++) {
      add(includes.get(i).file(), includes.get(i).included(), i);
    }
    return findings(
        "files include each other",
        cause -> {
          Program.Include it = includes.get(cause);
          String included = program.files().get(it.included()).name();
          return new Finding.Place(it.file(), it.line(), "includes " + included);
        });
  }

  private List<Finding> byCalls(String things) {
    Calls calls = program.calls();
    List<ProgramFunction> functions = program.functions();
    for (int call = 0; call < calls.size(); call++) {
      // A template doesn't depend on what its users make it call.
      if (calls.isCertain(call)
          && calls.kind(call) != CallKind.INSTANCE
          && calls.callee(call) >= 0) {
        add(
            functions.get(calls.caller(call)).file(),
            functions.get(calls.callee(call)).file(),
            call);
      }
    }
    return findings(
        things + " call each other",
        call -> {
          ProgramFunction caller = functions.get(calls.caller(call));
          String note = caller.name() + " calls " + calls.targetName(calls.target(call));
          return new Finding.Place(caller.file(), calls.line(call), note);
        });
  }

  private void add(int fromFile, int toFile, int cause) {
    int from = fromFile < 0 ? -1 : nodes[fromFile];
    int to = toFile < 0 ? -1 : nodes[toFile];
    if (from >= 0 && to >= 0 && from != to && edges.intern(from, to) == sources.size()) {
      sources.add(from);
      targets.add(to);
      causes.add(cause);
    }
  }

  private List<Finding> findings(String what, IntFunction<Finding.Place> placeOf) {
    List<Finding> found = new ArrayList<>();
    for (Cycles.Tangle tangle : Cycles.of(names.size(), sources, targets)) {
      String first = name(tangle.nodes().getFirst());
      String round =
          tangle.shortest().stream()
              .map(edge -> " → " + name(targets.get(edge)))
              .collect(Collectors.joining("", first, ""));
      String link = tangle.nodes().size() > tangle.shortest().size() ? ", as in " : ": ";
      List<Finding.Place> steps =
          tangle.shortest().stream().map(causes::get).map(placeOf::apply).toList();
      found.add(
          new Finding(
              Finding.Kind.DEPENDENCY_CYCLE,
              first,
              tangle.nodes().size() + " " + what + link + round,
              steps.getFirst(),
              -1,
              steps.subList(1, steps.size())));
    }
    return found;
  }

  private String name(int node) {
    return program.relative(names.get(node));
  }
}
