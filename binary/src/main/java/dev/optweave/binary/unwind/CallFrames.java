package dev.optweave.binary.unwind;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Section;
import dev.optweave.core.FormatException;
import dev.optweave.core.LongList;
import dev.optweave.core.Sorted;
import dev.optweave.core.ThreadState;
import dev.optweave.core.Warnings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The ranges of code that have unwind information, sorted by start. Any thread may use it. */
public final class CallFrames {
  private static final FrameBase X86_ENTRY = new FrameBase(7, 8); // rsp, past the return address
  private static final FrameBase AARCH64_ENTRY = new FrameBase(31, 0); // sp

  private final ElfFile binary;
  private final Warnings warnings;
  private final List<FrameEntry> entries;
  private final long[] starts;
  private final long[] exceptionTables;
  private final AtomicReferenceArray<FrameProgram.@Nullable Rows> rows;

  private CallFrames(ElfFile binary, List<FrameEntry> found, Warnings warnings) {
    this.binary = binary;
    this.warnings = warnings;
    found.sort(Comparator.comparingLong(FrameEntry::start));
    entries = new ArrayList<>(found.size());
    for (FrameEntry entry : found) {
      // Folded functions leave several entries for one range.
      if (entries.isEmpty() || entries.getLast().start() != entry.start()) {
        entries.add(entry);
      }
    }
    starts = new long[entries.size()];
    LongList tables = new LongList();
    for (int i = 0; i < starts.length; i++) {
      starts[i] = entries.get(i).start();
      if (entries.get(i).exceptionTable() != 0) {
        tables.add(entries.get(i).exceptionTable());
      }
    }
    exceptionTables = tables.toArray();
    Arrays.sort(exceptionTables);
    rows = new AtomicReferenceArray<>(starts.length);
  }

  /** Reads .eh_frame, and the debug file's .debug_frame for the code that it leaves out. */
  public static CallFrames read(ElfFile binary, ElfFile debugFile, Warnings warnings) {
    List<FrameEntry> found = new ArrayList<>();
    collect(binary, binary, ".eh_frame", found, warnings);
    collect(binary, debugFile, ".debug_frame", found, warnings);
    return new CallFrames(binary, found, warnings);
  }

  private static void collect(
      ElfFile binary, ElfFile holder, String name, List<FrameEntry> found, Warnings warnings) {
    for (Section section : holder.sections()) {
      if (!section.name().equals(name)) {
        continue;
      }
      for (FrameEntry entry : FrameEntry.readAll(holder, section, warnings)) {
        if (entry.start() == entry.end() || entry.start() == -1) {
          continue;
        }
        Section code = binary.sectionAt(entry.start());
        if (code != null
            && code.isCode()
            && entry.end() > entry.start()
            && code.contains(entry.end() - 1)) {
          found.add(entry);
        } else if (entry.start()
            != 0) { // Linkers give the code that they drop the address 0 or -1.
          warnings.add(
              FrameEntry.DAMAGED,
              holder.name()
                  + ": "
                  + name
                  + ": skipped the entry for "
                  + binary.format(entry.start())
                  + ", which is not within code");
        }
      }
    }
  }

  public int size() {
    return starts.length;
  }

  public long start(int i) {
    return starts[i];
  }

  public long end(int i) {
    return entries.get(i).end();
  }

  /** The range that holds an address, or -1. */
  public int indexAt(long address) {
    int i = Sorted.floor(starts, address);
    return i >= 0 && address < end(i) ? i : -1;
  }

  /** Whether a frame is already set up at the range's first instruction, as in a .cold part. */
  public boolean startsInsideFrame(int i) {
    if (entries.get(i).common().signalFrame()) { // The kernel made that frame.
      return false;
    }
    FrameProgram.Rows first = run(i, starts[i]);
    FrameBase base = first.at(starts[i]);
    FrameBase atEntry = baseAtEntry();
    return !first.equals(FrameProgram.UNKNOWN)
        && (base == null
            || base.register() != atEntry.register()
            || base.offset() != atEntry.offset());
  }

  /** The canonical frame address before an instruction runs. Null if unknown or an expression. */
  public @Nullable FrameBase frameBaseAt(long address) {
    int i = indexAt(address);
    return i < 0 ? null : rows(i).at(address);
  }

  /** Turns the state of a thread that is at a link-time address into that of its caller. */
  public ThreadState.Step unwind(long address, ThreadState thread) {
    int i = indexAt(address);
    return i >= 0 && rows(i).rowAt(address) instanceof FrameRow row
        ? row.unwind(thread, entries.get(i).common(), baseAtEntry().register())
        : ThreadState.Step.UNKNOWN;
  }

  private FrameBase baseAtEntry() {
    return switch (binary.machine()) {
      case X86_64 -> X86_ENTRY;
      case AARCH64 -> AARCH64_ENTRY;
    };
  }

  private FrameProgram.Rows rows(int i) {
    FrameProgram.Rows known = rows.get(i);
    if (known == null) {
      known = run(i, end(i));
      rows.set(i, known);
    }
    return known;
  }

  /** The call sites of a range that have a landing pad, by address. */
  public List<LandingPad> landingPads(int i) {
    FrameEntry entry = entries.get(i);
    if (entry.exceptionTable() == 0) {
      return List.of();
    }
    try {
      int next = Sorted.floor(exceptionTables, entry.exceptionTable()) + 1;
      return ExceptionTable.landingPads(
          binary, entry, next < exceptionTables.length ? exceptionTables[next] : Long.MAX_VALUE);
    } catch (FormatException e) {
      warnings.add(
          "damaged exception tables",
          e.getMessage() + "; skipped the landing pads of " + binary.format(entry.start()));
      return List.of();
    }
  }

  private FrameProgram.Rows run(int i, long until) {
    try {
      return FrameProgram.run(entries.get(i), until);
    } catch (FormatException e) {
      warnings.add(
          FrameEntry.DAMAGED,
          e.getMessage() + "; the frame of " + binary.format(starts[i]) + " is unknown");
      return FrameProgram.UNKNOWN;
    }
  }
}
