package dev.optweave.binary.elf;

import java.util.Set;

/**
 * A section of an ELF file.
 *
 * @param index its place in {@link ElfFile#sections()}
 * @param size the size after any decompression
 */
public record Section(int index, String name, int type, long flags, long address, long size) {
  static final int PROGBITS = 1;
  static final int SYMTAB = 2;
  static final int STRTAB = 3;
  static final int RELA = 4;
  static final int DYNAMIC = 6;
  static final int NOTE = 7;
  static final int NOBITS = 8;
  static final int REL = 9;
  static final int DYNSYM = 11;
  static final int SYMTAB_SHNDX = 18;
  static final int RELR = 19;
  static final int CREL = 0x40000014;
  static final int ANDROID_RELA = 0x60000002;

  static final long WRITE = 0x1;
  static final long ALLOC = 0x2;
  static final long EXECINSTR = 0x4;
  static final long TLS = 0x400;
  static final long COMPRESSED = 0x800;

  private static final Set<String> STUB_SECTIONS = Set.of(".plt", ".plt.sec", ".plt.got", ".iplt");

  public boolean isCode() {
    return isAllocated() && (flags & EXECINSTR) != 0;
  }

  public boolean isAllocated() {
    return (flags & ALLOC) != 0;
  }

  /** False for .bss, and for the code and data that a separate debug file only lists. */
  public boolean hasBytes() {
    return type != NOBITS && size != 0;
  }

  public boolean contains(long place) {
    return Long.compareUnsigned(place - address, size) < 0;
  }

  /** Whether it is a procedure linkage table. */
  public boolean holdsStubs() {
    return STUB_SECTIONS.contains(name);
  }
}
