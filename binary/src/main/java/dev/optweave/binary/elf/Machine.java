package dev.optweave.binary.elf;

/** The architectures whose code can be read. */
public enum Machine {
  X86_64,
  AARCH64
}
