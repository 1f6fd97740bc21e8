package dev.optweave.weave.subject;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.unwind.CallFrames;
import dev.optweave.core.LoadedFile;
import dev.optweave.core.ThreadState;
import dev.optweave.core.Warnings;
import dev.optweave.profile.Unwinder;
import dev.optweave.weave.cost.SampledRegisters;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Unwinds with the .eh_frame of the files that a recording names. One thread uses it. */
final class FileUnwinder implements Unwinder {
  private record Tables(ElfFile elf, CallFrames frames) {}

  private final BinaryFinder finder;
  private final SampledRegisters.@Nullable Series registers;
  private final Warnings warnings;
  private final Map<LoadedFile, Optional<Tables>> tables = new HashMap<>();

  FileUnwinder(
      BinaryFinder finder, SampledRegisters.@Nullable Series registers, Warnings warnings) {
    this.registers = registers;
    this.finder = finder;
    this.warnings = warnings;
  }

  @Override
  public void begin(LoadedFile file, long offset, ThreadState thread) {
    if (registers != null) {
      registers.add(file, offset, thread);
    }
  }

  @Override
  public ThreadState.Step step(LoadedFile file, long offset, ThreadState thread) {
    return tables
        .computeIfAbsent(file, this::read)
        .map(it -> it.frames.unwind(it.elf.addressOfOffset(offset), thread))
        .orElse(ThreadState.Step.UNKNOWN);
  }

  private Optional<Tables> read(LoadedFile file) {
    return Optional.ofNullable(finder.find(file).elf())
        .map(elf -> new Tables(elf, CallFrames.read(elf, elf, warnings)));
  }
}
