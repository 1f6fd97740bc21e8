package dev.optweave.binary.elf;

import dev.optweave.core.Cursor;
import dev.optweave.core.InputException;
import java.lang.foreign.MemorySegment;

/** The ELF header of a file that can be read. All other files are refused here. */
record Header(
    int type, Machine machine, long entry, Table segments, Table sections, int namesSection) {
  /** Where the program headers or the section headers are. */
  record Table(long offset, int entrySize, long count) {}

  static final String MAGIC = "\177ELF";
  static final int REL = 1;
  static final int EXEC = 2;
  static final int DYN = 3;
  private static final int CORE = 4;
  private static final int SIZE = 64;
  private static final int EM_X86_64 = 62;
  private static final int EM_AARCH64 = 183;

  static Header read(String name, MemorySegment bytes) {
    String head = OtherFormats.head(bytes);
    if (!head.startsWith(MAGIC)) {
      throw new InputException(name + ": " + OtherFormats.describe(head));
    }
    requireBytes(name, bytes, "ELF header", 0, SIZE);
    Cursor in = new Cursor(name, "ELF header", bytes);
    in.seek(4);
    int wordSize = in.u8();
    int byteOrder = in.u8();
    if (wordSize < 1 || wordSize > 2 || byteOrder < 1 || byteOrder > 2) {
      throw new InputException(
          name + ": its ELF header is damaged: no known word size and byte order");
    }
    in.seek(16);
    int type = in.u16();
    int machine = byteOrder == 1 ? in.u16() : Character.reverseBytes((char) in.u16());
    if (wordSize == 1 || byteOrder == 2 || (machine != EM_X86_64 && machine != EM_AARCH64)) {
      throw new InputException(
          "%s: is a %s%s ELF file for %s; only 64-bit little-endian x86-64 and AArch64 are supported"
              .formatted(
                  name,
                  wordSize == 1 ? "32-bit" : "64-bit",
                  byteOrder == 2 ? " big-endian" : "",
                  OtherFormats.architecture(machine)));
    } else if (type == CORE) {
      throw new InputException(name + ": is a core dump; open the program that left it");
    } else if (type < REL || type > DYN) {
      throw new InputException(name + ": is an ELF file of unknown type " + type);
    }
    in.seek(24);
    long entry = in.u64();
    long segmentsAt = in.u64();
    long sectionsAt = in.u64();
    in.seek(54);
    Table segments = new Table(segmentsAt, in.u16(), in.u16());
    Table sections = new Table(sectionsAt, in.u16(), in.u16());
    return new Header(
        type,
        machine == EM_X86_64 ? Machine.X86_64 : Machine.AARCH64,
        entry,
        segments,
        sections,
        in.u16());
  }

  static boolean fits(MemorySegment bytes, long offset, long size) {
    return offset >= 0 && size >= 0 && size <= bytes.byteSize() - offset;
  }

  static void requireBytes(String name, MemorySegment bytes, String what, long offset, long size) {
    if (!fits(bytes, offset, size)) {
      throw new InputException(
          "%s: is cut short or damaged: it has %d bytes, too few for its %s at byte %s"
              .formatted(name, bytes.byteSize(), what, Long.toUnsignedString(offset)));
    }
  }
}
