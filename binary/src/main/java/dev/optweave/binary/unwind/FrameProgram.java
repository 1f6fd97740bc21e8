package dev.optweave.binary.unwind;

import dev.optweave.binary.unwind.Saved.Where;
import dev.optweave.core.Cursor;
import dev.optweave.core.LongList;
import dev.optweave.core.Sorted;
import dev.optweave.core.ThreadState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs an entry's call frame instructions (DWARF 5, 6.4.2). */
final class FrameProgram {
  /** The row from each address on. */
  static final class Rows {
    private final long[] addresses;
    private final List<FrameRow> rows;

    private Rows(long[] addresses, List<FrameRow> rows) {
      this.addresses = addresses;
      this.rows = rows;
    }

    @Nullable FrameRow rowAt(long address) {
      int i = Sorted.floor(addresses, address);
      return i < 0 ? null : rows.get(i);
    }

    @Nullable FrameBase at(long address) {
      return rowAt(address) instanceof FrameRow row && row.base().register() >= 0
          ? row.base()
          : null;
    }
  }

  static final Rows UNKNOWN = new Rows(new long[0], List.of());

  private final FrameEntry entry;
  private final LongList addresses = new LongList();
  private final List<FrameRow> rows = new ArrayList<>();
  private final Deque<FrameRow> remembered = new ArrayDeque<>();
  private final @Nullable Saved[] initial = new Saved[ThreadState.REGISTERS];
  private long location;

  /** Its base has no register while it is an expression. */
  private FrameRow row = new FrameRow(new FrameBase(-1, 0), null, null);

  private FrameProgram(FrameEntry entry) {
    this.entry = entry;
    location = entry.start();
  }

  /** The rows of an entry, at least up to an address. */
  static Rows run(FrameEntry entry, long until) {
    FrameProgram program = new FrameProgram(entry);
    program.run(entry.common().instructions(), until);
    for (Saved rule = program.row.saved(); rule != null; rule = rule.earlier()) {
      if (program.initial[rule.register()] == null) {
        program.initial[rule.register()] = rule;
      }
    }
    program.run(entry.instructions(), until);
    program.moveTo(entry.end());
    return new Rows(program.addresses.toArray(), program.rows);
  }

  private void run(Cursor shared, long until) {
    Cursor in = shared.at(shared.offset());
    while (!in.atEnd() && location <= until) {
      step(in);
    }
  }

  private void step(Cursor in) {
    int opcode = in.u8();
    long factor = entry.common().dataAlignment();
    FrameBase base = row.base();
    switch (opcode < 0x40 ? opcode : opcode & 0xc0) {
      case 0x40 -> advance(opcode & 0x3f); // advance_loc
      case 0x02 -> advance(in.u8());
      case 0x03 -> advance(in.u16());
      case 0x04 -> advance(in.u32());
      case 0x01 -> moveTo(Pointers.address(in, entry.common().addressEncoding(), entry.base()));
      case 0x0a -> remembered.push(row);
      case 0x0b -> { // restore_state
        if (remembered.isEmpty()) {
          throw in.error("restores a state that was never remembered");
        }
        row = remembered.pop();
      }
      case 0x0c -> rebase(in.uleb(), in.uleb()); // def_cfa
      case 0x12 -> rebase(in.uleb(), in.sleb() * factor);
      case 0x0d -> rebase(in.uleb(), base.offset());
      case 0x0e -> rebase(base.register(), in.uleb());
      case 0x13 -> rebase(base.register(), in.sleb() * factor);
      case 0x0f ->
          row = new FrameRow(new FrameBase(-1, base.offset()), in.split(in.uleb()), row.saved());
      case 0x80 -> save(opcode & 0x3f, Where.AT_OFFSET, in.uleb() * factor, null); // offset
      case 0x05 -> save(in.uleb(), Where.AT_OFFSET, in.uleb() * factor, null);
      case 0x11 -> save(in.uleb(), Where.AT_OFFSET, in.sleb() * factor, null);
      case 0x2f -> save(in.uleb(), Where.AT_OFFSET, -in.uleb() * factor, null);
      case 0x14 -> save(in.uleb(), Where.IS_OFFSET, in.uleb() * factor, null);
      case 0x15 -> save(in.uleb(), Where.IS_OFFSET, in.sleb() * factor, null);
      case 0x07 -> save(in.uleb(), Where.LOST, 0, null);
      case 0x08 -> save(in.uleb(), Where.UNCHANGED, 0, null);
      case 0x09 -> save(in.uleb(), Where.IN_REGISTER, in.uleb(), null);
      case 0x10 -> save(in.uleb(), Where.AT_EXPRESSION, 0, in.split(in.uleb()));
      case 0x16 -> save(in.uleb(), Where.IS_EXPRESSION, 0, in.split(in.uleb()));
      case 0xc0 -> restore(opcode & 0x3f);
      case 0x06 -> restore(in.uleb());
      case 0x2e -> in.uleb(); // The size of the arguments, which only exceptions need.
      case 0x00, 0x2c, 0x2d -> {} // Padding, and whether the return address is signed.
      default -> throw in.error("unknown call frame instruction 0x" + Integer.toHexString(opcode));
    }
  }

  private void rebase(long register, long offset) {
    row = new FrameRow(new FrameBase((int) register, offset), null, row.saved());
  }

  /** Vector registers are left out: no address is kept in one. */
  private void save(long register, Where where, long operand, @Nullable Cursor expression) {
    if (isFollowed(register)) {
      Saved rule = new Saved((int) register, where, operand, expression, row.saved());
      row = new FrameRow(row.base(), row.baseExpression(), rule);
    }
  }

  private void restore(long register) {
    if (isFollowed(register) && initial[(int) register] instanceof Saved rule) {
      save(register, rule.where(), rule.operand(), rule.expression());
    } else {
      save(register, Where.UNCHANGED, 0, null);
    }
  }

  private static boolean isFollowed(long register) {
    return register >= 0 && register < ThreadState.REGISTERS;
  }

  private void advance(long units) {
    moveTo(location + units * entry.common().codeAlignment());
  }

  private void moveTo(long next) {
    if (next > location) {
      addresses.add(location);
      rows.add(row);
      location = next;
    }
  }
}
