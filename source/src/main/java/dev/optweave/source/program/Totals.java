package dev.optweave.source.program;

import dev.optweave.core.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The metrics of a function, class, file or folder.
 *
 * @param lines or {@link Metrics#UNKNOWN}
 * @param complexity the sum over its functions, as the operations are
 * @param nesting that of its deepest function
 * @param fanIn the functions outside it that call into it for certain
 * @param fanOut the functions outside it that it calls for certain
 */
public record Totals(
    int functions,
    long lines,
    long complexity,
    int nesting,
    long operations,
    int fanIn,
    int fanOut) {

  public static Totals ofFunction(Program program, int function) {
    Metrics it = program.functions().get(function).metrics();
    Calls calls = program.calls();
    return new Totals(
        1,
        it.lines(),
        it.complexity(),
        it.nesting(),
        it.operations(),
        calls.fanIn(function),
        calls.fanOut(function));
  }

  /** By file. */
  public static List<Totals> ofFiles(Program program) {
    return IntStream.range(0, program.files().size())
        .mapToObj(
            file ->
                of(
                    program,
                    program.functionsIn(file).toArray(),
                    function -> program.functions().get(function).file() == file,
                    program.files().get(file).lines()))
        .toList();
  }

  /** By class. Its lines are those of its definition, and of the members defined outside that. */
  public static List<Totals> ofClasses(Program program) {
    List<ProgramFunction> functions = program.functions();
    int count = program.classes().size();
    Groups members = new Groups(count, functions.size(), i -> functions.get(i).owner());
    return IntStream.range(0, count)
        .mapToObj(
            type ->
                of(
                    program,
                    members.of(type).toArray(),
                    function -> functions.get(function).owner() == type,
                    lines(
                        program.classes().get(type),
                        members.of(type).mapToObj(functions::get).toList())))
        .toList();
  }

  /** By the path of each folder from the root down, with all that is below it. */
  public static Map<String, Totals> ofFolders(Program program) {
    Map<String, IntList> contents = new TreeMap<>();
    for (int file : program.measuredFiles().toArray()) {
      for (String folder : foldersAround(program, program.files().get(file))) {
        contents.computeIfAbsent(folder, _ -> new IntList()).add(file);
      }
    }
    Map<String, Totals> totals = new TreeMap<>();
    contents.forEach((folder, files) -> totals.put(folder, ofFolder(program, files.toArray())));
    return totals;
  }

  private static List<String> foldersAround(Program program, ProgramFile file) {
    List<String> folders = new ArrayList<>(List.of(file.folder()));
    while (folders.getLast().startsWith(program.root() + "/")
        && folders.getLast().lastIndexOf('/') > 0) {
      folders.add(folders.getLast().substring(0, folders.getLast().lastIndexOf('/')));
    }
    return folders;
  }

  private static Totals ofFolder(Program program, int[] files) {
    int[] functions = IntStream.of(files).flatMap(program::functionsIn).toArray();
    BitSet inside = new BitSet();
    IntStream.of(functions).forEach(inside::set);
    int[] lines = IntStream.of(files).map(file -> program.files().get(file).lines()).toArray();
    boolean isKnown = IntStream.of(lines).allMatch(count -> count != Metrics.UNKNOWN);
    long sum = isKnown ? IntStream.of(lines).asLongStream().sum() : Metrics.UNKNOWN;
    return of(program, functions, inside::get, sum);
  }

  private static long lines(ProgramClass type, List<ProgramFunction> members) {
    if (type.lastLine() == 0) {
      return Metrics.UNKNOWN;
    }
    long lines = type.lastLine() + 1L - type.line();
    for (ProgramFunction it : members) {
      boolean isInside =
          it.file() == type.file() && type.line() <= it.line() && it.line() <= type.lastLine();
      lines += isInside ? 0 : Math.max(it.metrics().lines(), 0);
    }
    return lines;
  }

  private static Totals of(Program program, int[] members, IntPredicate isMember, long lines) {
    Calls calls = program.calls();
    long complexity = 0;
    int nesting = 0;
    long operations = 0;
    BitSet callers = new BitSet();
    BitSet targets = new BitSet();
    for (int function : members) {
      Metrics metrics = program.functions().get(function).metrics();
      complexity += metrics.complexity();
      nesting = Math.max(nesting, metrics.nesting());
      operations += metrics.operations();
      calls
          .to(function)
          .filter(calls::isCertain)
          .map(calls::caller)
          .filter(isMember.negate())
          .forEach(callers::set);
      calls
          .from(function)
          .filter(
              call ->
                  calls.isCertain(call)
                      && (calls.callee(call) < 0 || !isMember.test(calls.callee(call))))
          .map(calls::target)
          .forEach(targets::set);
    }
    return new Totals(
        members.length,
        lines,
        complexity,
        nesting,
        operations,
        callers.cardinality(),
        targets.cardinality());
  }
}
