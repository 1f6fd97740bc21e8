package dev.optweave.weave.transformed;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.capture.store.KeptBuild;
import dev.optweave.capture.store.KeptUnit;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files that may hold a compilation unit's transformed source. It opens none of them. */
final class Dumps {
  /** gcc's name for the units that it makes while linking. */
  private static final String LINK_TIME_UNIT = "<artificial>";

  /**
   * One such file.
   *
   * @param kept the compilation that it was kept from; null for a dump that the user made
   */
  record Dump(Path path, @Nullable KeptUnit kept) {}

  private final Path binary;
  private final Map<String, List<KeptUnit>> keptByName;
  private final Map<String, List<Path>> looseByFolder = new ConcurrentHashMap<>();

  Dumps(Path binary, @Nullable KeptBuild build) {
    this.binary = binary.toAbsolutePath();
    keptByName =
        (build == null ? List.<KeptUnit>of() : build.units())
            .stream().collect(Collectors.groupingBy(unit -> unit.source().toFile().getName()));
  }

  boolean isBuildKept() {
    return !keptByName.isEmpty();
  }

  /** The likeliest first. */
  List<Dump> of(CompilationUnit unit) {
    List<Dump> kept = kept(unit);
    return kept.isEmpty() ? loose(unit) : kept;
  }

  /** A build may rewrite the paths in debug information, so the longest common tail decides. */
  private List<Dump> kept(CompilationUnit unit) {
    Path source = source(unit);
    List<KeptUnit> namesakes = keptByName.getOrDefault(source.toFile().getName(), List.of());
    int best = namesakes.stream().mapToInt(it -> commonTail(it.source(), source)).max().orElse(0);
    return namesakes.stream()
        .filter(it -> commonTail(it.source(), source) == best)
        .flatMap(it -> Stream.ofNullable(it.transformed()).map(path -> new Dump(path, it)))
        .toList();
  }

  /**
   * gcc names a dump after the object file, as in k.c.252t.optimized, or after the program and the
   * source, as in app-k.c.252t.optimized. An object file needn't be named after its source.
   */
  private List<Dump> loose(CompilationUnit unit) {
    String source = source(unit).toFile().getName();
    String program = stem(binary.toFile().getName());
    List<String> marks =
        source.equals(LINK_TIME_UNIT)
            ? List.of(binary.toFile().getName() + ".ltrans")
            : List.of(
                program + "-" + source + ".", source + ".", stem(source) + ".", program + ".");
    return Stream.of(String.valueOf(binary.getParent()), unit.directory())
        .flatMap(folder -> looseByFolder.computeIfAbsent(folder, Dumps::list).stream())
        .distinct()
        .filter(path -> rank(path, marks) < Integer.MAX_VALUE)
        .sorted(Comparator.comparingInt(path -> rank(path, marks)))
        .map(path -> new Dump(path, null))
        .toList();
  }

  private static int rank(Path dump, List<String> marks) {
    String name = dump.toFile().getName();
    for (int i = 0; i < marks.size(); i++) {
      if (name.startsWith(marks.get(i))) {
        return i;
      }
    }
    // The program may have been renamed.
    boolean isOfProgram = marks.stream().anyMatch(mark -> name.contains("-" + mark));
    return isOfProgram ? marks.size() : Integer.MAX_VALUE;
  }

  private static List<Path> list(String folder) {
    File[] files =
        new File(folder)
            .listFiles((_, name) -> name.endsWith(".optimized") || name.endsWith(".optimized.gz"));
    return Stream.of(Objects.requireNonNullElse(files, new File[0]))
        .filter(file -> file.length() > 0) // A source without functions leaves an empty dump.
        .sorted(Comparator.comparingLong(File::lastModified).reversed())
        .map(file -> file.toPath().normalize())
        .toList();
  }

  private static Path source(CompilationUnit unit) {
    try {
      return Path.of(unit.directory()).resolve(unit.name()).normalize();
    } catch (InvalidPathException _) {
      return Path.of("");
    }
  }

  private static String stem(String name) {
    return name.lastIndexOf('.') > 0 ? name.substring(0, name.lastIndexOf('.')) : name;
  }

  private static int commonTail(Path one, Path other) {
    int count = 0;
    while (count < Math.min(one.getNameCount(), other.getNameCount())
        && one.getName(one.getNameCount() - 1 - count)
            .equals(other.getName(other.getNameCount() - 1 - count))) {
      count++;
    }
    return count;
  }
}
