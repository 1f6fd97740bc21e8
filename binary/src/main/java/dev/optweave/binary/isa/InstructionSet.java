package dev.optweave.binary.isa;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One architecture. Any thread may use it. */
public interface InstructionSet {
  /** A decoder of the code that starts at an address, for use by one thread. */
  Decoder decoder(MemorySegment code, long codeAddress);

  /** The text of the instructions at ascending addresses inside that code, one for each. */
  List<InstructionText> print(MemorySegment code, long codeAddress, long[] at, Syntax syntax);

  /** Why {@link #print} gives numbers for text here, and which package mends that; else null. */
  @Nullable String textProblem();

  /** What the instruction at an address inside that code does. */
  InstructionHelp help(MemorySegment code, long codeAddress, long address);

  /** The full name of a register in lower case, such as rax, xmm0, x19 or v3. */
  String registerName(int register);

  /** The number of a register by any of its names, in any letter case, or -1. */
  int registerNumber(String name);

  int stackPointer();

  int framePointer();
}
