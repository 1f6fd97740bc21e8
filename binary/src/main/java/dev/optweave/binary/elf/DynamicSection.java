package dev.optweave.binary.elf;

import dev.optweave.core.Cursor;
import dev.optweave.core.LongList;
import java.util.ArrayList;
import java.util.List;

/** The tags that a file gives the dynamic loader. */
final class DynamicSection {
  static final long NEEDED = 1;
  static final long PLTRELSZ = 2;
  static final long HASH = 4;
  static final long STRTAB = 5;
  static final long SYMTAB = 6;
  static final long RELA = 7;
  static final long RELASZ = 8;
  static final long STRSZ = 10;
  static final long SONAME = 14;
  static final long RPATH = 15;
  static final long JMPREL = 23;
  static final long RUNPATH = 29;
  static final long RELRSZ = 35;
  static final long RELR = 36;
  static final long GNU_HASH = 0x6ffffef5L;
  static final long VERSYM = 0x6ffffff0L;
  static final long FLAGS_1 = 0x6ffffffbL;
  static final long VERDEF = 0x6ffffffcL;
  static final long VERNEED = 0x6ffffffeL;
  static final long FLAG_NODEFLIB = 0x800;
  static final long FLAG_PIE = 0x8000000;

  private final LongList tags = new LongList();
  private final LongList values = new LongList();

  DynamicSection(Cursor in) {
    while (in.remaining() >= 16) {
      long tag = in.u64();
      if (tag == 0) {
        break;
      }
      tags.add(tag);
      values.add(in.u64());
    }
  }

  /** The value of a tag, or 0 if it is absent. */
  long value(long tag) {
    List<Long> all = values(tag);
    return all.isEmpty() ? 0 : all.getLast();
  }

  List<Long> values(long tag) {
    List<Long> found = new ArrayList<>();
    for (int i = 0; i < tags.size(); i++) {
      if (tags.get(i) == tag) {
        found.add(values.get(i));
      }
    }
    return found;
  }
}
