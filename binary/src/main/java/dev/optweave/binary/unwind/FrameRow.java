package dev.optweave.binary.unwind;

import dev.optweave.core.Cursor;
import dev.optweave.core.ThreadState;
import dev.optweave.core.ThreadState.Step;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * How to find the caller from some range of instructions.
 *
 * @param baseExpression computes the frame's base where no register and offset do
 */
record FrameRow(FrameBase base, @Nullable Cursor baseExpression, @Nullable Saved saved) {
  /** The bits above these may hold a signature of AArch64's pointer authentication. */
  private static final long ADDRESS_BITS = (1L << 52) - 1;

  Step unwind(ThreadState thread, CommonEntry common, int stackPointer) {
    OptionalLong found =
        baseExpression != null
            ? FrameExpression.evaluate(baseExpression, thread, OptionalLong.empty())
            : register(thread, base.register());
    if (found.isEmpty() || !thread.knows(stackPointer)) {
      return Step.UNKNOWN;
    }
    long frame = found.getAsLong() + (baseExpression != null ? 0 : base.offset());
    // Every rule speaks of the registers as they are now, so none is changed until all are known.
    @Nullable OptionalLong[] values = new OptionalLong[ThreadState.REGISTERS];
    for (Saved rule = saved; rule != null; rule = rule.earlier()) {
      if (values[rule.register()] == null) {
        if (rule.register() == common.returnRegister() && rule.where() == Saved.Where.LOST) {
          return Step.OUTERMOST;
        }
        values[rule.register()] = value(rule, frame, thread);
      }
    }
    long top = thread.get(stackPointer);
    long here = thread.programCounter();
    thread.set(stackPointer, frame);
    for (int register = 0; register < values.length; register++) {
      if (values[register] instanceof OptionalLong value) {
        if (value.isPresent()) {
          thread.set(register, value.getAsLong());
        } else {
          thread.forget(register);
        }
      }
    }
    if (!thread.knows(common.returnRegister())) {
      return Step.UNKNOWN;
    }
    thread.jumpTo(thread.get(common.returnRegister()) & ADDRESS_BITS);
    if (thread.programCounter() == 0) {
      return Step.OUTERMOST;
    } else if (common.signalFrame()) {
      return Step.INTERRUPTED;
    }
    return frame > top || (frame == top && thread.programCounter() != here)
        ? Step.CALLER
        : Step.UNKNOWN;
  }

  private static OptionalLong value(Saved rule, long frame, ThreadState thread) {
    OptionalLong computed =
        rule.expression() instanceof Cursor expression
            ? FrameExpression.evaluate(expression, thread, OptionalLong.of(frame))
            : OptionalLong.of(frame + rule.operand());
    return switch (rule.where()) {
      case UNCHANGED -> register(thread, rule.register());
      case LOST -> OptionalLong.empty();
      case IN_REGISTER -> register(thread, (int) rule.operand());
      case IS_OFFSET, IS_EXPRESSION -> computed;
      case AT_OFFSET, AT_EXPRESSION ->
          computed.isEmpty() ? computed : load(rule, computed.getAsLong(), thread);
    };
  }

  /** Compilers leave a rule in force after the epilogue has popped its register back. */
  private static OptionalLong load(Saved rule, long address, ThreadState thread) {
    if (thread.holds(address)) {
      return OptionalLong.of(thread.load(address));
    }
    return thread.isAboveTop(address) ? register(thread, rule.register()) : OptionalLong.empty();
  }

  private static OptionalLong register(ThreadState thread, int register) {
    return thread.knows(register) ? OptionalLong.of(thread.get(register)) : OptionalLong.empty();
  }
}
