package dev.optweave.binary.flow;

import dev.optweave.binary.isa.Flow;
import dev.optweave.core.Interned;
import dev.optweave.core.Sorted;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * All instructions of a module in address order, as columns. An instruction is known by its row.
 */
public final class Instructions {
  static final int NO_TARGET = -1;
  private static final Flow[] FLOWS = Flow.values();

  final long[] addresses;
  final byte[] lengths;
  final byte[] flows;

  /** A row, {@link #NO_TARGET}, or below that a name of another module, as coded by imported(). */
  final int[] targets;

  private final Interned<String> imports = new Interned<>();

  Instructions(int size) {
    addresses = new long[size];
    lengths = new byte[size];
    flows = new byte[size];
    targets = new int[size];
  }

  public int size() {
    return addresses.length;
  }

  public long address(int row) {
    return addresses[row];
  }

  public long end(int row) {
    return addresses[row] + lengths[row];
  }

  public int length(int row) {
    return lengths[row];
  }

  public Flow flow(int row) {
    return FLOWS[flows[row]];
  }

  public boolean isCall(int row) {
    return flow(row) == Flow.CALL || flow(row) == Flow.INDIRECT_CALL;
  }

  /** The row that a jump or call leads to, also through the global offset table, or -1. */
  public int targetRow(int row) {
    return Math.max(targets[row], NO_TARGET);
  }

  /** The symbol of another module that a jump or call leads to, if it does. */
  public @Nullable String targetImport(int row) {
    return targets[row] < NO_TARGET ? imports.get(importOf(targets[row])) : null;
  }

  /** The row of the instruction that covers an address, or -1. */
  public int rowAt(long address) {
    int row = Sorted.floor(addresses, address);
    return row >= 0 && address < end(row) ? row : -1;
  }

  /** The first row at or after an address, or the number of rows. */
  public int firstRowFrom(long address) {
    return firstRowFrom(address, 0, size());
  }

  /** The same among the rows from one up to another, which is given if there is none. */
  public int firstRowFrom(long address, int firstRow, int endRow) {
    int row = Arrays.binarySearch(addresses, firstRow, endRow, address);
    return row >= 0 ? row : -row - 1;
  }

  int imported(String symbol) {
    return NO_TARGET - 1 - imports.intern(symbol);
  }

  Interned<String> imports() {
    return imports;
  }

  static int importOf(int target) {
    return NO_TARGET - 1 - target;
  }
}
