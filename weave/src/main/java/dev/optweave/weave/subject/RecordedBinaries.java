package dev.optweave.weave.subject;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.core.LoadedFile;
import dev.optweave.weave.ModuleEntry;
import dev.optweave.weave.ModuleEntry.Role;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The files that a recording names, as far as this machine has them. */
final class RecordedBinaries implements Binaries {
  private final Map<LoadedFile, Found> found = new LinkedHashMap<>();
  private final List<ModuleEntry> main = new ArrayList<>();
  private final List<ModuleEntry> libraries = new ArrayList<>();

  /** The files come busiest first. The first executable among them is taken for the program. */
  RecordedBinaries(List<LoadedFile> files, BinaryFinder finder, Modules modules) {
    Map<LoadedFile, BinaryFinder.Result> results = new LinkedHashMap<>();
    files.forEach(file -> results.computeIfAbsent(file, finder::find));
    List<ElfFile> present =
        results.values().stream()
            .<ElfFile>mapMulti(
                (it, sink) -> {
                  if (it.elf() != null) {
                    sink.accept(it.elf());
                  }
                })
            .toList();
    ElfFile program =
        present.stream()
            .filter(RecordedBinaries::isProgram)
            .findFirst()
            .or(() -> present.stream().findFirst())
            .orElse(null);
    // One run can name a file with its build id and, in its simulation, without.
    Map<Path, ModuleEntry> byPath = new HashMap<>();
    results.forEach(
        (file, result) -> {
          ModuleEntry entry = result.elf() instanceof ElfFile elf ? byPath.get(elf.path()) : null;
          if (entry == null && result.elf() instanceof ElfFile elf) {
            modules.watch(elf.path());
            Role role = elf.equals(program) ? Role.OPENED : Role.LIBRARY;
            entry = modules.entry(file.name(), elf.path(), role, null, () -> elf);
            byPath.put(elf.path(), entry);
            (role == Role.OPENED ? main : libraries).add(entry);
          }
          found.put(file, new Found(result.match(), entry));
        });
  }

  @Override
  public List<ModuleEntry> main() {
    return main;
  }

  @Override
  public List<ModuleEntry> libraries() {
    return libraries;
  }

  @Override
  public Found find(LoadedFile file) {
    return found.getOrDefault(file, new Found(Match.MISSING, null));
  }

  private static boolean isProgram(ElfFile elf) {
    return elf.kind() == ElfFile.Kind.EXECUTABLE || elf.kind() == ElfFile.Kind.PIE;
  }
}
