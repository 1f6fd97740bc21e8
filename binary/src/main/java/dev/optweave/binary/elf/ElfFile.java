package dev.optweave.binary.elf;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.optweave.core.Cursor;
import dev.optweave.core.FormatException;
import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import dev.optweave.core.Sorted;
import dev.optweave.core.Warnings;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A mapped ELF file, with link-time addresses. Any thread may use it. */
public final class ElfFile {
  /** What the file is for. */
  public enum Kind {
    EXECUTABLE,
    PIE,
    SHARED_LIBRARY,
    OBJECT
  }

  private final String name;
  private final Path path;
  private final Header header;
  private final List<Section> sections = new ArrayList<>();
  private final List<Lazy<MemorySegment>> contents = new ArrayList<>();
  private final Map<String, Section> byName = new HashMap<>();
  private final List<Section> byAddress = new ArrayList<>();
  private final long[] starts;
  private final Kind kind;
  private final Lazy<SymbolTable.Defined> symbols;
  private final Lazy<DynamicRelocations> relocations;

  public static ElfFile open(Path path, Warnings warnings) {
    return new ElfFile(path.toString(), path, MappedFile.open(path), warnings);
  }

  ElfFile(String name, Path path, MappedFile file, Warnings warnings) {
    this.name = name;
    this.path = path;
    MemorySegment bytes = file.bytes();
    header = Header.read(name, bytes);
    List<SectionHeader> headers = SectionHeader.readAll(name, bytes, header, warnings);
    for (SectionHeader h : headers) {
      CompressedSection packed = CompressedSection.of(name, h, bytes);
      Section section =
          new Section(
              sections.size(),
              h.name().replace(".zdebug_", ".debug_"),
              h.type(),
              h.flags(),
              h.address(),
              packed == null ? h.size() : packed.size());
      sections.add(section);
      byName.putIfAbsent(section.name(), section);
      contents.add(
          new Lazy<>(
              () -> {
                try {
                  return packed == null ? h.stored(bytes) : packed.unpack();
                } catch (IOException e) {
                  throw new InputException(name + ": " + h.name() + ": " + e.getMessage(), e);
                }
              }));
      if (section.isAllocated() && h.size() > 0 && !(h.has(Section.TLS) && !section.hasBytes())) {
        byAddress.add(section);
      }
    }
    byAddress.sort(Comparator.comparingLong(Section::address));
    starts = byAddress.stream().mapToLong(Section::address).toArray();
    kind =
        header.type() == Header.REL
            ? Kind.OBJECT
            : header.type() == Header.EXEC
                ? Kind.EXECUTABLE
                : byName.containsKey(".interp") ? Kind.PIE : Kind.SHARED_LIBRARY;
    SymbolTable all = new SymbolTable(name, bytes, headers, Section.SYMTAB);
    SymbolTable dynamic = new SymbolTable(name, bytes, headers, Section.DYNSYM);
    symbols = new Lazy<>(() -> (all.size() > 0 ? all : dynamic).defined(this, warnings));
    relocations = new Lazy<>(() -> new DynamicRelocations(this, dynamic, warnings));
  }

  public String name() {
    return name;
  }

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

  public @Nullable String buildId() {
    Section note = section(".note.gnu.build-id");
    try {
      return note == null
          ? null
          : HexFormat.of()
              .formatHex(cursor(note).at(16).bytes(note.size() - 16).toArray(JAVA_BYTE));
    } catch (FormatException e) {
      return null;
    }
  }

  public List<Section> sections() {
    return sections;
  }

  public @Nullable Section section(String sectionName) {
    return byName.get(sectionName);
  }

  public @Nullable Section sectionAt(long address) {
    int i = Sorted.floor(starts, address);
    return i >= 0 && byAddress.get(i).contains(address) ? byAddress.get(i) : null;
  }

  public MemorySegment bytes(Section section) {
    return contents.get(section.index()).get();
  }

  public Cursor cursor(Section section) {
    return new Cursor(name, section.name(), bytes(section));
  }

  public @Nullable Cursor cursorAt(long address) {
    Section section = sectionAt(address);
    return section == null || !section.hasBytes()
        ? null
        : cursor(section).at(address - section.address());
  }

  public List<Symbol> symbols() {
    return symbols.get().symbols();
  }

  public List<Symbol> mappingSymbols() {
    return symbols.get().mappingSymbols();
  }

  public @Nullable String importAt(long address) {
    return relocations.get().importAt(address);
  }

  public @Nullable String externalAt(long address) {
    return null;
  }

  public long pointerAt(long address) {
    return relocations.get().pointerAt(address);
  }

  public String format(long address) {
    return "0x" + Long.toHexString(address);
  }

  public long parse(String text) {
    try {
      return Long.parseUnsignedLong(text.startsWith("0x") ? text.substring(2) : text, 16);
    } catch (NumberFormatException e) {
      throw new InputException(name + ": " + text + " is not an address", e);
    }
  }

  int crc32() {
    java.util.zip.CRC32 crc = new java.util.zip.CRC32();
    crc.update(MappedFile.open(path).bytes().asByteBuffer());
    return (int) crc.getValue();
  }

  Path realFolder() {
    try {
      return path.toRealPath().resolveSibling("");
    } catch (IOException e) {
      return path.toAbsolutePath().resolveSibling("");
    }
  }

  long wordAt(long address) {
    Cursor in = cursorAt(address);
    return in == null || in.remaining() < 8 ? -1 : in.u64();
  }
}
