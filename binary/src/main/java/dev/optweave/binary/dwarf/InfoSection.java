package dev.optweave.binary.dwarf;

import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import dev.optweave.core.Sorted;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A .debug_info or .debug_types section, cut into its units. */
final class InfoSection {
  private static final int OFFSET_BITS = 40;

  private final DwarfFile file;
  private final DebugSection bytes;
  private final List<UnitHeader> headers = new ArrayList<>();
  private final long[] offsets;
  private final AtomicReferenceArray<@Nullable Unit> units;
  private final int number;

  InfoSection(DwarfFile file, DebugSection bytes, int number) {
    this.file = file;
    this.bytes = bytes;
    this.number = number;
    readHeaders();
    offsets = new long[headers.size()];
    for (int i = 0; i < offsets.length; i++) {
      offsets[i] = headers.get(i).offset();
    }
    units = new AtomicReferenceArray<>(offsets.length);
  }

  /** The number of the section that holds the entry with an id. */
  static int numberIn(long id) {
    return (int) (id >>> OFFSET_BITS);
  }

  static long offsetIn(long id) {
    return id & ((1L << OFFSET_BITS) - 1);
  }

  /** The id of the entry at an offset. */
  long id(long offset) {
    return (long) number << OFFSET_BITS | offsetIn(offset);
  }

  DwarfFile file() {
    return file;
  }

  DebugSection bytes() {
    return bytes;
  }

  List<UnitHeader> headers() {
    return headers;
  }

  Unit unit(int index) {
    Unit known = units.get(index);
    if (known != null) {
      return known;
    }
    Unit made = new Unit(this, headers.get(index));
    known = units.compareAndExchange(index, null, made);
    return known != null ? known : made;
  }

  /** The units, by index, that .debug_aranges lists at an address. */
  RangeIndex listed() {
    BitSet compiled = new BitSet();
    for (int i = 0; i < offsets.length; i++) {
      compiled.set(i, !headers.get(i).isTypeUnit());
    }
    return new AddressTable(file).index(offsets, compiled);
  }

  Unit unitHolding(long offset) {
    int index = Sorted.floor(offsets, offset);
    if (index < 0
        || offset < headers.get(index).firstEntry()
        || offset >= headers.get(index).end()) {
      throw bytes.error(offset, "an entry refers to this place, which is in no unit");
    }
    return unit(index);
  }

  private void readHeaders() {
    boolean types = bytes.name().startsWith(DebugSection.Kind.TYPES.sectionName(false));
    Window in = new Window(bytes, 0, bytes.size(), Window.GLANCE);
    Lazy<long[]> knownStarts = new Lazy<>(() -> types ? new long[0] : startsInAddressTable());
    long lastTried = -1;
    while (!in.atEnd()) {
      long start = in.offset();
      try {
        UnitHeader header = UnitHeader.read(in, types);
        headers.add(header);
        lastTried = start;
        in.seek(header.end());
      } catch (InputException e) {
        // The fault may be the previous unit's length, so the search starts inside that unit.
        long[] starts = knownStarts.get();
        int next = Sorted.floor(starts, lastTried) + 1;
        if (next < starts.length && starts[next] == start) {
          next++;
        }
        boolean resumes = next < starts.length;
        file.context().skipped(e, resumes ? "the unit is" : "the units from there on are");
        lastTried = resumes ? starts[next] : bytes.size();
        in.seek(lastTried);
      }
    }
  }

  /** Where .debug_aranges says that units start: the way to get past a damaged header. */
  private long[] startsInAddressTable() {
    return Arrays.stream(new AddressTable(file).unitStarts())
        .filter(start -> start >= 0 && start < bytes.size())
        .sorted()
        .distinct()
        .toArray();
  }
}
