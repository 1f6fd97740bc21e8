package dev.optweave.source.program;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A whole program's files, functions, calls, classes and findings, whatever its languages, and
 * whether they were read from its source or its binary. Things refer to each other by their index
 * in these lists; only keys and paths leave the process. A {@link ProgramBuilder} makes one.
 */
public final class Program {
  /** What the facts were read from. */
  public enum Basis {
    SOURCE,
    /** Machine code and debug information, so what the compiler left of the source. */
    BINARY
  }

  /** A file that includes another, or uses a Fortran module of it. */
  public record Include(int file, int included, int line) {}

  /**
   * A direct base of a class.
   *
   * @param base its index, or -1 if the program doesn't define it
   */
  public record Base(int derived, int base, String name, boolean virtual) {}

  private final Basis basis;
  private final String root;
  private final List<ProgramFile> files;
  private final List<ProgramFunction> functions;
  private final List<ProgramClass> classes;
  private final List<Include> includes;
  private final List<Base> bases;
  private final Calls calls;
  private final BitSet virtuals;
  private final Map<String, Integer> fileIndexes;
  private final Map<String, Integer> functionIndexes;
  private final Groups functionsByFile;
  private final List<Finding> findings;

  Program(Basis basis, String root, ProgramBuilder parts) {
    this.basis = basis;
    this.root = root;
    files = List.copyOf(parts.files);
    functions = List.copyOf(parts.functions);
    classes = List.copyOf(parts.classes);
    includes = List.copyOf(parts.includes);
    bases = parts.resolveBases();
    calls = parts.calls.resolve(functions);
    virtuals = parts.calls.virtuals();
    fileIndexes = parts.fileIndexes;
    functionIndexes = parts.functionIndexes;
    functionsByFile = new Groups(files.size(), functions.size(), i -> functions.get(i).file());
    List<Finding> found = new ArrayList<>(parts.findings);
    found.addAll(UnsafeCalls.in(this));
    found.addAll(DependencyCycles.in(this));
    found.sort(
        Comparator.comparing(Finding::kind)
            .thenComparing(it -> it.place().file() < 0 ? "" : files.get(it.place().file()).path())
            .thenComparingInt(it -> it.place().line()));
    findings = List.copyOf(found);
  }

  public Basis basis() {
    return basis;
  }

  /** The folder that holds the project; empty if there is none. */
  public String root() {
    return root;
  }

  /** A file's or folder's path from the root, which is ".", or the whole path if it is outside. */
  public String relative(String path) {
    return relative(root, path);
  }

  public static String relative(String root, String path) {
    if (path.equals(root)) {
      return ".";
    }
    boolean isInside = !root.isEmpty() && path.startsWith(root + "/");
    return isInside ? path.substring(root.length() + 1) : path;
  }

  public List<ProgramFile> files() {
    return files;
  }

  /** The project's files, and those of the system that define some of its functions. */
  public IntStream measuredFiles() {
    return IntStream.range(0, files.size())
        .filter(i -> !files.get(i).system() || functionsByFile.size(i) > 0);
  }

  /** The index of the file with this path, which may start at the root, or -1. */
  public int file(String path) {
    return fileIndexes.getOrDefault(path, fileIndexes.getOrDefault(root + "/" + path, -1));
  }

  public List<ProgramFunction> functions() {
    return functions;
  }

  /** The index of the function with this key, or -1. */
  public int function(String key) {
    return functionIndexes.getOrDefault(key, -1);
  }

  public IntStream functionsIn(int file) {
    return functionsByFile.of(file);
  }

  /** The innermost function whose lines hold this one, or -1. */
  public int functionAt(int file, int line) {
    return functionsIn(file)
        .filter(i -> functions.get(i).line() <= line && line <= functions.get(i).lastLine())
        .reduce((a, b) -> functions.get(b).line() > functions.get(a).line() ? b : a)
        .orElse(-1);
  }

  /** Whether a function overrides another or is overridden. */
  public boolean isVirtual(int function) {
    return virtuals.get(function);
  }

  public Calls calls() {
    return calls;
  }

  public List<ProgramClass> classes() {
    return classes;
  }

  public List<Base> bases() {
    return bases;
  }

  public List<Include> includes() {
    return includes;
  }

  /** By kind, file and line. */
  public List<Finding> findings() {
    return findings;
  }
}
