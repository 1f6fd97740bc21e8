package dev.optweave.binary.isa;

/** How x86 instructions are written. AArch64 has only one way. */
public enum Syntax {
  ATT,
  INTEL
}
