package dev.optweave.weave.subject;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.binary.dwarf.LineTable;
import dev.optweave.binary.dwarf.Scopes;
import dev.optweave.binary.elf.DebugFiles;
import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Libraries;
import dev.optweave.capture.run.KeptFiles;
import dev.optweave.capture.run.Run;
import dev.optweave.capture.store.KeptBuilds;
import dev.optweave.core.InputException;
import dev.optweave.core.LoadedFile;
import dev.optweave.core.Parallel;
import dev.optweave.core.Warnings;
import dev.optweave.weave.ModuleEntry;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Sources;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Copies binaries into a run with their debug files, compiler records and sources. Of the system's
 * own only the binary is kept, which names functions and unwinds stacks.
 */
public final class Keeping {
  private static final String NOT_KEPT = "binaries that are not kept";
  private static final long LARGEST_WITHOUT_SOURCE = 64 << 20;
  private static final List<String> SYSTEM_FOLDERS =
      List.of("/usr/lib", "/usr/lib64", "/usr/libexec", "/usr/bin", "/lib", "/lib64", "/bin");

  private final Modules modules;
  private final KeptBuilds builds;
  private final Warnings warnings;

  /**
   * @param options says where the sources, debug files and records are
   */
  public Keeping(Workspace.Options options, Map<String, String> environment, Warnings warnings) {
    // What is wrong with a binary is told when the run is opened.
    this.modules = new Modules(options, new Warnings());
    this.builds = KeptBuilds.of(environment);
    this.warnings = warnings;
  }

  /** Keeps the user's own among these programs and their libraries, before they are run. */
  public Run programs(Run run, List<Path> programs) {
    Run now = run;
    for (Path program : programs) {
      for (Path path : withLibraries(program)) {
        try {
          Path real = path.toRealPath();
          if (!isOfSystem(real)) {
            ElfFile elf = modules.open(real);
            boolean isWanted = path.equals(program) || elf.section(".debug_line") != null;
            now = isWanted ? keep(now, new LoadedFile(real.toString(), elf.buildId()), elf) : now;
          }
        } catch (IOException | InputException _) {
          // It can't be read, and so can't be analysed later either.
        }
      }
    }
    return now;
  }

  /** Keeps those of the files that a run was seen in which are still the same build. */
  public Run loaded(Run run, List<LoadedFile> files) {
    BinaryFinder finder = new BinaryFinder(run, modules.options.binaries(), warnings);
    Run now = run;
    for (LoadedFile file : files) {
      if (finder.find(file).elf() instanceof ElfFile elf && KeptFiles.around(elf.path()) == null) {
        now = keep(now, new LoadedFile(file.path(), elf.buildId()), elf);
      }
    }
    return now;
  }

  private static List<Path> withLibraries(Path program) {
    try {
      List<Path> all = new ArrayList<>(List.of(program));
      if (!isOfSystem(program)) {
        for (Libraries.Library library :
            Libraries.loadedBy(ElfFile.open(program, new Warnings()))) {
          Stream.ofNullable(library.path()).forEach(all::add);
        }
      }
      return all;
    } catch (InputException _) {
      return List.of(); // A script.
    }
  }

  private static boolean isOfSystem(Path path) {
    return SYSTEM_FOLDERS.stream().anyMatch(path::startsWith);
  }

  private Run keep(Run run, LoadedFile file, ElfFile elf) {
    if (run.binaries().contains(file)) {
      return run;
    }
    Path copy = run.kept().binary(run.binaries().size(), file);
    CodeModule module =
        modules
            .entry(file.name(), elf.path(), ModuleEntry.Role.OPENED, null, () -> elf)
            .module()
            .get();
    boolean hasSource = !isOfSystem(elf.path()) && !module.binary().debugInfo().units().isEmpty();
    if (!hasSource && elf.contents().byteSize() > LARGEST_WITHOUT_SOURCE) {
      warnings.add(
          NOT_KEPT, file.path() + ": not kept in the run, as it is large and has no source");
      return run;
    }
    try {
      Files.deleteIfExists(copy); // Of a recording that was killed here.
      KeptFiles.copy(elf.path(), copy);
    } catch (IOException e) {
      warnings.add(NOT_KEPT, "%s: not kept in the run (%s)".formatted(file.path(), e.getMessage()));
      return run;
    }
    try {
      if (hasSource) {
        nameSourceFiles(module);
        keepDebugFiles(module, copy, run.kept());
        keepSources(module, run.kept());
        keepRecords(module, copy, run.kept());
      }
    } catch (IOException e) {
      warnings.add(
          NOT_KEPT,
          "%s: not all of its sources and records are kept (%s)"
              .formatted(file.path(), e.getMessage()));
    }
    return run.withBinaries(Stream.concat(run.binaries().stream(), Stream.of(file)).toList())
        .save();
  }

  /** A file gets its id when it is first asked for. */
  private static void nameSourceFiles(CodeModule module) {
    List<CompilationUnit> units = module.binary().debugInfo().units();
    Parallel.forEach(
        units.size(),
        i -> {
          LineTable lines = units.get(i).lines();
          Scopes scopes = units.get(i).scopes();
          IntStream.range(0, lines.size()).forEach(lines::file);
          IntStream.range(0, scopes.size()).filter(scopes::isInlined).forEach(scopes::callFile);
        });
  }

  private void keepDebugFiles(CodeModule module, Path copy, KeptFiles kept) throws IOException {
    ElfFile debugFile = module.binary().debugFile();
    ElfFile shared =
        new DebugFiles(modules.options.debugFolders()).supplement(debugFile, new Warnings());
    for (ElfFile file : Stream.concat(Stream.of(debugFile), Stream.ofNullable(shared)).toList()) {
      if (!file.equals(module.binary().elf())) {
        String place =
            file.buildId() instanceof String id && id.length() > 2
                ? ".build-id/" + id.substring(0, 2) + "/" + id.substring(2) + ".debug"
                : Subjects.fileName(file.path());
        KeptFiles.copy(file.path(), kept.debugFiles().resolve(place));
      }
    }
    for (Path file : module.binary().debugInfo().splitFiles()) {
      String name = Subjects.fileName(file);
      KeptFiles.copy(
          file, copy.resolveSibling(name.endsWith(".dwp") ? copy.getFileName() + ".dwp" : name));
    }
  }

  private void keepSources(CodeModule module, KeptFiles kept) throws IOException {
    Sources sources = module.sources();
    for (int file = 0; file < module.binary().debugInfo().files().size(); file++) {
      if (sources.path(file) instanceof Path path && Files.isReadable(path)) {
        KeptFiles.copy(path, kept.source(sources.name(file)));
        if (sources.isNewer(file)) {
          Path mark = kept.newerMark(sources.name(file));
          Files.createDirectories(mark.resolveSibling(""));
          Files.write(mark, new byte[0]);
          warnings.add(
              "sources newer than their binary",
              "%s: newer than %s, so its lines may have moved; rebuild"
                  .formatted(path, module.id()));
        }
      }
    }
  }

  private void keepRecords(CodeModule module, Path copy, KeptFiles kept) throws IOException {
    if (!modules.options.records().isEmpty()
        || !builds.copy(module.binary().elf(), KeptBuilds.in(kept.builds()))) {
      // Even empty, the folder keeps a later build's records from being taken for these.
      Path folder = Files.createDirectories(KeptFiles.recordsOf(copy));
      for (Path file : module.remarks().files()) {
        KeptFiles.copy(file, KeptFiles.below(folder, file.toAbsolutePath().toString()));
      }
    }
  }
}
