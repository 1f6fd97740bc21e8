package dev.optweave.binary.isa;

import org.jspecify.annotations.Nullable;

/**
 * Decodes one instruction at a time; all other methods describe the one decoded last. The first
 * five run for every instruction of a binary and allocate nothing.
 */
public interface Decoder {
  long NO_ADDRESS = -1;

  /** General registers have numbers below this. */
  int GENERAL_REGISTERS = 32;

  /** Decodes the instruction at an address in the code. Bad bytes give {@link Flow#INVALID}. */
  void decode(long address);

  /** The size in bytes, at least 1. */
  int length();

  Flow flow();

  /** Where a direct jump or call goes, else {@link #NO_ADDRESS}. */
  long target();

  /**
   * The fixed address that a memory operand or address computation names by itself (pc-relative, or
   * absolute with at most an index register), else {@link #NO_ADDRESS}. The page that adrp computes
   * is only a part of an address: {@link #definition} gives it.
   */
  long dataAddress();

  Operation operation();

  /**
   * What the instruction leaves in a general register, in terms of the state before it, or null if
   * it leaves the register alone. A call clobbers what the calling convention lets it.
   */
  @Nullable Value definition(int register);

  /** Where an indirect jump or call goes. */
  Value destination();

  /** The store of a whole general register to memory at a base register plus an offset, if any. */
  @Nullable Value stored(int base, long offset);

  /**
   * The comparison with a constant that sets the flags, if this instruction is one, in terms of the
   * state before it. A subtraction counts. The constant is unsigned, at the operand's width.
   */
  @Nullable Comparison comparison();

  /**
   * What a comparison, addition or subtraction sets the flags by, or what cbz and cbnz test: a
   * condition then says how this stands to zero. Null for all other instructions.
   */
  @Nullable Value difference();

  /** Whether the result depends on the flags, as that of a conditional move does. */
  boolean readsFlags();

  /** Whether the instruction changes the flags that a conditional jump tests. */
  boolean setsFlags();

  /** When a conditional jump is taken. */
  Condition condition();

  /** A register or a load, compared with a constant. */
  record Comparison(Value left, long right) {}

  /** Above and below are unsigned, greater and less signed. */
  enum Condition {
    EQUAL,
    NOT_EQUAL,
    ABOVE,
    BELOW_OR_EQUAL,
    ABOVE_OR_EQUAL,
    BELOW,
    GREATER,
    LESS_OR_EQUAL,
    GREATER_OR_EQUAL,
    LESS,
    OTHER;

    public Condition negated() {
      return this == OTHER ? OTHER : values()[ordinal() ^ 1]; // Opposites stand in pairs.
    }
  }
}
