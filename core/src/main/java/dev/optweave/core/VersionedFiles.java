package dev.optweave.core;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds libraries and programs whose names may carry a version. */
public final class VersionedFiles {
  private record Found(Path path, int version) {}

  private VersionedFiles() {}

  /** The files that match, highest first by the pattern's first group, which is optional. */
  public static List<Path> newestFirst(List<Path> folders, Pattern name) {
    List<Found> found = new ArrayList<>();
    for (Path folder : folders) {
      File[] files = folder.toFile().listFiles();
      for (File file : files == null ? new File[0] : files) {
        Matcher matcher = name.matcher(file.getName());
        if (matcher.matches()) {
          String version = matcher.group(1);
          found.add(new Found(file.toPath(), version == null ? 0 : Integer.parseInt(version)));
        }
      }
    }
    found.sort(Comparator.comparingInt(Found::version).reversed());
    return found.stream().map(Found::path).toList();
  }
}
