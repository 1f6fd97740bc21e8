package dev.optweave.cli.demo;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.capture.build.WrappedBuild;
import dev.optweave.capture.store.Inventory;
import dev.optweave.capture.store.KeptBuilds;
import dev.optweave.core.InputException;
import dev.optweave.core.LocalCompiler;
import dev.optweave.core.Programs;
import dev.optweave.core.Warnings;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Compiles an example into the cache folder and keeps its records, unless the program there is up
 * to date.
 */
public final class DemoBuild {
  private final Demo demo;
  private final Demo.Variant variant;
  private final Map<String, String> environment;
  private final Path folder;

  public DemoBuild(Demo demo, Demo.Variant variant, Map<String, String> environment) {
    this.variant = variant;
    this.demo = demo;
    this.environment = environment;
    Path own = DemoFolders.of(demo, environment);
    this.folder = demo.variants().size() > 1 ? own.resolve(variant.name()) : own;
  }

  /** The program. Progress is told of the compiler's command, if that has to run. */
  public Path program(Consumer<String> progress) {
    return made(progress, program -> program);
  }

  /** What is made from the program, while no other process may build or use it so. */
  public Path made(Consumer<String> progress, UnaryOperator<Path> maker) {
    Path program = folder.resolve(demo.name());
    Path record = folder.resolve("built-from.txt");
    List<String> command = command();
    try (FileChannel lock =
        FileChannel.open(Files.createDirectories(folder).resolve("lock"), CREATE, WRITE)) {
      waitForOthers(lock);
      String inputs = describeInputs(command);
      if (!Files.exists(record) || !Files.readString(record).equals(inputs) || !isKept(program)) {
        progress.accept("compiling the example: " + String.join(" ", command));
        boolean replaces = Files.deleteIfExists(record);
        compile(command, program);
        Files.writeString(record, inputs);
        if (replaces) {
          forgetEarlierBuilds(program.toRealPath());
        }
      }
      return maker.apply(program);
    } catch (IOException e) {
      throw new InputException(
          "%s: can't build the example there (%s); set $XDG_CACHE_HOME to a writable folder"
              .formatted(folder, e.getMessage()),
          e);
    }
  }

  private static void waitForOthers(FileChannel lock) {
    try {
      lock.lock();
    } catch (IOException _) {
      // Some cluster file systems have no locks.
    }
  }

  private boolean isKept(Path program) {
    try {
      Warnings warnings = new Warnings();
      return KeptBuilds.of(environment).find(ElfFile.open(program, warnings), warnings) != null;
    } catch (InputException _) {
      return false;
    }
  }

  private void forgetEarlierBuilds(Path program) {
    try {
      new Inventory(environment, new Warnings())
          .remove(entry -> entry.isReplaced() && entry.output().equals(program));
    } catch (InputException _) {
      // Another build is using the store. They go with the next change.
    }
  }

  private List<String> command() {
    List<String> command = new ArrayList<>(compiler());
    command.addAll(variant.flags());
    command.addAll(variant.sources());
    variant.libraries().forEach(name -> command.add(name.startsWith("-") ? name : "-l" + name));
    return command;
  }

  private List<String> compiler() {
    LocalCompiler compiler = demo.compiler();
    if (variant.wrapper().isEmpty()) {
      String missing = "found no %s compiler; %s".formatted(compiler.language(), compiler.remedy());
      return compiler.command(environment).orElseThrow(() -> new InputException(missing));
    }
    List<String> words = new ArrayList<>(variant.wrapper());
    String missing =
        "this example is compiled with %s; %s"
            .formatted(
                words.getFirst(),
                words.getFirst().startsWith("mpi")
                    ? "load an MPI module, or run sudo apt-get install libopenmpi-dev"
                    : "install it");
    Path program =
        Programs.find(words.subList(0, 1), environment)
            .orElseThrow(() -> new InputException(missing));
    words.set(0, program.toString());
    return words;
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

  private void compile(List<String> command, Path program) throws IOException {
    Files.deleteIfExists(program); // Another explorer may have it mapped, so it isn't overwritten.
    List<String> words = new ArrayList<>(command);
    if (demo.compiler() == LocalCompiler.FORTRAN) {
      words.add("-J" + folder); // Module files would land among the sources.
    }
    words.addAll(List.of("-o", folder.toRealPath().resolve(demo.name()).toString()));
    Path log = folder.resolve("compiler.log");
    ProcessBuilder compiler =
        new ProcessBuilder(words)
            .directory(demo.folder().toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    compiler.environment().putAll(environment);
    if (WrappedBuild.run(compiler, true, variant.instruments()).status() != 0) {
      throw new InputException(
          "%s could not compile %s; its messages are in %s"
              .formatted(command.getFirst(), demo.folder(), log));
    }
  }
}
