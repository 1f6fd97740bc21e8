package dev.optweave.capture.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.optweave.core.CacheFolder;
import dev.optweave.core.InputException;
import dev.optweave.core.LocalCompiler;
import dev.optweave.core.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A program or library in C that is compiled on first use into the cache folder.
 *
 * @param folder of its sources, among the resources under dev/optweave
 * @param files sources and headers
 */
public record NativeTool(String name, String folder, List<String> files, List<String> flags) {
  private static final long ROOM_BYTES = 2 << 20;

  // $CC comes last, as it may be a cross compiler.
  private static final List<String> COMPILERS = List.of("/usr/bin/cc", "cc", "gcc", "clang", "icx");

  /**
   * The compiled file.
   *
   * @param purpose completes "… takes a C compiler"
   * @param spare where it goes if the cache folder is read-only or full
   */
  public Path compiled(String purpose, Map<String, String> environment, Path spare)
      throws IOException, InterruptedException {
    return compiled(null, purpose, environment, spare);
  }

  /** The same with a certain compiler, which the name must tell from any other. */
  public Path compiledBy(Path compiler, String purpose, Map<String, String> environment, Path spare)
      throws IOException, InterruptedException {
    return compiled(compiler.toString(), purpose, environment, spare);
  }

  private Path compiled(
      @Nullable String compiler, String purpose, Map<String, String> environment, Path spare)
      throws IOException, InterruptedException {
    int hash = flags.hashCode();
    for (String file : files) {
      hash = 31 * hash + Arrays.hashCode(source(file));
    }
    // One home folder can serve machines with different processors and C libraries.
    String version =
        "%08x-%s-%s"
            .formatted(
                hash,
                System.getProperty("os.arch"),
                System.getProperty("os.version").replaceAll("[^\\w.-]", "_"));
    Path cached = CacheFolder.of(environment).resolve("preload", version);
    boolean caches =
        Files.isReadable(cached.resolve(name)) || CacheFolder.hasRoom(cached, ROOM_BYTES);
    Path tool = (caches ? cached : Files.createDirectories(spare)).resolve(name);
    if (!Files.isReadable(tool)) {
      try (Scratch scratch = Scratch.in(tool.resolveSibling(""))) {
        compile(compiler, purpose, scratch.path(), environment);
        Files.move(scratch.path().resolve(name), tool, ATOMIC_MOVE);
      }
    }
    return tool;
  }

  private byte[] source(String file) throws IOException {
    String resource = "/dev/optweave/" + folder + "/" + file;
    try (InputStream in = Objects.requireNonNull(getClass().getResourceAsStream(resource))) {
      return in.readAllBytes();
    }
  }

  private static String localCompiler(String purpose, Map<String, String> environment) {
    return Programs.find(COMPILERS, environment)
        .map(Path::toString)
        .or(() -> LocalCompiler.C.command(environment).map(List::getFirst))
        .orElseThrow(
            () -> new InputException(purpose + " takes a C compiler; " + LocalCompiler.C.remedy()));
  }

  private void compile(
      @Nullable String chosen, String purpose, Path scratch, Map<String, String> environment)
      throws IOException, InterruptedException {
    String compiler = chosen != null ? chosen : localCompiler(purpose, environment);
    List<String> command = new ArrayList<>(List.of(compiler, "-o", name));
    for (String file : files) {
      Files.createDirectories(scratch.resolve(file).resolveSibling(""));
      Files.write(scratch.resolve(file), source(file));
    }
    files.stream().filter(file -> file.endsWith(".c")).forEach(command::add);
    command.addAll(flags);
    ProcessBuilder builder = new ProcessBuilder(command).directory(scratch.toFile());
    builder.environment().putAll(environment);
    Process process = builder.redirectErrorStream(true).start();
    process.getOutputStream().close();
    String said = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new InputException(
          "%s can't compile %s, which %s takes (%s); install %s"
              .formatted(
                  compiler,
                  name,
                  purpose,
                  said.lines().findFirst().orElse("no message"),
                  chosen == null ? "libc6-dev" : "its headers"));
    }
  }
}
