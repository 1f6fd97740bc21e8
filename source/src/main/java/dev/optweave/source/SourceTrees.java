package dev.optweave.source;

import dev.optweave.core.Warnings;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The files under the source roots, by name. Hidden and linked folders are not listed. */
final class SourceTrees {
  private static final int MAX_ENTRIES_PER_ROOT = 300_000;

  private final List<Path> roots;
  private final Map<Path, List<Path>> filesByName = new HashMap<>();

  SourceTrees(List<Path> roots, Warnings warnings) {
    this.roots = roots;
    for (Path root : roots) {
      try {
        if (Files.isDirectory(root)) {
          list(root, warnings);
        }
      } catch (IOException e) {
        warnings.add("unreadable source roots", root + ": cannot be listed: " + e.getMessage());
      }
    }
  }

  /**
   * The files that share the most trailing components with a path. Among equals, one whose whole
   * path below its root is shared wins; links to one file count once.
   */
  List<Path> closestTo(Path recorded) {
    if (recorded.getFileName() == null) {
      return List.of();
    }
    Set<Path> direct = directlyUnderRoots(recorded);
    Set<Path> candidates = new TreeSet<>(direct);
    candidates.addAll(filesByName.getOrDefault(recorded.getFileName(), List.of()));
    List<Path> best = new ArrayList<>();
    int bestScore = 0;
    for (Path file : candidates) {
      int score = 2 * sharedSuffix(file, recorded) + (direct.contains(file) ? 1 : 0);
      if (score < bestScore || !Files.isRegularFile(file)) {
        continue;
      }
      if (score > bestScore) {
        best.clear();
        bestScore = score;
      }
      if (best.isEmpty() || !isSameFile(best.getFirst(), file)) {
        best.add(file);
      }
    }
    return best;
  }

  static boolean isSameFile(Path one, Path other) {
    try {
      return Files.isSameFile(one, other);
    } catch (IOException _) {
      return false;
    }
  }

  /** This also reaches into the folders that are not listed. */
  private Set<Path> directlyUnderRoots(Path recorded) {
    Set<Path> found = new TreeSet<>();
    int count = recorded.getNameCount();
    for (int first = count - 1; first >= 0 && !recorded.getName(first).endsWith(".."); first--) {
      for (Path root : roots) {
        Path file = root.resolve(recorded.subpath(first, count));
        if (Files.isRegularFile(file)) {
          found.add(file);
        }
      }
    }
    return found;
  }

  private static int sharedSuffix(Path one, Path other) {
    int shared = 0;
    int i = one.getNameCount() - 1;
    int j = other.getNameCount() - 1;
    while (i >= 0 && j >= 0 && one.getName(i--).equals(other.getName(j--))) {
      shared++;
    }
    return shared;
  }

  private void list(Path root, Warnings warnings) throws IOException {
    Path real = root.toRealPath();
    Files.walkFileTree(
        real,
        new SimpleFileVisitor<>() {
          private int entries;

          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            boolean hidden =
                !folder.equals(real) && folder.getFileName().toString().startsWith(".");
            return hidden ? FileVisitResult.SKIP_SUBTREE : count();
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            filesByName
                .computeIfAbsent(file.getFileName(), _ -> new ArrayList<>(1))
                .add(root.resolve(real.relativize(file)));
            return count();
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) {
            warnings.add("unreadable source folders", file + ": cannot be searched for sources");
            return count();
          }

          private FileVisitResult count() {
            if (++entries <= MAX_ENTRIES_PER_ROOT) {
              return FileVisitResult.CONTINUE;
            }
            warnings.add(
                "large source roots",
                "%s: only the first %d files were searched by name; give a narrower --source-root"
                    .formatted(root, MAX_ENTRIES_PER_ROOT));
            return FileVisitResult.TERMINATE;
          }
        });
  }
}
