package dev.optweave.binary.dwarf;

import dev.optweave.core.IntList;
import java.util.HashMap;
import java.util.Map;

/**
 * A table of .debug_abbrev (DWARF 5, 7.5.3), compiled into one array of words. An abbreviation is
 * known by the place of its first word, and holds a header, a word for each attribute (three for an
 * implicit constant), and a plan for skipping an entry in as few steps as its forms allow.
 */
final class Abbreviations {
  private static final int TAG = 0;
  private static final int PRESENT_LOW = 1;
  private static final int PRESENT_HIGH = 2;
  private static final int PLAN = 3;
  private static final int ATTRIBUTES = 4;

  private static final int TAG_MASK = 0xffff;
  private static final int HAS_CHILDREN = 1 << 16;
  private static final int ENDS_WITH_SIBLING = 1 << 17;
  private static final int MAX_ATTRIBUTES = 1000;

  private final int[] words;
  private final int[] numberedInOrder;
  private final Map<Long, Integer> numberedOtherwise = new HashMap<>();

  private Abbreviations(Window in, UnitHeader unit, long code) {
    IntList compiled = new IntList(64);
    compile(in, unit, compiled, new IntList());
    words = compiled.toArray();
    numberedInOrder = new int[0];
    numberedOtherwise.put(code, 0);
  }

  Abbreviations(DebugSection section, UnitHeader unit) {
    Window in = new Window(section, unit.abbreviationOffset(), section.size(), Window.SCAN);
    IntList compiled = new IntList(1024);
    IntList inOrder = new IntList(128);
    IntList plan = new IntList();
    while (!in.atEnd()) {
      long code = in.uleb();
      if (code == 0) {
        break;
      } else if (code == inOrder.size() + 1L) {
        inOrder.add(compiled.size());
      } else {
        numberedOtherwise.put(code, compiled.size());
      }
      compile(in, unit, compiled, plan);
    }
    words = compiled.toArray();
    numberedInOrder = inOrder.toArray();
  }

  /** A table of one abbreviation, which is all that opening a unit takes. */
  static Abbreviations only(long wanted, DebugSection section, UnitHeader unit) {
    Window in = new Window(section, unit.abbreviationOffset(), section.size(), Window.SCAN / 4);
    for (long code; !in.atEnd() && (code = in.uleb()) != 0; passOver(in)) {
      if (code == wanted) {
        return new Abbreviations(in, unit, code);
      }
    }
    return new Abbreviations(section, unit);
  }

  /** The abbreviation with a code, or -1. */
  int find(long code) {
    return code > 0 && code <= numberedInOrder.length
        ? numberedInOrder[(int) code - 1]
        : numberedOtherwise.getOrDefault(code, -1);
  }

  /**
   * By code, the size of the attributes of childless entries that hold no code, if fixed, or -1.
   */
  byte[] plainLeafSizes() {
    byte[] sizes = new byte[numberedInOrder.length + 1];
    sizes[0] = -1;
    for (int code = 1; code < sizes.length; code++) {
      sizes[code] = plainLeafSize(numberedInOrder[code - 1]);
    }
    return sizes;
  }

  int tag(int abbreviation) {
    return words[abbreviation + TAG] & TAG_MASK;
  }

  boolean hasChildren(int abbreviation) {
    return (words[abbreviation + TAG] & HAS_CHILDREN) != 0;
  }

  /** Whether an entry's last four bytes are the offset of its sibling, as gcc has it. */
  boolean endsWithSibling(int abbreviation) {
    return (words[abbreviation + TAG] & ENDS_WITH_SIBLING) != 0;
  }

  /** The bits of an abbreviation's attributes. */
  long present(int abbreviation) {
    return (words[abbreviation + PRESENT_LOW] & 0xffffffffL)
        | (long) words[abbreviation + PRESENT_HIGH] << 32;
  }

