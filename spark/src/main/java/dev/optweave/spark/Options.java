package dev.optweave.spark;

import dev.optweave.core.InputException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The job's command line. Its paths are absolute, as executors start in folders of their own. */
record Options(Path input, Path output, @Nullable Integer lanesPerTask, @Nullable Integer steps) {
  static final String USAGE =
      "usage: spark-submit [SPARK OPTIONS] optweave-spark.jar TRACE-OR-PROFILE -o DIGEST [--lanes-per-task N] [--steps N]";

  private static final Set<String> NAMES = Set.of("-o", "--lanes-per-task", "--steps");

  static Options parse(List<String> words) {
    Map<String, String> values = new HashMap<>();
    List<String> paths = new ArrayList<>();
    for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
      String word = rest.next();
      if (NAMES.contains(word) && rest.hasNext()) {
        values.put(word, rest.next());
      } else {
        paths.add(word);
      }
    }
    if (paths.size() != 1
        || paths.getFirst().startsWith("-")
        || !(values.get("-o") instanceof String output)) {
      throw new InputException(USAGE);
    }
    Path input = absolute(paths.getFirst());
    if (!Files.exists(input)) {
      throw new InputException(input + ": no such file or folder");
    }
    return new Options(
        input, absolute(output), count(values, "--lanes-per-task"), count(values, "--steps"));
  }

  private static Path absolute(String path) {
    if (path.contains("://")) {
      throw new InputException(
          path + ": is a URL; give a path on a file system that all machines share");
    }
    return Path.of(path).toAbsolutePath().normalize();
  }

  private static @Nullable Integer count(Map<String, String> values, String name) {
    String text = values.get(name);
    if (text != null && !text.matches("[1-9]\\d{0,5}")) {
      throw new InputException(
          "%s takes a number from 1 to 999999, not '%s'".formatted(name, text));
    }
    return text == null ? null : Integer.valueOf(text);
  }
}
