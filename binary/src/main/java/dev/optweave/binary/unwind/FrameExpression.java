package dev.optweave.binary.unwind;

import dev.optweave.core.Cursor;
import dev.optweave.core.FormatException;
import dev.optweave.core.ThreadState;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NoSuchElementException;
import java.util.OptionalLong;

/** Evaluates the expressions of PLTs, signal frames and realigned stacks (DWARF 5, 2.5.1). */
final class FrameExpression {
  private static final int LITERAL = 0x30;
  private static final int BASE_REGISTER = 0x70;
  private static final int X86_PROGRAM_COUNTER = 16;

  private FrameExpression() {}

  /** Empty if it needs an operation, a register or memory that we don't have. */
  static OptionalLong evaluate(Cursor expression, ThreadState thread, OptionalLong initial) {
    Deque<Long> stack = new ArrayDeque<>();
    initial.ifPresent(stack::push);
    Cursor in = expression.at(expression.offset());
    try {
      while (!in.atEnd()) {
        stack.push(step(in, stack, thread));
      }
      return OptionalLong.of(stack.pop());
    } catch (FormatException | NoSuchElementException _) {
      return OptionalLong.empty();
    }
  }

  private static long step(Cursor in, Deque<Long> stack, ThreadState thread) {
    int opcode = in.u8();
    if (opcode >= LITERAL && opcode < LITERAL + 32) {
      return (long) opcode - LITERAL;
    } else if (opcode == BASE_REGISTER + X86_PROGRAM_COUNTER) {
      return thread.programCounter() + in.sleb();
    } else if (opcode < BASE_REGISTER + 32 && thread.knows(opcode - BASE_REGISTER)) {
      return thread.get(opcode - BASE_REGISTER) + in.sleb();
    }
    return switch (opcode) {
      case 0x06 -> load(in, stack.pop(), thread);
      case 0x08 -> in.u8();
      case 0x09 -> in.s8();
      case 0x0d -> in.s32();
      case 0x10 -> in.uleb();
      case 0x11 -> in.sleb();
      case 0x23 -> stack.pop() + in.uleb();
      default -> {
        long right = stack.pop();
        yield combine(in, opcode, stack.pop(), right);
      }
    };
  }

  private static long combine(Cursor in, int opcode, long left, long right) {
    return switch (opcode) {
      case 0x1a -> left & right;
      case 0x1c -> left - right;
      case 0x1e -> left * right;
      case 0x22 -> left + right;
      case 0x24 -> left << right;
      case 0x2a -> left >= right ? 1 : 0;
      default -> throw in.error("unknown operation");
    };
  }

  private static long load(Cursor in, long address, ThreadState thread) {
    if (!thread.holds(address)) {
      throw in.error("reads past the copy of the stack");
    }
    return thread.load(address);
  }
}
