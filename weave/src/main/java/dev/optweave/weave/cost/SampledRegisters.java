package dev.optweave.weave.cost;

import dev.optweave.binary.isa.Decoder;
import dev.optweave.core.LoadedFile;
import dev.optweave.core.ThreadState;
import dev.optweave.weave.ModuleEntry;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.subject.Binaries;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The general registers at some of a run's samples, evenly spread over each of its first files of
 * samples. They tell which addresses a loop worked on. It is filled by one thread, and then only
 * read.
 */
public final class SampledRegisters {
  /** The registers by DWARF number, with the program counter at an offset of a loaded file. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Snapshot(LoadedFile file, long offset, long[] registers) {}

  /** Those of one process, or of one and its children. */
  public static final class Series {
    private final List<Snapshot> snapshots = new ArrayList<>();
    private long seen;
    private long every = 1;

    public void add(LoadedFile file, long offset, ThreadState thread) {
      if (seen++ % every != 0) {
        return;
      }
      long[] registers = new long[Decoder.GENERAL_REGISTERS];
      Arrays.setAll(registers, number -> thread.knows(number) ? thread.get(number) : 0);
      snapshots.add(new Snapshot(file, offset, registers));
      if (snapshots.size() == MOST_SNAPSHOTS) {
        for (int i = 0; i < MOST_SNAPSHOTS / 2; i++) {
          snapshots.set(i, snapshots.get(2 * i));
        }
        snapshots.subList(MOST_SNAPSHOTS / 2, MOST_SNAPSHOTS).clear();
        every *= 2;
      }
    }
  }

  private static final int MOST_SNAPSHOTS = 4096;
  private static final int MOST_SERIES = 8;

  private final List<Series> all = new ArrayList<>();

  /** Null once there are enough. */
  public @Nullable Series start() {
    all.removeIf(series -> series.snapshots.isEmpty());
    if (all.size() == MOST_SERIES) {
      return null;
    }
    all.add(new Series());
    return all.getLast();
  }

  /** The registers at some instructions, all from the process that has most of them. */
  public List<long[]> at(CodeModule code, Binaries binaries, IntPredicate isAmong) {
    Map<LoadedFile, Boolean> isHere = new HashMap<>();
    List<long[]> most = List.of();
    for (Series series : all) {
      List<long[]> found = new ArrayList<>();
      for (Snapshot it : series.snapshots) {
        if (isHere.computeIfAbsent(
                it.file,
                file ->
                    binaries.find(file).module() instanceof ModuleEntry entry
                        && entry.id().equals(code.id()))
            && isAmong.test(
                code.instructions().rowAt(code.binary().elf().addressOfOffset(it.offset)))) {
          found.add(it.registers);
        }
      }
      most = found.size() > most.size() ? found : most;
    }
    return most;
  }
}
