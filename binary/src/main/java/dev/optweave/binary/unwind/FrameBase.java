package dev.optweave.binary.unwind;

/** The canonical frame address as the value of a register, by DWARF number, plus an offset. */
public record FrameBase(int register, long offset) {}
