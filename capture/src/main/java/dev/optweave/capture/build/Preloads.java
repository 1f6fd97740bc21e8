package dev.optweave.capture.build;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The small pieces of C that a build takes, compiled on first use into the cache folder. */
record Preloads(Path watch, Path divert) {
  private static final List<String> FLAGS = List.of("-O1", "-shared", "-fPIC", "-ldl");

  static Preloads prepare(Map<String, String> environment, Path scratch)
      throws IOException, InterruptedException {
    return new Preloads(
        library("watch", environment, scratch), library("divert", environment, scratch));
  }

  /** The object file that instrumented code is linked with; null where the C library's hooks do. */
  static @Nullable Path hooks(Map<String, String> environment, Path scratch)
      throws IOException, InterruptedException {
    return System.getProperty("os.arch").equals("amd64")
        ? new NativeTool("optweave-hooks.o", "probe/hooks", List.of("hooks.c"), List.of("-c"))
            .compiled("instrumenting", environment, scratch)
            .toAbsolutePath()
        : null;
  }

  /** A value for LD_PRELOAD. The user's own libraries stay first. */
  static String after(String others, Path library) {
    return others.isBlank() ? library.toString() : others + ":" + library;
  }

  private static Path library(String name, Map<String, String> environment, Path scratch)
      throws IOException, InterruptedException {
    Path library =
        new NativeTool(name + ".so", "capture/build", List.of(name + ".c"), FLAGS)
            .compiled("watching a build", environment, scratch);
    // LD_PRELOAD has no way to quote its separators.
    return library.toString().matches("[^\\s:$]+")
        ? library
        : Files.createSymbolicLink(scratch.resolve(name + ".so"), library);
  }
}
