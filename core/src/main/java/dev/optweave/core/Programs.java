package dev.optweave.core;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds outside programs as a shell would. */
public final class Programs {
  private Programs() {}

  /** Relative entries of a search path are left out: they would run code from the user's data. */
  public static List<Path> folders(String variable, Map<String, String> environment) {
    return Stream.of(environment.getOrDefault(variable, "").split(":", -1))
        .filter(entry -> entry.startsWith("/"))
        .map(Path::of)
        .toList();
  }

  /** The first of these programs that is on the environment's PATH, or is itself a path. */
  public static Optional<Path> find(List<String> names, Map<String, String> environment) {
    List<String> folders = List.of(environment.getOrDefault("PATH", "").split(":", -1));
    for (String name : names) {
      for (String folder : name.contains("/") ? List.of("") : folders) {
        Path program = Path.of(folder).resolve(name).toAbsolutePath();
        if (Files.isRegularFile(program) && Files.isExecutable(program)) {
          return Optional.of(program);
        }
      }
    }
    return Optional.empty();
  }
}
