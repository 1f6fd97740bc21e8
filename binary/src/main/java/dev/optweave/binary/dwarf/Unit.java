package dev.optweave.binary.dwarf;

import dev.optweave.core.Cursor;
import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A unit of any kind, with what its root entry says about reading the others. */
final class Unit {
  private final InfoSection section;
  private final UnitHeader header;
  private final Lazy<Abbreviations> abbreviations =
      new Lazy<>(() -> file().abbreviations(header()));
  private final Die root;
  private final Lazy<FileTable> files = new Lazy<>(() -> FileTable.read(this));
  private final Lazy<Nesting> nesting = new Lazy<>(() -> new Nesting(this));

  Unit(InfoSection section, UnitHeader header) {
    this.section = section;
    this.header = header;
    this.root = Die.rootOf(this);
  }

  InfoSection section() {
    return section;
  }

  DwarfFile file() {
    return section.file();
  }

  Context context() {
    return file().context();
  }

  UnitHeader header() {
    return header;
  }

  Abbreviations abbreviations() {
    return abbreviations.get();
  }

  Die root() {
    return root;
  }

  Nesting nesting() {
    return nesting.get();
  }

  /** A text of the root entry, such as the producer, or "". */
  String describe(Attribute attribute) {
    try {
      return Objects.requireNonNullElse(root.string(attribute), "");
    } catch (InputException e) {
      context().skipped(e, "a part of the unit's description is");
      return "";
    }
  }

  Language language() {
    return Language.of(root.number(Attribute.LANGUAGE));
  }

  /** The unit that the linker saw: the skeleton of a split unit, and otherwise this one. */
  Unit linked() {
    Unit skeleton = file().skeleton();
    return skeleton != null ? skeleton : this;
  }

  boolean isSplit() {
    return file().skeleton() != null;
  }

  /** The id that a skeleton shares with its split unit. */
  long splitId() {
    return header.version() >= 5 ? header.id() : root.number(Attribute.GNU_DWO_ID);
  }

  /** What this unit's file numbers mean. A split compilation unit uses its skeleton's. */
  FileTable files() {
    return (header.isTypeUnit() ? file().lineOwner(this) : linked()).files.get();
  }

  /** What range and location lists count from until they say otherwise. */
  long baseAddress() {
    return linked().root.address(Attribute.LOW_PC);
  }

  long indexedAddress(long index) {
    Unit linked = linked();
    long base = linked.root.number(Attribute.ADDR_BASE);
    return linked.file().section(DebugSection.Kind.ADDR).at(base + index * Long.BYTES).u64();
  }

  /** The place of a range or location list that is given by its index (DWARF 5, 7.28 and 7.29). */
  long indexedList(DebugSection lists, Attribute baseAttribute, long index) {
    int headerSize = header.offsetSize() == 4 ? 12 : 20;
    long base = root.has(baseAttribute) && !isSplit() ? root.number(baseAttribute) : headerSize;
    return base + offsetInTable(lists, base, index);
  }

  /**
   * The text of a value, or null if it is no string or lies in a file that is missing.
   *
   * @param home the section from which the value was read
   */
  @Nullable String string(int form, long value, DebugSection home) {
    return switch (form) {
      case Form.STRING -> home.string(value);
      case Form.STRP -> file().section(DebugSection.Kind.STR).string(value);
      case Form.LINE_STRP -> file().section(DebugSection.Kind.LINE_STR).string(value);
      case Form.STRP_SUP -> file().supplementaryString(value);
      case Form.STRX, Form.STRX1, Form.STRX2, Form.STRX3, Form.STRX4 -> indexedString(value);
      default -> null;
    };
  }

  private String indexedString(long index) {
    int headerSize = header.version() >= 5 ? 2 * header.offsetSize() : 0;
    long base =
        root.has(Attribute.STR_OFFSETS_BASE) ? root.number(Attribute.STR_OFFSETS_BASE) : headerSize;
    long offset = offsetInTable(file().section(DebugSection.Kind.STR_OFFSETS), base, index);
    return file().section(DebugSection.Kind.STR).string(offset);
  }

  private long offsetInTable(DebugSection table, long base, long index) {
    Cursor in = table.at(base + index * header.offsetSize());
    return header.offsetSize() == 4 ? in.u32() : in.u64();
  }
}
