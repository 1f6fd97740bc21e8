package dev.optweave.core;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** A thread's registers, by DWARF number, and a copy of the top of its stack. */
public final class ThreadState {
  /** What came of an attempt to find the caller. */
  public enum Step {
    /** The program counter is now a return address. */
    CALLER,
    /** The program counter is now the instruction that a signal interrupted. */
    INTERRUPTED,
    OUTERMOST,
    UNKNOWN
  }

  public static final int REGISTERS = 33;

  private final long[] values = new long[REGISTERS];
  private final MemorySegment stack;
  private final long stackAddress;
  private long known;
  private long programCounter;

  public ThreadState(MemorySegment stack, long stackAddress) {
    this.stack = stack;
    this.stackAddress = stackAddress;
  }

  public long programCounter() {
    return programCounter;
  }

  public void jumpTo(long address) {
    programCounter = address;
  }

  public boolean knows(int register) {
    return register >= 0 && register < REGISTERS && (known >> register & 1) != 0;
  }

  public long get(int register) {
    return values[register];
  }

  public void set(int register, long value) {
    values[register] = value;
    known |= 1L << register;
  }

  public void forget(int register) {
    known &= ~(1L << register);
  }

  /** Whether the copy of the stack has the 8 bytes at an address. */
  public boolean holds(long address) {
    long offset = address - stackAddress;
    return offset >= 0 && offset <= stack.byteSize() - Long.BYTES;
  }

  /** Whether an address lies in the part of the stack that was free when it was copied. */
  public boolean isAboveTop(long address) {
    return address < stackAddress;
  }

  public long load(long address) {
    return stack.get(ValueLayout.JAVA_LONG_UNALIGNED, address - stackAddress);
  }
}
