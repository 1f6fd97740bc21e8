package dev.optweave.capture.trial;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.core.InputException;
import dev.optweave.core.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Runs a user's shell command with the original binary and with a trial's in its place.
 *
 * @param isLibrary whether it is loaded by what the command runs, and so needn't be named in it
 */
public record Race(String command, Path original, boolean isLibrary) {
  /** One run. The output is what it wrote to its standard output, as far as that is kept. */
  public record Lap(double seconds, int status, String output, String errors) {}

  /** The runs of both, which took turns. */
  public record Result(List<Lap> original, List<Lap> changed) {}

  private static final int MOST_OUTPUT_BYTES = 16 << 20;
  private static final Pattern WORD = Pattern.compile("'[^']*'|\"[^\"]*\"|[^\\s;&|<>()='\"]+");

  public Race {
    if (!isLibrary && namings(command, original).isEmpty()) {
      throw new InputException(
          "--run '%s' doesn't name %s; put its path, or {}, where the program is started"
              .formatted(command, original));
    }
  }

  /** Stops after the first turn if either fails. */
  public Result run(Path changed, int turns, Path folder, Children children) throws IOException {
    Result result = new Result(new ArrayList<>(), new ArrayList<>());
    for (int turn = 0; turn < turns; turn++) {
      // Going second has its effects, such as a warm file cache.
      for (boolean isOriginal : List.of(turn % 2 == 0, turn % 2 != 0)) {
        (isOriginal ? result.original : result.changed)
            .add(lap(isOriginal ? original : changed, folder, children));
      }
      if (result.original.getLast().status != 0 || result.changed.getLast().status != 0) {
        break;
      }
    }
    return result;
  }

  private Lap lap(Path binary, Path folder, Children children) throws IOException {
    Path output = folder.resolve("output");
    Path errors = folder.resolve("errors");
    String path = binary.toAbsolutePath().toString();
    StringBuilder script = new StringBuilder(command);
    if (!isLibrary) {
      for (MatchResult word : namings(command, original).reversed()) {
        script.replace(word.start(), word.end(), "'" + path.replace("'", "'\\''") + "'");
      }
    }
    ProcessBuilder builder = new ProcessBuilder("/bin/sh", "-c", script.toString());
    if (isLibrary) {
      builder.environment().merge("LD_PRELOAD", path, (others, ours) -> ours + ":" + others);
    }
    long start = System.nanoTime();
    int status =
        children.run(builder.redirectOutput(output.toFile()).redirectError(errors.toFile()));
    double seconds = (System.nanoTime() - start) / 1e9;
    return new Lap(seconds, status, read(output), read(errors));
  }

  private static String read(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(MOST_OUTPUT_BYTES), UTF_8);
    }
  }

  private static List<MatchResult> namings(String command, Path binary) {
    Matcher words = WORD.matcher(command);
    return words
        .results()
        .filter(word -> names(word.group().replaceAll("^['\"]|['\"]$", ""), binary))
        .toList();
  }

  /** A run folder holds a copy of the program, so one with the same bytes is that program. */
  private static boolean names(String word, Path binary) {
    try {
      Path file = Programs.find(List.of(word), System.getenv()).orElse(Path.of(word));
      return word.equals("{}")
          || (Files.isRegularFile(file)
              && Files.size(file) == Files.size(binary)
              && Files.mismatch(file, binary) < 0);
    } catch (IOException | InvalidPathException _) {
      return false;
    }
  }
}
