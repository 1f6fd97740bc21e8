package dev.optweave.source.commands;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Lists a project's files, without hidden folders, links to folders and CMake's own trials. */
final class FolderWalk {
  private FolderWalk() {}

  /** In the order of their paths. At depth 1, those in the folder itself. */
  static List<Path> files(Path folder, int depth) {
    List<Path> files = new ArrayList<>();
    List<Path> level = List.of(folder);
    for (int i = 0; i < depth && !level.isEmpty(); i++) {
      List<Path> next = new ArrayList<>();
      for (Path parent : level) {
        File[] entries = parent.toFile().listFiles((_, name) -> !isPassedOver(name));
        for (File entry : entries == null ? new File[0] : entries) {
          if (entry.isFile()) {
            files.add(entry.toPath());
          } else if (entry.isDirectory() && !Files.isSymbolicLink(entry.toPath())) {
            next.add(entry.toPath());
          }
        }
      }
      level = next;
    }
    files.sort(null);
    return files;
  }

  private static boolean isPassedOver(String name) {
    return name.startsWith(".")
        || List.of("CMakeFiles", "meson-private", "node_modules").contains(name);
  }
}
