package dev.optweave.source;

import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import dev.optweave.core.Warnings;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds on this machine the source files that debug information names. Any thread may ask. */
public final class SourceFinder {
  /** Replaces the leading folders {@code from} of a recorded path by {@code to}. */
  public record Mapping(String from, String to) {
    /** Reads {@code OLD=NEW}. An empty OLD, or a dot, stands for every relative path. */
    public static Mapping parse(String text) {
      int equals = text.indexOf('=');
      if (equals < 0 || equals == text.length() - 1) {
        throw new InputException(
            "source map '" + text + "': write it as OLD=NEW, such as /build/app=/home/me/app");
      }
      return new Mapping(text.substring(0, equals), text.substring(equals + 1));
    }
  }

  private record Prefix(Path from, Path to) {}

  private final List<Prefix> prefixes;
  private final List<Path> roots;
  private final Warnings warnings;
  private final Lazy<SourceTrees> trees;
  private final Map<Map.Entry<String, Path>, Optional<Path>> answers = new ConcurrentHashMap<>();

  public SourceFinder(List<Mapping> maps, List<Path> roots, Warnings warnings) {
    this.prefixes =
        maps.stream()
            .map(SourceFinder::prefixOf)
            .sorted((a, b) -> b.from.toString().length() - a.from.toString().length())
            .toList();
    this.roots = roots.stream().map(Path::toAbsolutePath).toList();
    this.warnings = warnings;
    this.trees = new Lazy<>(() -> new SourceTrees(this.roots, warnings));
    for (Path root : roots) {
      if (!Files.isDirectory(root)) {
        warnings.add("missing source roots", root + ": this source root is not a folder");
      }
    }
  }

  /**
   * The absolute path of the file, or null. It tries the maps, longest first; then the recorded
   * path; then the file under the roots whose path ends most like it. If several do so equally, it
   * warns and takes none. Answers are kept, also for missing files.
   */
  public @Nullable Path find(String recordedPath, Path binary) {
    Map.Entry<String, Path> request = Map.entry(recordedPath, binary);
    Optional<Path> answer = answers.get(request);
    if (answer == null) {
      answer = Optional.ofNullable(search(recordedPath, binary)).map(SourceFinder::tidy);
      answers.put(request, answer);
    }
    return answer.orElse(null);
  }

  private @Nullable Path search(String recordedPath, Path binary) {
    Path recorded;
    try {
      recorded = Path.of(recordedPath);
    } catch (InvalidPathException _) {
      return null;
    }
    Path normal = recorded.normalize();
    for (Prefix prefix : prefixes) {
      // "/build/../src/a.c" lies under both /build and /src.
      for (Path spelling : List.of(normal, recorded)) {
        Path mapped = apply(prefix, spelling);
        if (mapped != null) {
          return mapped;
        }
      }
    }
    Path found = existing(binary.toAbsolutePath().resolveSibling(recorded));
    if (found == null && !recorded.isAbsolute()) {
      found = existing(recorded);
    }
    return found != null || roots.isEmpty() ? found : underRoots(normal);
  }

  private static @Nullable Path apply(Prefix prefix, Path path) {
    if (prefix.from.toString().isEmpty()) {
      return path.isAbsolute() ? null : existing(prefix.to.resolve(path));
    }
    if (!path.startsWith(prefix.from)) {
      return null;
    }
    int skipped = prefix.from.getNameCount();
    int count = path.getNameCount();
    return existing(skipped == count ? prefix.to : prefix.to.resolve(path.subpath(skipped, count)));
  }

  private @Nullable Path underRoots(Path recorded) {
    List<Path> best = trees.get().closestTo(recorded);
    if (best.size() > 1) {
      warnings.add(
          "ambiguous source files",
          "%s: %d files under the source roots fit equally, such as %s and %s; choose with %s"
              .formatted(recorded, best.size(), best.get(0), best.get(1), "--source-map OLD=NEW"));
    }
    return best.size() == 1 ? best.getFirst() : null;
  }

  /** The folder before a ".." is often a build folder that is gone. */
  private static @Nullable Path existing(Path path) {
    if (Files.isRegularFile(path)) {
      return path;
    }
    Path normal = path.normalize();
    return !normal.equals(path) && Files.isRegularFile(normal) ? normal : null;
  }

  /** Drops "." and "..", unless a symbolic link before them makes that another file. */
  private static Path tidy(Path file) {
    Path absolute = file.toAbsolutePath();
    Path normal = absolute.normalize();
    return SourceTrees.isSameFile(absolute, normal) ? normal : absolute;
  }

  private static Prefix prefixOf(Mapping map) {
    try {
      return new Prefix(Path.of(map.from).normalize(), Path.of(map.to));
    } catch (InvalidPathException e) {
      throw new InputException(
          "source map '" + map.from + "=" + map.to + "': not a path: " + e.getReason(), e);
    }
  }
}
