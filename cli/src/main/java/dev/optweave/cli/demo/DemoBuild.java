package dev.optweave.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.optweave.core.CacheFolder;
import dev.optweave.core.InputException;
import dev.optweave.core.LocalCompiler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Compiles an example into the cache folder, unless the program there is up to date. */
public final class DemoBuild {
  private final Demo demo;
  private final Map<String, String> environment;
  private final Path folder;

  public DemoBuild(Demo demo, Map<String, String> environment) {
    this.demo = demo;
    this.environment = environment;
    this.folder = CacheFolder.of(environment).resolve("demos").resolve(demo.name());
  }

  /** The program. Progress is told of the compiler's command, if that has to run. */
  public Path program(Consumer<String> progress) {
    Path program = folder.resolve(demo.name());
    Path record = folder.resolve("built-from.txt");
    List<String> command = command();
    try {
      String inputs = describeInputs(command);
      if (!Files.exists(program)
          || !Files.exists(record)
          || !Files.readString(record).equals(inputs)) {
        progress.accept("compiling the example: " + String.join(" ", command));
        compile(command, program);
        Files.writeString(record, inputs);
      }
      return program;
    } catch (IOException e) {
      throw new InputException(
          "%s: can't build the example there (%s); set $XDG_CACHE_HOME to a writable folder"
              .formatted(folder, e.getMessage()),
          e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("interrupted while compiling", e);
    }
  }

  private List<String> command() {
    LocalCompiler compiler = demo.compiler();
    String missing = "found no %s compiler; %s".formatted(compiler.language(), compiler.remedy());
    List<String> command =
        new ArrayList<>(
            compiler.command(environment).orElseThrow(() -> new InputException(missing)));
    command.addAll(demo.flags());
    command.addAll(demo.sources());
    demo.libraries().forEach(name -> command.add(name.startsWith("-") ? name : "-l" + name));
    return command;
  }

  private String describeInputs(List<String> command) throws IOException {
    StringBuilder inputs = new StringBuilder(String.join(" ", command)).append('\n');
    try (Stream<Path> files = Files.walk(demo.folder())) {
      Stream<Path> sources = files.filter(Files::isRegularFile).sorted();
      for (Path file : Stream.concat(Stream.of(Path.of(command.getFirst())), sources).toList()) {
        inputs.append(file).append(' ').append(Files.getLastModifiedTime(file)).append('\n');
      }
    }
    return inputs.toString();
  }

  // Another explorer may have the old program mapped, so the new one replaces it by a rename.
  private void compile(List<String> command, Path program)
      throws IOException, InterruptedException {
    Files.createDirectories(folder);
    Path fresh = Files.createTempFile(folder, demo.name(), ".new");
    try {
      List<String> words = new ArrayList<>(command);
      if (demo.compiler() == LocalCompiler.FORTRAN) {
        words.add("-J" + folder); // Module files would land among the sources.
      }
      words.addAll(List.of("-o", fresh.toString()));
      Process compiler =
          new ProcessBuilder(words)
              .directory(demo.folder().toFile())
              .redirectErrorStream(true)
              .start();
      compiler.getOutputStream().close();
      String output = new String(compiler.getInputStream().readAllBytes(), UTF_8);
      if (compiler.waitFor() != 0) {
        Path log = Files.writeString(folder.resolve("compiler.log"), output);
        throw new InputException(
            "%s could not compile %s; its messages are in %s"
                .formatted(command.getFirst(), demo.folder(), log));
      }
      Files.move(fresh, program, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(fresh);
    }
  }
}
