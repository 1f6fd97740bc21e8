package dev.optweave.binary.elf;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.optweave.core.Cache;
import dev.optweave.core.Cursor;
import dev.optweave.core.FormatException;
import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import dev.optweave.core.MappedFile;
import dev.optweave.core.Warnings;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A mapped ELF file, with link-time addresses. Any thread may use it. An object file is given
 * made-up addresses and has its relocations applied, so that readers can treat it as linked.
 */
public final class ElfFile {
  /** What the file is for. */
  public enum Kind {
    EXECUTABLE,
    PIE,
    SHARED_LIBRARY,
    OBJECT
  }

  private static final int NT_GNU_BUILD_ID = 3;
  private static final int OWNER_GNU = 0x00554e47;

  private final String name;
  private final Path path;
  private final MappedFile file;
  private final Warnings warnings;
  private final Header header;
  private final SectionIndex index;
  private final List<Lazy<MemorySegment>> contents = new ArrayList<>();
  private final SectionContents stored;
  private final Kind kind;
  private final @Nullable ObjectLayout layout;
  private final @Nullable ObjectAddresses addresses;
  private final Lazy<SymbolTable.Defined> symbols;
  private final Lazy<DynamicRelocations> relocations;
  private final Lazy<List<Segment>> segments;

  /** Opens a file, or throws an {@link InputException} that says what it is instead. */
  public static ElfFile open(Path path, Warnings warnings) {
    return new ElfFile(path.toString(), path, MappedFile.open(path), Cache.standard(), warnings);
  }

  ElfFile(String name, Path path, MappedFile file, Cache cache, Warnings warnings) {
    this.name = name;
    this.path = path;
    this.file = file;
    this.warnings = warnings;
    MemorySegment bytes = file.bytes();
    header = Header.read(name, bytes);
    List<SectionHeader> recorded = SectionHeader.readAll(name, bytes, header, warnings);
    boolean inferred = recorded.size() <= 1;
    List<SectionHeader> headers =
        inferred
            ? SegmentSections.infer(
                name, bytes, Segment.readAll(name, bytes, header.segments()), warnings)
            : recorded;
    SymbolTable all = new SymbolTable(name, bytes, headers, Section.SYMTAB);
    SymbolTable exported = new SymbolTable(name, bytes, headers, Section.DYNSYM);
    ObjectLayout made =
        header.type() == Header.REL ? new ObjectLayout(header.machine(), headers, all) : null;
    layout = made;

    stored = new SectionContents(name, file, headers, cache, warnings);
    ObjectRelocations linker =
        made == null
            ? null
            : new ObjectRelocations(name, header.machine(), headers, made, stored, warnings);
    List<Section> sections = new ArrayList<>();
    for (int i = 0; i < headers.size(); i++) {
      Section section =
          stored.section(i, made == null ? headers.get(i).address() : made.sectionAddress(i));
      sections.add(section);
      contents.add(
          new Lazy<>(
              () -> linker == null ? stored.read(section.index()) : linker.relocated(section)));
    }
    index = new SectionIndex(sections);
    addresses = made == null ? null : new ObjectAddresses(name, sections, made);
    symbols =
        new Lazy<>(() -> (all.size() > 1 ? all : exported).defined(this, made, inferred, warnings));
    relocations = new Lazy<>(() -> new DynamicRelocations(this, exported, warnings));
    segments = new Lazy<>(() -> Segment.readAll(name, bytes, header.segments()));
    kind = findKind();
    if (kind == Kind.OBJECT && !hasCode() && all.contains("__gnu_lto_slim")) {
      throw new InputException(
          name
              + ": is a slim GCC LTO object, without machine code; open the linked program, or add -ffat-lto-objects");
    }
  }

  /** The name for messages: the path as it was given, or "libx.a(foo.o)". */
  public String name() {
    return name;
  }

  /** The file that holds the bytes: for a member of an archive that isn't thin, the archive. */
  public Path path() {
    return path;
  }

  public Kind kind() {
    return kind;
  }

  public Machine machine() {
    return header.machine();
  }

  public long entry() {
    return header.entry();
  }

  /** The link-time address of the code that the loader maps from an offset of the file, or -1. */
  public long addressOfOffset(long offset) {
    for (Segment segment : segments.get()) {
      long within = offset - segment.offset();
      if (segment.type() == Segment.LOAD
          && segment.isExecutable()
          && within >= 0
          && within < segment.fileSize()) {
        return segment.address() + within;
      }
    }
    return -1;
  }

  /** False for a separate debug file, a .dwo or .dwp file, and a file of data alone. */
  public boolean hasCode() {
    for (Section section : sections()) {
      if (section.isCode() && section.hasBytes()) {
        return true;
      }
    }
    return false;
  }

  /** The GNU build id in hexadecimal. */
  public @Nullable String buildId() {
    for (Section section : sections()) {
      String id = section.type() == Section.NOTE ? buildIdIn(section) : null;
      if (id != null) {
        return id;
      }
    }
    return null;
  }

  /** All sections, by index. Several can have one name. */
  public List<Section> sections() {
    return index.all();
  }

  /** The first section of a name. A .zdebug_ section goes by its .debug_ name. */
  public @Nullable Section section(String sectionName) {
    return index.named(sectionName);
  }

