package dev.optweave.binary.unwind;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Section;
import dev.optweave.core.Cursor;
import dev.optweave.core.FormatException;
import dev.optweave.core.Warnings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An FDE: how to unwind one range of code.
 *
 * @param exceptionTable the address of its LSDA, or 0
 * @param base the address of the section that holds the instructions
 */
record FrameEntry(
    long start, long end, long exceptionTable, CommonEntry common, Cursor instructions, long base) {
  static final String DAMAGED = "damaged call frame entries";
  private static final long WIDE = 0xffffffffL;

  /** The entries of .eh_frame or .debug_frame. A damaged one is skipped with a warning. */
  static List<FrameEntry> readAll(ElfFile file, Section section, Warnings warnings) {
    boolean debug = section.name().equals(".debug_frame");
    List<FrameEntry> entries = new ArrayList<>();
    Map<Long, CommonEntry> commons = new HashMap<>();
    Cursor in = file.cursor(section);
    try {
      while (in.remaining() >= 4) {
        long length = in.u32();
        Cursor body = in.split(length == WIDE ? in.u64() : length);
        try {
          long idAt = body.offset();
          long id = length == 0 ? commonId(debug) : id(body, debug, length);
          if (id != commonId(debug)) {
            long commonAt = debug ? id : idAt - id;
            CommonEntry common = commons.get(commonAt);
            if (common == null) {
              common = readCommon(in.at(commonAt), debug);
              commons.put(commonAt, common);
            }
            entries.add(read(body, common, section.address()));
          }
        } catch (FormatException e) {
          warnings.add(DAMAGED, e.getMessage() + "; skipped a call frame entry");
        }
      }
    } catch (FormatException e) {
      warnings.add(DAMAGED, e.getMessage() + "; skipped the rest of the section");
    }
    return entries;
  }

  private static long commonId(boolean debug) {
    return debug ? -1 : 0;
  }

  private static long id(Cursor body, boolean debug, long length) {
    return debug && length == WIDE ? body.u64() : body.s32();
  }

  private static CommonEntry readCommon(Cursor in, boolean debug) {
    long length = in.u32();
    Cursor body = in.split(length == WIDE ? in.u64() : length);
    if (id(body, debug, length) != commonId(debug)) {
      throw body.error("no CIE starts here");
    }
    return CommonEntry.read(body);
  }

  private static FrameEntry read(Cursor in, CommonEntry common, long base) {
    long start = Pointers.address(in, common.addressEncoding(), base);
    long size = Pointers.number(in, common.addressEncoding());
    long table = 0;
    if (common.augmented()) {
      Cursor data = in.split(in.uleb());
      if (common.tableEncoding() != Pointers.OMITTED) {
        table = Pointers.address(data, common.tableEncoding(), base);
      }
    }
    return new FrameEntry(start, start + size, table, common, in, base);
  }
}
