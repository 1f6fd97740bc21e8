package dev.optweave.binary.isa;

/** Where control goes after an instruction. */
public enum Flow {
  NEXT,
  /** Goes on to the next instruction and does nothing else, as padding does. */
  NOP,
  JUMP,
  CONDITIONAL_JUMP,
  INDIRECT_JUMP,
  CALL,
  INDIRECT_CALL,
  RETURN,
  /** Stops the program: ud2, int3, hlt, brk, udf. */
  TRAP,
  /** Bytes that are no known instruction. */
  INVALID
}