  public @Nullable Section sectionAt(long address) {
    return index.at(address);
  }

  /**
   * A section's bytes, decompressed and relocated on first use and then kept. Each has its own
   * lock. They are empty for NOBITS, and after a warning if they can't be decompressed.
   */
  public MemorySegment bytes(Section section) {
    return contents.get(section.index()).get();
  }

  /** A section's bytes without an object file's relocations applied. */
  public MemorySegment unrelocatedBytes(Section section) {
    return stored.read(section.index());
  }

  /** All bytes of the file, or of the archive's member. */
  public MemorySegment contents() {
    return file.bytes();
  }

  public Cursor cursor(Section section) {
    return new Cursor(name, section.name(), bytes(section));
  }

  /** A cursor at an address, over its section. Null if the file has no bytes for it. */
  public @Nullable Cursor cursorAt(long address) {
    Section section = sectionAt(address);
    return section == null || !section.hasBytes()
        ? null
        : cursor(section).at(address - section.address());
  }

  /** What .symtab defines, or else .dynsym. Thread variables have no address and are left out. */
  public List<Symbol> symbols() {
    return symbols.get().symbols();
  }

  /** AArch64's $x and $d, which mark where code and data start. */
  public List<Symbol> mappingSymbols() {
    return symbols.get().mappingSymbols();
  }

  /** The symbol whose address the GOT slot at an address receives. */
  public @Nullable String importAt(long address) {
    return layout != null ? layout.importAt(address) : relocations.get().importAt(address);
  }

  /** In an object file, the undefined symbol or common block that was given an address. */
  public @Nullable String externalAt(long address) {
    return layout != null ? layout.externalAt(address) : null;
  }

  /** The pointer at an address once the file is loaded, or -1 if this file doesn't determine it. */
  public long pointerAt(long address) {
    if (layout == null) {
      return relocations.get().pointerAt(address);
    }
    return sectionAt(address) != null ? wordAt(address) : layout.pointerInSlot(address);
  }

  /** An address as users see it: "0x11a0", or ".text.foo+0x10" in an object file. */
  public String format(long address) {
    return addresses != null ? addresses.format(address) : "0x" + Long.toHexString(address);
  }

  /** Undoes {@link #format}. An object file also takes an offset that only one code section has. */
  public long parse(String text) {
    String trimmed = text.strip();
    if (addresses != null) {
      return addresses.parse(trimmed);
    }
    OptionalLong address = ObjectAddresses.number(trimmed);
    if (address.isEmpty()) {
      throw new InputException(name + ": " + trimmed + " is not an address; write one as 0x11a0");
    }
    return address.getAsLong();
  }

  DynamicSection dynamic() {
    for (Section section : sections()) {
      if (section.type() == Section.DYNAMIC) {
        return new DynamicSection(cursor(section));
      }
    }
    return new DynamicSection(cursor(sections().getFirst()));
  }

  /** The strings that the dynamic tags of a type point to. */
  List<String> dynamicStrings(long tag) {
    DynamicSection tags = dynamic();
    Section table = sectionAt(tags.value(DynamicSection.STRTAB));
    StringTable strings =
        new StringTable(name, ".dynstr", table == null ? MemorySegment.NULL : bytes(table));
    List<String> found = new ArrayList<>();
    for (long offset : tags.values(tag)) {
      try {
        found.add(strings.get(offset));
      } catch (FormatException e) {
        warnings.add("damaged sections", e.getMessage() + "; skipped a library's name or folder");
      }
    }
    return found;
  }

  MappedFile mapping() {
    return file;
  }

  /** The eight bytes at an address, or -1. */
  long wordAt(long address) {
    Cursor in = cursorAt(address);
    return in == null || in.remaining() < Long.BYTES ? -1 : in.u64();
  }

  private Kind findKind() {
    if (header.type() != Header.DYN) {
      return header.type() == Header.REL ? Kind.OBJECT : Kind.EXECUTABLE;
    }
    // Older linkers set no flag. A library such as libc can have an interpreter too, but has a
    // name.
    DynamicSection tags = dynamic();
    boolean flagged = (tags.value(DynamicSection.FLAGS_1) & DynamicSection.FLAG_PIE) != 0;
    boolean runs = section(".interp") != null && tags.values(DynamicSection.SONAME).isEmpty();
    return flagged || runs ? Kind.PIE : Kind.SHARED_LIBRARY;
  }

  private @Nullable String buildIdIn(Section notes) {
    Cursor in = cursor(notes);
    try {
      while (!in.atEnd()) {
        long ownerSize = in.u32();
        long size = in.u32();
        int type = in.s32();
        Cursor owner = in.split((ownerSize + 3) & -4);
        if (type == NT_GNU_BUILD_ID
            && ownerSize == 4
            && owner.s32() == OWNER_GNU
            && size > 0
            && size <= 256) {
          return HexFormat.of().formatHex(in.bytes(size).toArray(JAVA_BYTE));
        }
        in.skip(Math.min((size + 3) & -4, in.remaining()));
      }
    } catch (FormatException e) {
      warnings.add("damaged sections", e.getMessage() + "; skipped the rest of the notes");
    }
    return null;
  }
}
