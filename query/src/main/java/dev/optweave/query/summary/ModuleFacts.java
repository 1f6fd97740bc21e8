package dev.optweave.query.summary;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.binary.elf.ElfFile;
import dev.optweave.weave.code.CodeModule;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a module's headers record.
 *
 * @param debugFile where its debug information is, or null if it has none
 */
public record ModuleFacts(
    String module,
    String path,
    String kind,
    String architecture,
    @Nullable String buildId,
    @Nullable String debugFile,
    List<CompilerRow> compilers) {

  public record CompilerRow(String producer, int units) {}

  public static ModuleFacts of(CodeModule module) {
    ElfFile elf = module.binary().elf();
    List<CompilationUnit> units = module.binary().debugInfo().units();
    Map<String, Integer> producers = new TreeMap<>();
    units.forEach(unit -> producers.merge(unit.producer(), 1, Integer::sum));
    return new ModuleFacts(
        module.id(),
        elf.name(),
        switch (elf.kind()) {
          case EXECUTABLE -> "executable";
          case PIE -> "position-independent executable";
          case SHARED_LIBRARY -> "shared library";
          case OBJECT -> "object file";
        },
        switch (elf.machine()) {
          case X86_64 -> "x86-64";
          case AARCH64 -> "AArch64";
        },
        elf.buildId(),
        units.isEmpty() ? null : module.binary().debugFile().name(),
        producers.entrySet().stream()
            .map(entry -> new CompilerRow(entry.getKey(), entry.getValue()))
            .sorted(Comparator.comparingInt(CompilerRow::units).reversed())
            .toList());
  }
}
