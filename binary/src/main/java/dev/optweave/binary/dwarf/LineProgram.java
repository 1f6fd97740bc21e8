package dev.optweave.binary.dwarf;

import dev.optweave.core.InputException;
import dev.optweave.core.IntList;
import dev.optweave.core.LongList;
import dev.optweave.core.Sorted;

/** Runs a unit's line number program (DWARF 5, 6.2.5) and sorts the sequences that it makes. */
final class LineProgram {
  private static final int EXTENDED = 0;
  private static final int COPY = 1;
  private static final int ADVANCE_PC = 2;
  private static final int ADVANCE_LINE = 3;
  private static final int SET_FILE = 4;
  private static final int SET_COLUMN = 5;
  private static final int NEGATE_STMT = 6;
  private static final int CONST_ADD_PC = 8;
  private static final int FIXED_ADVANCE_PC = 9;

  private static final int END_SEQUENCE = 1;
  private static final int SET_ADDRESS = 2;
  private static final int SET_DISCRIMINATOR = 4;

  private static final int MAX_FILE = Integer.MAX_VALUE >> LineRows.FLAG_BITS;

  /** Rows in program order. A thread uses the same ones for unit after unit, to spare the heap. */
  private static final ThreadLocal<LineRows> SCRATCH =
      ThreadLocal.withInitial(() -> new LineRows(1024));

  private final Unit unit;
  private final LineHeader header;
  private final Window in;
  private final int opcodeBase;

  private LineRows rows = SCRATCH.get();
  private int rowCount;
  private int sequenceStart;
  private final LongList startAddresses = new LongList();
  private final LongList endAddresses = new LongList();
  private final IntList firstRows = new IntList();

  private long address;
  private int file;
  private int line;
  private char column;
  private int discriminator;
  private int flags;

  private LineProgram(Unit unit, LineHeader header) {
    this.unit = unit;
    this.header = header;
    this.in = new Window(header.section(), header.program(), header.end(), Window.SCAN);
    this.opcodeBase = header.operandCounts().length;
    reset();
  }

  static LineTable read(Unit unit) {
    try {
      LineHeader header = LineHeader.read(unit);
      if (header != null) {
        return new LineProgram(unit, header).run();
      }
    } catch (InputException e) {
      unit.context().skipped(e, "the unit's lines are");
    }
    return new LineTable(unit, new LineRows(0), new int[0], new long[0]);
  }

  private LineTable run() {
    try {
      while (!in.atEnd()) {
        runToNextRow();
      }
      if (rowCount > sequenceStart) {
        throw in.error("a sequence of lines has no end");
      }
    } catch (InputException e) {
      unit.context().skipped(e, "the rest of the unit's lines are");
    }
    return sorted();
  }

  private void runToNextRow() {
    while (true) {
      int opcode = in.u8();
      if (opcode >= opcodeBase) {
        int adjusted = opcode - opcodeBase;
        int instructions = adjusted / header.lineRange();
        advance(instructions);
        line += header.lineBase() + adjusted - instructions * header.lineRange();
        break;
      } else if (opcode == COPY) {
        break;
      }
      standard(opcode);
      if (opcode == EXTENDED && in.atEnd()) {
        return;
      }
    }
    addRow();
  }

  private void standard(int opcode) {
    switch (opcode) {
      case EXTENDED -> extended();
      case ADVANCE_PC -> advance(in.uleb());
      case ADVANCE_LINE -> line += (int) in.sleb();
      case SET_FILE -> file = (int) upTo(MAX_FILE, in.uleb());
      case SET_COLUMN -> column = (char) upTo(Character.MAX_VALUE, in.uleb());
      case NEGATE_STMT -> flags ^= LineRows.STATEMENT;
      case CONST_ADD_PC -> advance((255 - opcodeBase) / header.lineRange());
      case FIXED_ADVANCE_PC -> address += in.u16();
      default -> skipOperands(opcode);
    }
  }

  private void skipOperands(int opcode) {
    for (int i = 0; i < header.operandCounts()[opcode]; i++) {
      in.uleb();
    }
  }

  private void extended() {
    long length = in.uleb();
    long start = in.offset();
    switch (length == 0 ? 0 : in.u8()) {
      case END_SEQUENCE -> {
        endSequence(address);
        reset();
      }
      case SET_ADDRESS -> address = in.u64();
      case SET_DISCRIMINATOR -> discriminator = (int) in.uleb();
      default -> {}
    }
    in.skip(length - (in.offset() - start));
  }

  private static long upTo(long limit, long value) {
    return value >= 0 && value <= limit ? value : 0;
  }

  private void advance(long instructions) {
    address += instructions * header.instructionLength();
  }

  private void reset() {
    address = 0;
    file = 1;
    line = 1;
    column = 0;
    discriminator = 0;
    flags = header.startsAsStatement() ? LineRows.STATEMENT : 0;
  }

  private void addRow() {
    if (rowCount > sequenceStart && address < rows.addresses[rowCount - 1]) {
      endSequence(address);
    }
    if (rowCount == rows.capacity()) {
      grow();
    }
    int row = rowCount++;
    rows.addresses[row] = address;
    rows.filesAndFlags[row] = file << LineRows.FLAG_BITS | flags;
    rows.lines[row] = Math.max(line, 0);
    rows.columns[row] = column;
    rows.discriminators[row] = discriminator;
    discriminator = 0;
  }

  private void grow() {
    LineRows larger = new LineRows(2 * rowCount);
    rows.copy(0, larger, 0, rowCount);
    rows = larger;
    SCRATCH.set(larger);
  }

  private void endSequence(long end) {
    if (rowCount == sequenceStart) {
      return;
    }
    long start = rows.addresses[sequenceStart];
    long last = Math.max(end, rows.addresses[rowCount - 1]);
    if (last > start && unit.context().isLive(start)) {
      rows.filesAndFlags[rowCount - 1] |= LineRows.ENDS_SEQUENCE;
      startAddresses.add(start);
      endAddresses.add(last);
      firstRows.add(sequenceStart);
      sequenceStart = rowCount;
    } else {
      rowCount = sequenceStart;
    }
  }

  /** Of sequences that overlap, as those of folded functions do, the first is kept. */
  private LineTable sorted() {
    firstRows.add(sequenceStart);
    IntList kept = new IntList();
    int size = 0;
    for (int sequence : Sorted.order(startAddresses.toArray())) {
      if (kept.isEmpty() || startAddresses.get(sequence) >= endAddresses.get(kept.last())) {
        kept.add(sequence);
        size += firstRows.get(sequence + 1) - firstRows.get(sequence);
      }
    }
    LineRows table = new LineRows(size);
    int[] starts = new int[kept.size()];
    long[] ends = new long[kept.size()];
    int row = 0;
    for (int i = 0; i < kept.size(); i++) {
      int sequence = kept.get(i);
      int count = firstRows.get(sequence + 1) - firstRows.get(sequence);
      rows.copy(firstRows.get(sequence), table, row, count);
      starts[i] = row;
      ends[i] = endAddresses.get(sequence);
      row += count;
    }
    return new LineTable(unit, table, starts, ends);
  }
}
