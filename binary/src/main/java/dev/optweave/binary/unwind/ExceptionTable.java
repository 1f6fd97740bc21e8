package dev.optweave.binary.unwind;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Section;
import dev.optweave.core.Cursor;
import java.util.ArrayList;
import java.util.List;

/** Reads the call sites of an LSDA, in the layout that GCC and Clang give .gcc_except_table. */
final class ExceptionTable {
  private static final int MIN_SITE_SIZE = 4;

  private ExceptionTable() {}

  /** The table ends before nextTable, the lowest address of any that follows it. */
  static List<LandingPad> landingPads(ElfFile binary, FrameEntry entry, long nextTable) {
    Cursor in = binary.cursorAt(entry.exceptionTable());
    if (in == null) {
      throw entry
          .instructions()
          .error("no exception table is at " + binary.format(entry.exceptionTable()));
    }
    long sectionAddress = entry.exceptionTable() - in.offset();
    int baseEncoding = in.u8();

    long padBase =
        baseEncoding != Pointers.OMITTED
            ? Pointers.address(in, baseEncoding, sectionAddress)
            : entry.start();
    if (in.u8() != Pointers.OMITTED) {
      in.uleb(); // Where the table of caught types is.
    }
    int encoding = in.u8();
    Cursor sites = in.split(in.uleb());
    List<LandingPad> pads = new ArrayList<>();
    long size = entry.end() - entry.start();
    long covered = 0;
    // Clang gives each part of a split function a table whose length takes in the later tables.
    while (sites.remaining() >= MIN_SITE_SIZE
        && sectionAddress + sites.offset() + MIN_SITE_SIZE <= nextTable) {
      long offset = Pointers.number(sites, encoding);
      long length = Pointers.number(sites, encoding);
      long pad = Pointers.number(sites, encoding);
      sites.uleb(); // The action.
      Section code = binary.sectionAt(padBase + pad);
      if (offset < covered
          || length < 0
          || length > size - offset
          || (pad != 0 && (code == null || !code.isCode()))) {

        throw sites.error("a call site is out of order or outside the code");
      }
      covered = offset + length;
      if (pad != 0) {
        pads.add(new LandingPad(entry.start() + offset, entry.start() + covered, padBase + pad));
      }
    }
    return pads;
  }
}
