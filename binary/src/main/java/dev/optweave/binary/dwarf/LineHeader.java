package dev.optweave.binary.dwarf;

import org.jspecify.annotations.Nullable;

/**
 * The fixed part of a line program's header (DWARF 5, 6.2.4).
 *
 * @param operandCounts how many operands each standard opcode has; its length is the opcode base
 * @param fileTable where the directories and files start
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record LineHeader(
    DebugSection section,
    int version,
    int offsetSize,
    int instructionLength,
    boolean startsAsStatement,
    int lineBase,
    int lineRange,
    int[] operandCounts,
    long fileTable,
    long program,
    long end) {

  /** The header of a unit's line program, or null if it has none. */
  static @Nullable LineHeader read(Unit unit) {
    if (!unit.root().has(Attribute.STMT_LIST)) {
      return null;
    }
    DebugSection section = unit.file().section(DebugSection.Kind.LINE);
    Window in =
        new Window(section, unit.root().number(Attribute.STMT_LIST), section.size(), Window.GLANCE);
    Extent extent = Extent.read(in);
    int version = in.u16();
    if (version < 2 || version > 5) {
      throw in.error("unknown line table version " + version);
    }
    in.skip(version >= 5 ? 2 : 0); // The sizes of an address and a segment selector.
    long length = in.sectionOffset(extent.offsetSize());
    if (length < 0 || length > extent.end() - in.offset()) {
      throw in.error("a line table is shorter than its header");
    }
    long program = in.offset() + length;
    int instructionLength = in.u8();
    in.skip(version >= 4 ? 1 : 0); // Operations per instruction, which only VLIW machines use.
    boolean startsAsStatement = in.u8() != 0;
    int lineBase = in.s8();
    int lineRange = in.u8();
    int[] operandCounts = new int[in.u8()];
    if (lineRange == 0 || operandCounts.length == 0) {
      throw in.error("a line table has a line range or opcode base of 0");
    }
    for (int opcode = 1; opcode < operandCounts.length; opcode++) {
      operandCounts[opcode] = in.u8();
    }
    return new LineHeader(
        section,
        version,
        extent.offsetSize(),
        instructionLength,
        startsAsStatement,
        lineBase,
        lineRange,
        operandCounts,
        in.offset(),
        program,
        extent.end());
  }
}
