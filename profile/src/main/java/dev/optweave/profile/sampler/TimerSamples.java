package dev.optweave.profile.sampler;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.core.Cursor;
import dev.optweave.core.FormatException;
import dev.optweave.core.InputException;
import dev.optweave.core.Lane;
import dev.optweave.core.LoadedFile;
import dev.optweave.core.MappedFile;
import dev.optweave.core.ThreadState;
import dev.optweave.core.Warnings;
import dev.optweave.profile.Event;
import dev.optweave.profile.Losses;
import dev.optweave.profile.Profile;
import dev.optweave.profile.Recording;
import dev.optweave.profile.Unwinder;
import dev.optweave.profile.unwind.AddressSpaces;
import dev.optweave.profile.unwind.Chain;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.BiConsumer;

/** Reads the samples of one process, whose format is in probe/timer/timer.h. */
public final class TimerSamples {
  private record Machine(String name, int registers, int stackPointer) {}

  private static final String MAGIC = "OWTIMER\0";
  private static final int VERSION = 1;
  private static final Map<Integer, Machine> MACHINES =
      Map.of(62, new Machine("x86_64", 16, 7), 183, new Machine("aarch64", 32, 31));
  private static final int MAPPED = 1;
  private static final int UNMAPPED = 2;
  private static final int SAMPLE = 3;
  private static final int DISPLACED = 4;
  private static final int ID_BYTES = 64;
  private static final int NAME_BYTES = 16;

  /** Unlike perf's cpu-clock:u it has the time in system calls too, at the place of the call. */
  private static final Event CPU_TIME =
      new Event("cpu-clock", Event.Unit.NANOSECONDS, Event.Basis.SAMPLED);

  private final Path path;
  private final Warnings warnings;
  private final Cursor records;
  private final Machine machine;
  private final int pid;
  private final Profile.Builder profile = new Profile.Builder();
  private final AddressSpaces spaces = new AddressSpaces();
  private final Chain chain;
  private final StackRings rings = new StackRings();
  private final Map<Long, String> names = new HashMap<>();

  /** Mappings are ordered by places in the file, as they have no times. */
  private long position;

  private long lastUnmapping;

  private TimerSamples(Path path, Unwinder unwinder, Warnings warnings) {
    this.path = path;
    this.warnings = warnings;
    chain = new Chain(profile, unwinder);
    records = new Cursor(path.toString(), "records", MappedFile.open(path).bytes());
    records.skip(MAGIC.length());
    int version = records.u16();
    if (version > VERSION || !(MACHINES.get(records.u16()) instanceof Machine known)) {
      throw new InputException(path + ": is damaged, or of a later release; upgrade Optweave");
    }
    machine = known;
    pid = records.s32();
  }

  public static boolean recognises(Path path) {
    return MappedFile.head(path).startsWith(MAGIC);
  }

  /** Its lanes have no host or rank. Of a file that is cut off, it gives what comes before. */
  public static Profile read(Path path, Unwinder unwinder, Warnings warnings) {
    TimerSamples reader = new TimerSamples(path, unwinder, warnings);
    reader.walk(reader::readSetting);
    reader.walk(reader::readSample);
    reader.profile.event(CPU_TIME);
    reader.profile.lost(new Losses(0, 0, 0, reader.chain.cutStacks()));
    return reader.profile.build(new Recording("timer", null, reader.machine.name, null, null));
  }

  private void walk(BiConsumer<Integer, Cursor> reader) {
    Cursor in = records.at(records.offset());
    try {
      while (!in.atEnd()) {
        position = in.offset();
        int kind = in.s32();
        reader.accept(kind, in.split(in.u32() - 2 * Integer.BYTES));
      }
    } catch (FormatException _) {
      warnings.add(
          "profiles that are cut off",
          "%s: is cut off or damaged at byte %d, as by a full disk; later samples are missing"
              .formatted(path, position));
    }
  }

  private void readSetting(int kind, Cursor in) {
    switch (kind) {
      case MAPPED -> {
        long start = in.u64();
        long end = in.u64();
        long offset = in.u64();
        long idBytes = in.u64();
        byte[] id = in.split(ID_BYTES).bytes(idBytes).toArray(JAVA_BYTE);
        String name = in.string();
        LoadedFile file =
            new LoadedFile(
                name.isEmpty() ? "//anon" : name,
                id.length == 0 ? null : HexFormat.of().formatHex(id));
        // The sampler sees a library some time after it was loaded.
        spaces.map(pid, start, end - start, offset, file, lastUnmapping);
      }
      case UNMAPPED -> lastUnmapping = position;
      case SAMPLE -> {
        long thread = in.u32();
        in.skip(2 * Short.BYTES + 2 * Long.BYTES);
        String name = new String(in.bytes(NAME_BYTES).toArray(JAVA_BYTE), UTF_8);
        names.put(thread, name.substring(0, (name + '\0').indexOf('\0')));
      }
      case DISPLACED ->
          warnings.add(
              "profiles that are cut off",
              path
                  + ": the program took over SIGURG, which the timer uses; later samples are missing");
      default -> throw in.error("unknown kind of record");
    }
  }

  private void readSample(int kind, Cursor in) {
    if (kind < MAPPED || kind > DISPLACED) {
      throw in.error("unknown kind of record");
    } else if (kind != SAMPLE) {
      return;
    }
    long thread = in.u32();
    int stackWords = in.u16();
    boolean isFirst = in.u16() != 0;
    long time = in.u64();
    long weight = in.u64();
    in.skip(NAME_BYTES);
    long address = in.u64();
    long[] registers = new long[machine.registers];
    for (int i = 0; i < registers.length; i++) {
      registers[i] = in.u64();
    }
    if (weight < 0 || time < 0) {
      throw in.error("a negative time");
    }
    long top = registers[machine.stackPointer];
    chain.clear();
    chain.add(spaces.of(pid), address, position);
    if (isFirst) {
      rings.forget(thread);
    }
    if (stackWords > 0) {
      ThreadState state = new ThreadState(rings.stack(thread, top, stackWords, in), top);
      state.jumpTo(address);
      for (int i = 0; i < registers.length; i++) {
        state.set(i, registers[i]);
      }
      chain.unwind(state, spaces.of(pid), position);
    }
    int lane = profile.lane(new Lane("", -1, pid, thread, names.getOrDefault(thread, "")));
    profile.sample(profile.event(CPU_TIME), lane, time, chain.toStack(), weight);
  }
}
