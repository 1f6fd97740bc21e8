package dev.optweave.profile.perf;

import dev.optweave.core.Cursor;
import dev.optweave.core.ThreadState;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the registers and the stack that --call-graph dwarf puts in a sample. */
final class UserState {
  /** Where perf's registers go among DWARF's, and which of perf's are the two that we need. */
  private record Numbering(List<Integer> dwarf, int stackPointer, int programCounter) {}

  private static final Numbering X86_64 =
      new Numbering(
          List.of(
              0, 3, 2, 1, 4, 5, 6, 7, -1, -1, -1, -1, -1, -1, -1, -1, 8, 9, 10, 11, 12, 13, 14, 15),
          7,
          8);
  private static final Numbering AARCH64 =
      new Numbering(IntStream.range(0, 32).boxed().toList(), 31, 32);
  private static final int ABI_64 = 2;
  private static final int BRANCH_BYTES = 24;
  private static final int BRANCH_INDEX = 1 << 17;
  private static final int BRANCH_COUNTERS = 1 << 19;

  private UserState() {}

  /** Reads on from just past the call chain. Null if the sample has nothing to unwind. */
  static @Nullable ThreadState read(Attribute attribute, Cursor in) {
    if (!attribute.has(Attribute.REGS_USER) || !attribute.has(Attribute.STACK_USER)) {
      return null;
    }
    skipRawAndBranches(attribute, in);
    if (in.u64() != ABI_64) {
      return null;
    }
    long[] values = new long[Long.SIZE];
    long mask = attribute.userRegisters();
    for (long left = mask; left != 0; left &= left - 1) {
      values[Long.numberOfTrailingZeros(left)] = in.u64();
    }
    long size = in.u64();
    Cursor copy = in.split(size);
    MemorySegment stack = copy.bytes(size == 0 ? 0 : in.u64());
    // Only AArch64 has a register 31 that perf asks for.
    Numbering numbering = (mask >> AARCH64.stackPointer & 1) != 0 ? AARCH64 : X86_64;
    ThreadState thread = new ThreadState(stack, values[numbering.stackPointer]);
    thread.jumpTo(values[numbering.programCounter]);
    for (int i = 0; i < numbering.dwarf.size(); i++) {
      if ((mask >> i & 1) != 0 && numbering.dwarf.get(i) >= 0) {
        thread.set(numbering.dwarf.get(i), values[i]);
      }
    }
    return thread;
  }

  private static void skipRawAndBranches(Attribute attribute, Cursor in) {
    if (attribute.has(Attribute.RAW)) {
      in.skip(in.u32());
    }
    if (attribute.has(Attribute.BRANCH_STACK)) {
      long branches = in.u64();
      long kind = attribute.branchSampleType();
      in.skip((kind & BRANCH_INDEX) != 0 ? Long.BYTES : 0);
      in.skip(branches * (BRANCH_BYTES + ((kind & BRANCH_COUNTERS) != 0 ? Long.BYTES : 0)));
    }
  }
}
