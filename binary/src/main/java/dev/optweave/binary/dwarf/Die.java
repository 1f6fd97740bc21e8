package dev.optweave.binary.dwarf;

import dev.optweave.core.Cursor;
import dev.optweave.core.FormatException;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over a unit's debugging information entries. After {@link #next} an entry's tag is
 * known, and its attributes must be either read or skipped.
 *
 * <p>Entries refer to one another by id: a number that {@link Context#die} finds anywhere in the
 * module, whichever file holds the entry.
 */
final class Die {
  /** The id of no entry. */
  static final long NONE = -1;

  private final Unit unit;
  private final UnitHeader header;
  private final Abbreviations abbreviations;
  private final Window in;
  private final byte[] forms = new byte[Attribute.SLOTS];
  private final long[] values = new long[Attribute.SLOTS];
  private long offset;
  private int abbreviation;
  private long present;

  Die(Unit unit, long offset, int capacity) {
    this(unit, unit.abbreviations(), window(unit, offset, capacity));
  }

  private Die(Unit unit, Abbreviations abbreviations, Window in) {
    this.unit = unit;
    this.header = unit.header();
    this.abbreviations = abbreviations;
    this.in = in;
  }

  /** The entry at an offset of the unit's section, with its attributes read. */
  static Die at(Unit unit, long offset) {
    return new Die(unit, offset, Window.GLANCE).readNext();
  }

  /** A unit's first entry, with its attributes read. It can't move on to others. */
  static Die rootOf(Unit unit) {
    long offset = unit.header().firstEntry();
    Window in = window(unit, offset, Window.GLANCE);
    long code = in.atEnd() ? 0 : in.uleb();
    in.seek(offset);
    return new Die(unit, unit.file().rootAbbreviations(unit.header(), code), in).readNext();
  }

  private static Window window(Unit unit, long offset, int capacity) {
    return new Window(unit.section().bytes(), offset, unit.header().end(), capacity);
  }

  private Die readNext() {
    if (!next()) {
      throw error("an entry is missing");
    }
    read();
    return this;
  }

  /** Moves to the next entry. False means that a list of children, or the unit, ended instead. */
  boolean next() {
    offset = in.offset();
    long code = offset < header.end() ? in.uleb() : 0;
    if (code == 0) {
      return false;
    }
    abbreviation = abbreviations.find(code);
    if (abbreviation < 0) {
      throw unknownAbbreviation(code);
    }
    present = abbreviations.present(abbreviation);
    return true;
  }

  /** Makes the entry at an offset of the section the next one. */
  void seek(long target) {
    in.seek(target);
  }

  void read() {
    abbreviations.read(abbreviation, in, header, forms, values);
  }

  void skip() {
    abbreviations.skip(abbreviation, in, header);
  }

  /**
   * Skips the attributes, and the children if it can jump over them. True if children come next.
   */
  boolean skipTowardSibling() {
    long sibling;
    if (abbreviations.endsWithSibling(abbreviation)) {
      skip();
      in.seek(in.offset() - 4);
      sibling = header.offset() + in.u32();
    } else if (has(Attribute.SIBLING)) {
      read();
      sibling = form(Attribute.SIBLING) == Form.REF_ADDR ? 0 : header.offset();
      sibling += number(Attribute.SIBLING);
    } else {
      skip();
      return hasChildren();
    }
    if (sibling < in.offset() || sibling > header.end()) {
      return hasChildren();
    }
    in.seek(sibling);
    return false;
  }

  /** Goes past most of the coming entries that {@link Abbreviations#plainLeafSizes} knows. */
  void skipLeaves(byte[] sizes) {
    in.skipRecords(sizes);
  }

  /** Skips the attributes and all descendants. */
  void skipTree() {
    int depth = skipTowardSibling() ? 1 : 0;
    while (depth > 0) {
      if (!next()) {
        depth--;
      } else if (skipTowardSibling()) {
        depth++;
      }
    }
  }

  Unit unit() {
    return unit;
  }

  /** The place of this entry in its section. */
  long offset() {
    return offset;
  }

  /** The place of what has not been read or skipped yet. */
  long position() {
    return in.offset();
  }

  long id() {
    return unit.section().id(offset);
  }

  int tag() {
    return abbreviations.tag(abbreviation);
  }

  boolean hasChildren() {
    return abbreviations.hasChildren(abbreviation);
  }

  boolean has(Attribute attribute) {
    return (present & attribute.bit) != 0;
  }

  /** The form of an attribute, or 0 if the entry doesn't have it. */
  int form(Attribute attribute) {
    return has(attribute) ? forms[attribute.slot] : 0;
  }

  /** The value of an attribute as it is stored, or 0 if the entry doesn't have it. */
  long number(Attribute attribute) {
    return has(attribute) ? values[attribute.slot] : 0;
  }

  /** A line, column or file number. One that can't be right is 0. */
  int smallNumber(Attribute attribute) {
    long value = number(attribute);
    return value >= 0 && value < Integer.MAX_VALUE ? (int) value : 0;
  }

  long address(Attribute attribute) {
    long value = number(attribute);
    return Form.isAddressIndex(form(attribute)) ? unit.indexedAddress(value) : value;
  }

  @Nullable String string(Attribute attribute) {
    return unit.string(form(attribute), number(attribute), unit.section().bytes());
  }

  /** The bytes of an attribute whose form is a block. */
  Cursor block(Attribute attribute) {
    DebugSection section = unit.section().bytes();
    Window block = new Window(section, number(attribute), header.end(), Long.BYTES);
    long size = Form.blockSize(form(attribute), block);
    return section.at(block.offset()).split(size);
  }

  /**
   * The id that an attribute refers to. {@link #NONE} if it, or the file it leads to, is absent.
   */
  long reference(Attribute attribute) {
    long value = number(attribute);
    return switch (form(attribute)) {
      case Form.REF1, Form.REF2, Form.REF4, Form.REF8, Form.REF_UDATA ->
          unit.section().id(header.offset() + value);
      case Form.REF_ADDR, Form.WIDE_REF_ADDR -> unit.section().id(value);
      case Form.REF_SUP4, Form.REF_SUP8 -> unit.file().supplementaryId(value);
      case Form.REF_SIG8 -> unit.file().typeId(value);
      default -> NONE;
    };
  }

  FormatException error(String problem) {
    return unit.section().bytes().error(offset, problem);
  }

  private FormatException unknownAbbreviation(long code) {
    return error("unknown abbreviation " + Long.toUnsignedString(code));
  }
}
