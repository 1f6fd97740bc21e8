package dev.optweave.capture.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Libraries;
import dev.optweave.capture.build.NativeTool;
import dev.optweave.core.InputException;
import dev.optweave.core.Warnings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Compiles the probe's MPI part for each MPI that a command may use. A script can start any of
 * them, so it is the probe that picks one, by the name of the library that the program has loaded.
 */
final class MpiParts {
  private static final List<String> USUAL_COMPILERS =
      List.of("mpicc", "mpicc.openmpi", "mpicc.mpich", "mpiicx");
  private static final List<String> FILES =
      List.of(
          ("format.h probe.h mpi_part.h mpi/part.h mpi/collectives.c mpi/communicators.c mpi/part.c"
                  + " mpi/requests.c mpi/table.c")
              .split(" "));
  private static final List<String> FLAGS =
      List.of("-O2", "-std=gnu11", "-shared", "-fPIC", "-fvisibility=hidden");
  private static final int MOST_SHOWN_BYTES = 1 << 16;

  private final CommandLine command;
  private final Path spare;
  private final Map<String, Path> parts = new TreeMap<>();
  private final Set<Path> seen = new HashSet<>();

  private MpiParts(CommandLine command, Path spare) {
    this.command = command;
    this.spare = spare;
  }

  /**
   * The parts, by the variables that name them to the probe.
   *
   * @param spare where they go if the cache folder can't be written
   */
  static Map<String, Path> compile(List<String> named, CommandLine command, Path spare)
      throws IOException, InterruptedException {
    MpiParts all = new MpiParts(command, spare);
    for (String name : named) {
      all.add(find(name, command));
    }
    for (Path compiler : named.isEmpty() ? all.likelyCompilers() : List.<Path>of()) {
      try {
        all.add(compiler);
      } catch (InputException _) {
        // It lacks its headers. If the program does use that MPI, the trace says so.
      }
    }
    return all.parts;
  }

  static Path find(String compiler, CommandLine command) {
    return command
        .program(compiler)
        .orElseThrow(() -> new InputException(compiler + ": there is no such MPI compiler"));
  }

  /** That of the command's own launcher comes first, and so wins among MPIs of one name. */
  private List<Path> likelyCompilers() {
    List<String> names = new ArrayList<>();
    if (command.startsWithLauncher()) {
      command
          .program(command.words().getFirst())
          .map(
              launcher -> launcher.toString().replaceFirst("/(mpirun|mpiexec)(?=[^/]*$)", "/mpicc"))
          .filter(sibling -> sibling.matches(".*/mpicc[^/]*"))
          .ifPresent(names::add);
    }
    names.add(command.environment().getOrDefault("MPICC", "mpicc"));
    names.addAll(USUAL_COMPILERS);
    return names.stream().map(command::program).flatMap(Optional::stream).distinct().toList();
  }

  private void add(Path compiler) throws IOException, InterruptedException {
    Path real = compiler.toRealPath();
    if (!seen.add(real)) {
      return;
    }
    int identity =
        List.of(real.toString(), Files.getLastModifiedTime(real).toMillis(), shown(compiler))
            .hashCode();
    Path part =
        new NativeTool("liboptweave-mpi-%08x.so".formatted(identity), "probe/trace", FILES, FLAGS)
            .compiledBy(compiler, "tracing MPI", command.environment(), spare);
    for (Libraries.Library library : Libraries.loadedBy(ElfFile.open(part, new Warnings()))) {
      if (library.name().contains("mpi")) {
        parts.putIfAbsent("OPTWEAVE_TRACE_MPI_" + library.name().replaceAll("[.+-]", "_"), part);
      }
    }
  }

  /** One wrapper serves different MPIs, depending on the modules that are loaded. */
  private String shown(Path compiler) throws InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(compiler.toString(), "-show");
    builder.environment().putAll(command.environment());
    try {
      Process process = builder.redirectErrorStream(true).start();
      process.getOutputStream().close();
      try (InputStream out = process.getInputStream()) {
        String shown = new String(out.readNBytes(MOST_SHOWN_BYTES), UTF_8);
        return process.waitFor() == 0
            ? shown
            : command.environment().getOrDefault("LOADEDMODULES", "");
      }
    } catch (IOException e) {
      throw new InputException(compiler + ": can't be started", e);
    }
  }
}