  /** Reads an entry's attributes into their slots. */
  void read(int abbreviation, Window in, UnitHeader unit, byte[] forms, long[] values) {
    int end = words[abbreviation + PLAN];
    int at = abbreviation + ATTRIBUTES;
    while (at < end) {
      int slot = words[at] >>> 8;
      int form = words[at++] & 0xff;
      if (form == Form.IMPLICIT_CONST) {
        values[slot] = Integer.toUnsignedLong(words[at]) | (long) words[at + 1] << 32;
        at += 2;
      } else {
        form = direct(form, in, unit);
        values[slot] = Form.read(form, unit.offsetSize(), in);
      }
      forms[slot] = (byte) form;
    }
  }

  /** Skips an entry's attributes. A step is some bytes and then a value of varying size, if any. */
  void skip(int abbreviation, Window in, UnitHeader unit) {
    for (int at = words[abbreviation + PLAN]; ; at++) {
      int step = words[at];
      in.skip(step >>> 8);
      int form = step & 0xff;
      if (form == 0) {
        return;
      }
      Form.read(direct(form, in, unit), unit.offsetSize(), in);
    }
  }

  private byte plainLeafSize(int abbreviation) {
    int step = words[words[abbreviation + PLAN]];
    boolean plain =
        !hasChildren(abbreviation)
            && (present(abbreviation) & (Attribute.HIGH_PC.bit | Attribute.RANGES.bit)) == 0;
    return plain && (step & 0xff) == 0 && step >>> 8 <= Byte.MAX_VALUE ? (byte) (step >>> 8) : -1;
  }

  private static int direct(int form, Window in, UnitHeader unit) {
    return form == Form.INDIRECT
        ? Form.standard(in.uleb(), unit.version(), unit.offsetSize(), in)
        : form;
  }

  private static void passOver(Window in) {
    in.uleb();
    in.s8();
    for (long attribute = -1, form = -1; attribute != 0 || form != 0; ) {
      attribute = in.uleb();
      form = in.uleb();
      if (form == Form.IMPLICIT_CONST) {
        in.uleb();
      }
    }
  }

  private static void compile(Window in, UnitHeader unit, IntList words, IntList plan) {
    int start = words.size();
    int tag = Math.clamp(in.uleb(), 0, TAG_MASK) | (in.u8() != 0 ? HAS_CHILDREN : 0);
    for (int i = 0; i < ATTRIBUTES; i++) {
      words.add(0);
    }
    plan.clear();
    long present = 0;
    int fixedBytes = 0;
    boolean endsWithSibling = false;
    for (int count = 0; ; count++) {
      long attribute = in.uleb();
      long formCode = in.uleb();
      if (attribute == 0 && formCode == 0) {
        break;
      } else if (count == MAX_ATTRIBUTES) {
        throw in.error("an abbreviation has no end");
      }
      int slot = Attribute.slotOf(attribute);
      int form = Form.standard(formCode, unit.version(), unit.offsetSize(), in);
      present |= 1L << slot;
      endsWithSibling = slot == Attribute.SIBLING.slot && form == Form.REF4;
      words.add(slot << 8 | form);
      if (form == Form.IMPLICIT_CONST) {
        long constant = in.sleb();
        words.add((int) constant);
        words.add((int) (constant >>> 32));
      }
      int size = Form.size(form, unit.offsetSize());
      if (size >= 0) {
        fixedBytes += size;
      } else {
        plan.add(fixedBytes << 8 | form);
        fixedBytes = 0;
      }
    }
    words.set(start + TAG, tag | (endsWithSibling ? ENDS_WITH_SIBLING : 0));
    words.set(start + PRESENT_LOW, (int) present);
    words.set(start + PRESENT_HIGH, (int) (present >>> 32));
    words.set(start + PLAN, words.size());
    for (int i = 0; i < plan.size(); i++) {
      words.add(plan.get(i));
    }
    words.add(fixedBytes << 8);
  }
}
