package dev.optweave.binary.unwind;

import dev.optweave.core.Cursor;
import dev.optweave.core.LongList;
import dev.optweave.core.Sorted;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs an entry's call frame instructions, following only the frame's base (DWARF 5, 6.4.2). */
final class FrameProgram {
  /** The frame's base from each address on. */
  static final class Rows {
    private final long[] addresses;
    private final List<FrameBase> bases;

    private Rows(long[] addresses, List<FrameBase> bases) {
      this.addresses = addresses;
      this.bases = bases;
    }

    @Nullable FrameBase at(long address) {
      int i = Sorted.floor(addresses, address);
      return i < 0 || bases.get(i).register() < 0 ? null : bases.get(i);
    }
  }

  static final Rows UNKNOWN = new Rows(new long[0], List.of());

  private final FrameEntry entry;
  private final LongList addresses = new LongList();
  private final List<FrameBase> bases = new ArrayList<>();
  private final Deque<FrameBase> remembered = new ArrayDeque<>();
  private long location;
  private FrameBase base = new FrameBase(-1, 0); // No register while it is an expression.

  private FrameProgram(FrameEntry entry) {
    this.entry = entry;
    location = entry.start();
  }

  /** The rows of an entry, at least up to an address. */
  static Rows run(FrameEntry entry, long until) {
    FrameProgram program = new FrameProgram(entry);
    for (Cursor shared : List.of(entry.common().instructions(), entry.instructions())) {
      Cursor in = shared.at(shared.offset());
      while (!in.atEnd() && program.location <= until) {
        program.step(in);
      }
    }
    program.moveTo(entry.end());
    return new Rows(program.addresses.toArray(), program.bases);
  }

  private void step(Cursor in) {
    int opcode = in.u8();
    long factor = entry.common().dataAlignment();
    switch (opcode < 0x40 ? opcode : opcode & 0xc0) {
      case 0x40 -> advance(opcode & 0x3f); // advance_loc
      case 0x02 -> advance(in.u8());
      case 0x03 -> advance(in.u16());
      case 0x04 -> advance(in.u32());
      case 0x01 -> moveTo(Pointers.address(in, entry.common().addressEncoding(), entry.base()));
      case 0x0a -> remembered.push(base);
      case 0x0b -> { // restore_state
        if (remembered.isEmpty()) {
          throw in.error("restores a state that was never remembered");
        }
        base = remembered.pop();
      }
      case 0x0c -> base = new FrameBase((int) in.uleb(), in.uleb()); // def_cfa
      case 0x12 -> base = new FrameBase((int) in.uleb(), in.sleb() * factor);
      case 0x0d -> base = new FrameBase((int) in.uleb(), base.offset());
      case 0x0e -> base = new FrameBase(base.register(), in.uleb());
      case 0x13 -> base = new FrameBase(base.register(), in.sleb() * factor);
      case 0x0f -> { // def_cfa_expression
        in.skip(in.uleb());
        base = new FrameBase(-1, base.offset());
      }
      // The rest say where other registers are saved; they differ only in their operands.
      case 0x00, 0xc0, 0x2c, 0x2d -> {}
      case 0x80, 0x06, 0x07, 0x08, 0x2e -> in.uleb();
      case 0x05, 0x09, 0x11, 0x14, 0x15, 0x2f -> {
        in.uleb();
        in.uleb();
      }
      case 0x10, 0x16 -> {
        in.uleb();
        in.skip(in.uleb());
      }
      default -> throw in.error("unknown call frame instruction 0x" + Integer.toHexString(opcode));
    }
  }

  private void advance(long units) {
    moveTo(location + units * entry.common().codeAlignment());
  }

  private void moveTo(long next) {
    if (next > location) {
      addresses.add(location);
      bases.add(base);
      location = next;
    }
  }
}
