package dev.optweave.capture.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.optweave.core.CacheFolder;
import dev.optweave.core.InputException;
import dev.optweave.core.LocalCompiler;
import dev.optweave.core.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The two small libraries that a build preloads, compiled on first use into the cache folder. */
record Preloads(Path watch, Path divert) {
  // $CC comes last, as it may be a cross compiler.
  private static final List<String> COMPILERS = List.of("/usr/bin/cc", "cc", "gcc", "clang", "icx");

  static Preloads prepare(Map<String, String> environment, Path scratch)
      throws IOException, InterruptedException {
    return new Preloads(
        library("watch", environment, scratch), library("divert", environment, scratch));
  }

  /** A value for LD_PRELOAD. The user's own libraries stay first. */
  static String after(String others, Path library) {
    return others.isBlank() ? library.toString() : others + ":" + library;
  }

  private static Path library(String name, Map<String, String> environment, Path scratch)
      throws IOException, InterruptedException {
    byte[] source;
    try (InputStream in = Objects.requireNonNull(Preloads.class.getResourceAsStream(name + ".c"))) {
      source = in.readAllBytes();
    }
    // One home folder can serve machines with different processors and C libraries.
    String file =
        "%s-%08x-%s-%s.so"
            .formatted(
                name,
                Arrays.hashCode(source),
                System.getProperty("os.arch"),
                System.getProperty("os.version").replaceAll("[^\\w.-]", "_"));
    Path library = writableFolder(environment, scratch).resolve(file);
    if (!Files.exists(library)) {
      compile(source, library, environment);
    }
    // LD_PRELOAD has no way to quote its separators.
    return library.toString().matches("[^\\s:$]+")
        ? library
        : Files.createSymbolicLink(scratch.resolve(name + ".so"), library);
  }

  private static Path writableFolder(Map<String, String> environment, Path otherwise) {
    try {
      Path folder = Files.createDirectories(CacheFolder.of(environment).resolve("preload"));
      return Files.isWritable(folder) ? folder : otherwise;
    } catch (IOException _) {
      return otherwise;
    }
  }

  private static void compile(byte[] source, Path library, Map<String, String> environment)
      throws IOException, InterruptedException {
    String compiler =
        Programs.find(COMPILERS, environment)
            .map(Path::toString)
            .or(() -> LocalCompiler.C.command(environment).map(List::getFirst))
            .orElseThrow(
                () ->
                    new InputException(
                        "watching a build takes a C compiler; " + LocalCompiler.C.remedy()));
    Path fresh = Files.createTempFile(library.getParent(), "new", ".so");
    try {
      ProcessBuilder builder =
          new ProcessBuilder(
              compiler, "-O1", "-shared", "-fPIC", "-x", "c", "-", "-o", fresh.toString(), "-ldl");
      builder.environment().putAll(environment);
      Process process = builder.redirectErrorStream(true).start();
      try (OutputStream in = process.getOutputStream()) {
        in.write(source);
      }
      String said = new String(process.getInputStream().readAllBytes(), UTF_8);
      if (process.waitFor() != 0) {
        throw new InputException(
            "%s can't compile the library that watches a build (%s); install libc6-dev, or see build --print-flags"
                .formatted(compiler, said.lines().findFirst().orElse("no message")));
      }
      Files.move(fresh, library, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(fresh);
    }
  }
}
