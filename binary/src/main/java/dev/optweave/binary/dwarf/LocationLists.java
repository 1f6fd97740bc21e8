package dev.optweave.binary.dwarf;

import dev.optweave.core.Cursor;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Reads which expression holds where (DWARF 5, 2.6.2), leaving out dead and empty ranges. */
final class LocationLists {
  record Entry(long start, long end, Cursor expression) {}

  private static final int END_OF_LIST = 0;
  private static final int BASE_ADDRESSX = 1;
  private static final int STARTX_ENDX = 2;
  private static final int STARTX_LENGTH = 3;
  private static final int OFFSET_PAIR = 4;
  private static final int DEFAULT_LOCATION = 5;
  private static final int BASE_ADDRESS = 6;
  private static final int START_END = 7;
  private static final int START_LENGTH = 8;
  private static final int GNU_VIEW_PAIR = 9;

  private final Unit unit;
  private final boolean modern;
  private final List<Entry> entries = new ArrayList<>();
  private long base;
  private boolean baseIsLive = true;

  private LocationLists(Unit unit) {
    this.unit = unit;
    modern = unit.header().version() >= 5;
    base = unit.baseAddress();
  }

  /**
   * The expressions of an attribute, if the entry has it.
   *
   * @param bounds the start and end of each range over which a single expression would hold
   */
  static List<Entry> read(Die die, Attribute attribute, long[] bounds) {
    LocationLists lists = new LocationLists(die.unit());
    if (Form.isBlock(die.form(attribute))) {
      Cursor expression = die.block(attribute);
      for (int i = 0; i < bounds.length; i += 2) {
        lists.entries.add(new Entry(bounds[i], bounds[i + 1], expression));
      }
    } else if (die.has(attribute)) {
      lists.readList(die.form(attribute), die.number(attribute), bounds);
    }
    return lists.entries;
  }

  private void readList(int form, long value, long[] bounds) {
    DebugSection section =
        unit.file().section(modern ? DebugSection.Kind.LOCLISTS : DebugSection.Kind.LOC);
    Cursor in =
        section.at(
            form == Form.LOCLISTX
                ? unit.indexedList(section, Attribute.LOCLISTS_BASE, value)
                : value);
    if (modern || unit.isSplit()) {
      readEntries(in, bounds);
    } else {
      readPairs(in);
    }
  }

  /** GNU's split DWARF 4 has the first four kinds, with lengths of a fixed size. */
  private void readEntries(Cursor in, long[] bounds) {
    Cursor fallback = null;
    for (int kind = in.u8(); kind != END_OF_LIST; kind = in.u8()) {
      switch (kind) {
        case BASE_ADDRESSX -> setBase(unit.indexedAddress(in.uleb()));
        case BASE_ADDRESS -> setBase(in.u64());
        case STARTX_ENDX ->
            add(unit.indexedAddress(in.uleb()), unit.indexedAddress(in.uleb()), expression(in));
        case START_END -> add(in.u64(), in.u64(), expression(in));
        case STARTX_LENGTH, START_LENGTH -> {
          long start = kind == START_LENGTH ? in.u64() : unit.indexedAddress(in.uleb());
          add(start, start + (modern ? in.uleb() : in.u32()), expression(in));
        }
        case OFFSET_PAIR -> addFromBase(in.uleb(), in.uleb(), expression(in));
        case DEFAULT_LOCATION -> fallback = expression(in);
        case GNU_VIEW_PAIR -> {
          in.uleb();
          in.uleb();
        }
        default -> throw in.error("unknown kind of location " + kind);
      }
    }
    if (fallback != null) {
      fillGaps(bounds, fallback);
    }
  }

  private void fillGaps(long[] bounds, Cursor expression) {
    List<Entry> listed = new ArrayList<>(entries);
    listed.sort(Comparator.comparingLong(Entry::start));
    for (int i = 0; i < bounds.length; i += 2) {
      long from = bounds[i];
      for (Entry entry : listed) {
        add(from, Math.min(entry.start(), bounds[i + 1]), expression);
        from = Math.max(from, entry.end());
      }
      add(from, bounds[i + 1], expression);
    }
  }

  /** The lists of .debug_loc (DWARF 4, 2.6.2). */
  private void readPairs(Cursor in) {
    while (true) {
      long start = in.u64();
      long end = in.u64();
      if (start == 0 && end == 0) {
        return;
      } else if (start == -1) {
        setBase(end);
      } else {
        addFromBase(start, end, expression(in));
      }
    }
  }

  private Cursor expression(Cursor in) {
    return in.split(modern ? in.uleb() : in.u16());
  }

  private void setBase(long address) {
    base = address;
    baseIsLive = (address == 0 && !modern) || unit.context().isLive(address);
  }

  private void addFromBase(long start, long end, Cursor expression) {
    if (baseIsLive) {
      add(base + start, base + end, expression);
    }
  }

  private void add(long start, long end, Cursor expression) {
    if (start < end && unit.context().isLive(start)) {
      entries.add(new Entry(start, end, expression));
    }
  }
}
