package dev.optweave.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs compilers and reference tools for a test, in the test's own folder. */
public record Shell(Path folder) {
  /** Writes a file into the folder and returns its path. */
  public Path write(String name, String text) {
    try {
      Path file = folder.resolve(name);
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The standard output of a shell script. A failure fails the test with its standard error. */
  public String run(String script) {
    try {
      Path errors = Files.createTempFile("optweave-test", ".err");
      try {
        Process process =
            new ProcessBuilder("sh", "-ec", script)
                .directory(folder.toFile())
                .redirectError(errors.toFile())
                .start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
          throw new AssertionError(script + " failed: " + Files.readString(errors));
        }
        return output;
      } finally {
        Files.delete(errors);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError(script + " was interrupted", e);
    }
  }

  public Path path(String name) {
    return folder.resolve(name);
  }
}
