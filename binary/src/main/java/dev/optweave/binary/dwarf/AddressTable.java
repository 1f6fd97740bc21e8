package dev.optweave.binary.dwarf;

import dev.optweave.core.InputException;
import dev.optweave.core.IntList;
import dev.optweave.core.LongList;
import dev.optweave.core.Sorted;
import java.util.BitSet;

/** What .debug_aranges says (DWARF 5, 6.1.2). Many compilers write none, so it is only a help. */
final class AddressTable {
  private final LongList unitStarts = new LongList();
  private final LongList bounds = new LongList();

  /** For each range, its place among the unit starts. */
  private final IntList sets = new IntList();

  AddressTable(DwarfFile file) {
    DebugSection table = file.section(DebugSection.Kind.ARANGES);
    Window in = new Window(table, 0, table.size(), Window.SCAN);
    try {
      while (!in.atEnd()) {
        readSet(in, file.context());
      }
    } catch (InputException e) {
      file.context().skipped(e, "the rest of the section is");
    }
  }

  /** Where it says that units start, in no order. */
  long[] unitStarts() {
    return unitStarts.toArray();
  }

  /**
   * Finds units, by their places among the starts, at an address. It finds none unless the table
   * lists every compilation unit, because an unlisted one may have the better claim.
   */
  RangeIndex index(long[] starts, BitSet compilationUnits) {
    BitSet unlisted = new BitSet();
    unlisted.or(compilationUnits);
    int[] units = new int[unitStarts.size()];
    for (int set = 0; set < units.length; set++) {
      units[set] = Sorted.floor(starts, unitStarts.get(set));
      if (units[set] < 0 || starts[units[set]] != unitStarts.get(set)) {
        return RangeIndex.EMPTY;
      }
      unlisted.clear(units[set]);
    }
    IntList owners = new IntList();
    for (int range = 0; range < sets.size(); range++) {
      owners.add(units[sets.get(range)]);
    }
    return unlisted.isEmpty() ? new RangeIndex(bounds, owners) : RangeIndex.EMPTY;
  }

  private void readSet(Window in, Context context) {
    long start = in.offset();
    Extent extent = Extent.read(in);
    in.skip(2);
    unitStarts.add(in.sectionOffset(extent.offsetSize()));
    // The sizes of an address and a segment follow, and then padding up to a whole pair.
    long pair = 2 * Long.BYTES;
    for (long at = start + Math.ceilDiv(in.offset() + 2 - start, pair) * pair;
        at + pair <= extent.end();
        at += pair) {
      in.seek(at);
      long first = in.u64();
      long end = first + in.u64();
      if (first < end && context.isLive(first)) {
        bounds.add(first);
        bounds.add(end);
        sets.add(unitStarts.size() - 1);
      }
    }
    in.seek(extent.end());
  }
}
