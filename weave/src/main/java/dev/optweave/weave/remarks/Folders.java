package dev.optweave.weave.remarks;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** The record files under some folders. The search is bounded, since a folder may be a home. */
final class Folders {
  private static final int MOST_ENTRIES = 200_000;

  private record Visit(Path folder, int depth) {}

  private final Map<Path, Integer> searched = new HashMap<>();
  private final Set<Path> files = new TreeSet<>();
  private int entries;

  /** Looks into a folder and some levels below it, but not into hidden or linked ones. */
  void search(Path root, int depth) {
    Deque<Visit> queue = new ArrayDeque<>(List.of(new Visit(root, depth)));
    while (!queue.isEmpty() && !isExhausted()) {
      Visit visit = queue.remove();
      if (searched.getOrDefault(visit.folder, -1) >= visit.depth) {
        continue;
      }
      searched.put(visit.folder, visit.depth);
      for (String name : Objects.requireNonNullElse(visit.folder.toFile().list(), new String[0])) {
        entries++;
        Path path = visit.folder.resolve(name);
        if (RecordNames.stem(name) != null) {
          files.add(path);
        } else if (visit.depth > 0
            && (!name.startsWith(".") || name.equals(".libs"))
            && Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
          queue.add(new Visit(path, visit.depth - 1));
        }
      }
    }
  }

  boolean isExhausted() {
    return entries > MOST_ENTRIES;
  }

  Set<Path> files() {
    return files;
  }
}
