package dev.optweave.binary.dwarf;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a value is. Registers have the numbers that the machine's DWARF ABI gives them. */
public sealed interface Location {
  record Register(int number) implements Location {}

  record Memory(int baseRegister, long offset) implements Location {}

  /** In memory, at an offset from the canonical frame address. */
  record Frame(long offset) implements Location {}

  record Static(long address) implements Location {}

  /** Nowhere, since the compiler knew the value. */
  record Constant(String text) implements Location {}

  /** Nowhere plain: a debugger would have to work out the value or its address. */
  record Computed() implements Location {}

  /** In several places, as a structure that was taken apart. */
  record Pieces(List<Piece> pieces) implements Location {}

  /** The next bytes of a value. The location is null where they were optimized out. */
  record Piece(@Nullable Location location, int bytes) {}
}
