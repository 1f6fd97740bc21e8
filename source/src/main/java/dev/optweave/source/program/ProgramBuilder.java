package dev.optweave.source.program;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gathers a {@link Program} from several producers, on one thread. Callees and bases are named by
 * key, so they may be added later or never. Unsafe calls and dependency cycles are found here.
 */
public final class ProgramBuilder {
  private record NamedBase(int derived, String key, String name, boolean virtual) {}

  final List<ProgramFile> files = new ArrayList<>();
  final List<ProgramFunction> functions = new ArrayList<>();
  final List<ProgramClass> classes = new ArrayList<>();
  final Set<Program.Include> includes = new LinkedHashSet<>();
  final Set<Finding> findings = new LinkedHashSet<>();
  final Map<String, Integer> fileIndexes = new HashMap<>();
  final Map<String, Integer> functionIndexes = new HashMap<>();
  final CallSites calls = new CallSites();
  private final Map<String, Integer> classIndexes = new HashMap<>();
  private final Set<NamedBase> bases = new LinkedHashSet<>();

  /** The index of the file with its path, which is added if it is new. */
  public int file(ProgramFile file) {
    return fileIndexes.computeIfAbsent(file.path(), _ -> append(files, file));
  }

  /** The index of the class with its key, which is added if it is new. */
  public int type(ProgramClass type) {
    return classIndexes.computeIfAbsent(type.key(), _ -> append(classes, type));
  }

  /**
   * Adds a function and returns its index. If its key is taken, as that of {@code main} is in a
   * folder of several programs, it gets a number; a call then goes to the one nearest its caller.
   */
  public int function(ProgramFunction it) {
    int index = localFunction(it);
    if (it.symbol() instanceof String symbol && !symbol.equals(it.key())) {
      calls.define(symbol, index);
    }
    return index;
  }

  /** Adds one that no call can reach by its linkage name, such as a static one. */
  public int localFunction(ProgramFunction it) {
    String key = it.key();
    for (int copy = 2; functionIndexes.containsKey(key); copy++) {
      key = it.key() + "#" + copy;
    }
    functionIndexes.put(key, functions.size());
    calls.define(it.key(), functions.size());
    calls.place(it.file() < 0 ? "" : files.get(it.file()).path());
    return append(
        functions,
        new ProgramFunction(
            key,
            it.name(),
            it.symbol(),
            it.file(),
            it.line(),
            it.lastLine(),
            it.owner(),
            it.metrics(),
            it.loops()));
  }

  /**
   * Adds a call. A virtual one is also taken to reach all that {@link #overrides} its callee.
   *
   * @param callee a function's key, or its linkage name, which is how languages call each other
   * @param name what to call the callee if the program doesn't define it
   */
  public void call(int caller, String callee, String name, CallKind kind, int line) {
    calls.add(caller, callee, name, kind, line);
  }

  /** Adds a call to a function that was added. */
  public void call(int caller, int callee, CallKind kind, int line) {
    calls.add(caller, callee, kind, line);
  }

  /** Adds a call through a pointer that may lead anywhere. */
  public void unknownCall(int caller, int line) {
    call(caller, Calls.UNKNOWN_TARGET, Calls.UNKNOWN_TARGET, CallKind.INDIRECT, line);
  }

  /** Says that a function overrides another directly, both by key. Neither need be defined. */
  public void overrides(String overrider, String overridden) {
    calls.overrides(overrider, overridden);
  }

  /** Adds a direct base by its key, and by its name in case the program doesn't define it. */
  public void base(int derived, String key, String name, boolean virtual) {
    bases.add(new NamedBase(derived, key, name, virtual));
  }

  public void include(int file, int included, int line) {
    includes.add(new Program.Include(file, included, line));
  }

  public void finding(Finding finding) {
    findings.add(finding);
  }

  /** The program of a source folder, given by its absolute path. */
  public Program ofSource(String folder) {
    return new Program(Program.Basis.SOURCE, folder, this);
  }

  /** The program of a binary. Its root is the deepest folder that holds nearly all of its files. */
  public Program ofBinary() {
    List<String> folders =
        files.stream().filter(file -> !file.system()).map(ProgramFile::folder).toList();
    Map<String, Integer> counts = new HashMap<>();
    for (String folder : folders) {
      for (int end = folder.length(); end > 0; end = folder.lastIndexOf('/', end - 1)) {
        counts.merge(folder.substring(0, end), 1, Integer::sum);
      }
    }
    // Start-up code and static libraries bring a few files from elsewhere.
    String root =
        counts.keySet().stream()
            .filter(folder -> counts.getOrDefault(folder, 0) >= 0.9 * folders.size())
            .reduce("", (a, b) -> b.length() > a.length() ? b : a);
    return new Program(Program.Basis.BINARY, root, this);
  }

  List<Program.Base> resolveBases() {
    return bases.stream()
        .map(
            it ->
                new Program.Base(
                    it.derived, classIndexes.getOrDefault(it.key, -1), it.name, it.virtual))
        .toList();
  }

  private static <T> int append(List<T> list, T item) {
    list.add(item);
    return list.size() - 1;
  }
}
