package dev.optweave.binary.dwarf;

import dev.optweave.core.LongList;

/**
 * Reads the addresses that a unit's entries cover (DWARF 5, 2.17), without dead or empty ranges.
 */
final class RangeLists {
  private static final int END_OF_LIST = 0;
  private static final int BASE_ADDRESSX = 1;
  private static final int STARTX_ENDX = 2;
  private static final int STARTX_LENGTH = 3;
  private static final int OFFSET_PAIR = 4;
  private static final int BASE_ADDRESS = 5;
  private static final int START_END = 6;
  private static final int START_LENGTH = 7;

  private final Unit unit;
  private final Context context;
  private final DebugSection section;
  private final Window in;
  private final long unitBase;
  private final long listsBase;

  /**
   * Entries may share a list, so a small damaged file could otherwise ask for any amount of work.
   */
  private long entriesLeft;

  RangeLists(Unit unit) {
    this.unit = unit;
    context = unit.context();
    boolean modern = unit.header().version() >= 5;
    section =
        modern
            ? unit.file().section(DebugSection.Kind.RNGLISTS)
            : unit.linked().file().section(DebugSection.Kind.RANGES);
    listsBase = unit.isSplit() ? unit.linked().root().number(Attribute.GNU_RANGES_BASE) : 0;
    in = new Window(section, 0, section.size(), Window.SCAN);
    unitBase = unit.baseAddress();
    entriesLeft = section.size() + unit.header().end() - unit.header().offset() + 1_000_000;
  }

  /** Whether an entry says which code it covers. Its attributes need not have been read. */
  static boolean hasRanges(Die die) {
    return die.has(Attribute.HIGH_PC) || die.has(Attribute.RANGES);
  }

  /** Adds the start and end of each range of an entry. */
  void read(Die die, LongList bounds) {
    if (die.has(Attribute.RANGES)) {
      long list = die.number(Attribute.RANGES);
      in.seek(
          die.form(Attribute.RANGES) == Form.RNGLISTX
              ? unit.indexedList(section, Attribute.RNGLISTS_BASE, list)
              : listsBase + list);
      if (unit.header().version() >= 5) {
        readEntries(bounds);
      } else {
        readPairs(bounds);
      }
    } else if (die.has(Attribute.HIGH_PC)) {
      long start = die.address(Attribute.LOW_PC);
      long end =
          Form.isConstant(die.form(Attribute.HIGH_PC))
              ? start + die.number(Attribute.HIGH_PC)
              : die.address(Attribute.HIGH_PC);
      add(start, end, bounds);
    }
  }

  /** An offset from the base of a dropped function may well land in live code, but is not live. */
  private void readEntries(LongList bounds) {
    long base = unitBase;
    boolean baseIsLive = true;
    for (int kind = in.u8(); kind != END_OF_LIST; kind = in.u8()) {
      countEntry();
      if (kind == OFFSET_PAIR) {
        long start = base + in.uleb();
        long end = base + in.uleb();
        if (baseIsLive) {
          add(start, end, bounds);
        }
      } else if (kind == BASE_ADDRESS || kind == BASE_ADDRESSX) {
        base = kind == BASE_ADDRESS ? in.u64() : unit.indexedAddress(in.uleb());
        baseIsLive = context.isLive(base);
      } else {
        readBounded(kind, bounds);
      }
    }
  }

  private void readBounded(int kind, LongList bounds) {
    long start =
        switch (kind) {
          case STARTX_ENDX, STARTX_LENGTH -> unit.indexedAddress(in.uleb());
          case START_END, START_LENGTH -> in.u64();
          default -> throw in.error("unknown kind of range " + kind);
        };
    long end =
        switch (kind) {
          case STARTX_ENDX -> unit.indexedAddress(in.uleb());
          case START_END -> in.u64();
          default -> start + in.uleb();
        };
    add(start, end, bounds);
  }

  /** The lists of .debug_ranges (DWARF 4, 2.17.3). */
  private void readPairs(LongList bounds) {
    long base = unitBase;
    boolean baseIsLive = true;
    while (true) {
      countEntry();
      long start = in.u64();
      long end = in.u64();
      if (start == 0 && end == 0) {
        return;
      } else if (start == -1) {
        base = end;
        baseIsLive = base == 0 || context.isLive(base);
      } else if (baseIsLive) {
        add(base + start, base + end, bounds);
      }
    }
  }

  private void countEntry() {
    if (--entriesLeft < 0) {
      throw in.error("a unit has more address ranges than its size allows");
    }
  }

  private void add(long start, long end, LongList bounds) {
    if (start < end && context.isLive(start)) {
      bounds.add(start);
      bounds.add(end);
    }
  }
}
