package dev.optweave.binary.elf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The folders where the loader looks last: those of ld.so.conf, then its defaults. */
final class SystemFolders {
  private record Line(Path file, String text) {}

  private static final String INCLUDE = "include ";

  private SystemFolders() {}

  static List<String> of(Machine machine, Path configuration) {
    List<String> folders = configured(configuration);
    String triplet = triplet(machine);
    folders.addAll(
        List.of(
            "/lib/" + triplet, "/usr/lib/" + triplet, "/lib64", "/usr/lib64", "/lib", "/usr/lib"));
    // Where cross compilers keep the libraries of a foreign architecture.
    folders.addAll(List.of("/usr/" + triplet + "/lib", "/usr/" + triplet + "/lib64"));
    return folders;
  }

  static String platform(Machine machine) {
    return switch (machine) {
      case X86_64 -> "x86_64";
      case AARCH64 -> "aarch64";
    };
  }

  static String triplet(Machine machine) {
    return platform(machine) + "-linux-gnu";
  }

  private static List<String> configured(Path configuration) {
    List<String> folders = new ArrayList<>();
    Set<Path> seen = new HashSet<>();
    Deque<Line> pending = new ArrayDeque<>(lines(configuration, seen));
    while (!pending.isEmpty()) {
      Line line = pending.pop();
      if (line.text().startsWith(INCLUDE)) {
        List<Line> included = new ArrayList<>();
        for (String pattern : line.text().substring(INCLUDE.length()).split(" ", -1)) {
          for (Path file : matches(line.file(), pattern)) {
            included.addAll(lines(file, seen));
          }
        }
        included.reversed().forEach(pending::push);
      } else if (line.text().startsWith("/")) {
        folders.add(line.text());
      }
    }
    return folders;
  }

  /** A file's lines without comments. It has none if it can't be read or was read before. */
  private static List<Line> lines(Path file, Set<Path> seen) {
    List<Line> lines = new ArrayList<>();
    try {
      if (Files.isRegularFile(file) && seen.add(file.toRealPath())) {
        for (String line : new String(Files.readAllBytes(file), UTF_8).split("\n", -1)) {
          lines.add(
              new Line(
                  file, line.substring(0, (line + "#").indexOf('#')).replace('\t', ' ').strip()));
        }
      }
    } catch (IOException _) {
      // As for ldconfig, the other files still count.
    }
    return lines;
  }

  private static List<Path> matches(Path includer, String pattern) {
    List<Path> files = new ArrayList<>();
    int slash = pattern.lastIndexOf('/') + 1;
    try (DirectoryStream<Path> found =
        Files.newDirectoryStream(
            includer.resolveSibling(pattern.substring(0, slash)), pattern.substring(slash))) {
      found.forEach(files::add);
    } catch (IOException | DirectoryIteratorException | IllegalArgumentException _) {
      // A pattern that is malformed or names no folder matches nothing.
    }
    files.sort(null);
    return files;
  }
}
