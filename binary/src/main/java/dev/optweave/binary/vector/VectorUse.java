package dev.optweave.binary.vector;

import dev.optweave.binary.Binary;
import dev.optweave.binary.RowDecoder;
import dev.optweave.binary.induction.Evolution;
import dev.optweave.binary.induction.Stride;
import dev.optweave.binary.isa.InstructionSet;
import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Terms;
import dev.optweave.binary.isa.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * A tally of what a loop's instructions do with vectors. A vector register proves nothing: scalar
 * code does its arithmetic in one, and copies, negates and selects with packed instructions.
 */
public final class VectorUse {
  private final Binary binary;
  private final RowDecoder decoder;
  private int instructions;
  private int packedArithmetic;
  private int packedAccesses;
  private int packedStores;
  private int scalarArithmetic;
  private int scalarAccesses;
  private int scalarCalls;
  private int bits;

  public VectorUse(Binary binary, RowDecoder decoder) {
    this.binary = binary;
    this.decoder = decoder;
  }

  public void add(int row) {
    Operation operation = decoder.at(row).operation();
    instructions += operation.category() == Operation.Category.NOP ? 0 : 1;
    switch (operation.category()) {
      case ARITHMETIC, MULTIPLY_ADD, DIVIDE, COMPARE, CONVERT, GATHER -> {
        if (operation.packed()) {
          packedArithmetic++;
          widen(operation);
        } else if (operation.floatingPoint()) {
          scalarArithmetic++;
        }
      }
      case CALL -> {
        if (isVectorRoutine(binary.code().calleeSymbol(row))) {
          packedArithmetic++;
        } else {
          scalarCalls++;
        }
      }
      case MOVE, LOGIC, SHUFFLE, PREFETCH, BRANCH, NOP, OTHER -> {}
    }
    Operation.Access access = operation.memory();
    if (access != null && canAdvance(access.address(), binary.isa())) {
      if (isWide(operation, access)) {
        packedAccesses++;
        packedStores += access.writes() ? 1 : 0;
        widen(operation);
      } else if (operation.category() != Operation.Category.PREFETCH) {
        scalarAccesses++;
      }
    }
  }

  /** Whether a loop of these instructions in so many blocks is vectorized. */
  public boolean isVectorized(int blocks, Supplier<Evolution> evolution) {
    return isMostlyPacked(blocks) && !followsPointers(evolution.get());
  }

  /** Two fields of a list's node can be moved as one vector, but not those of two nodes. */
  private boolean followsPointers(Evolution evolution) {
    boolean follows = false;
    boolean advances = false;
    for (Evolution.Reference it : evolution.references()) {
      if (isWide(it.operation(), it.access())
          && it.operation().category() != Operation.Category.GATHER) {
        Stride stride = evolution.stride(it.address());
        follows |= stride.kind() == Stride.Kind.INDIRECT;
        advances |= stride.advances();
      }
    }
    return follows && (packedArithmetic == 0 || !advances);
  }

  private boolean isMostlyPacked(int blocks) {
    int packed = packedArithmetic + packedAccesses;
    if (packedArithmetic == 0) {
      // A copy or a fill, unless scalar work moves a small struct or two fields along the way.
      return packedAccesses > scalarAccesses
          && scalarArithmetic + scalarCalls == 0
          && (blocks == 1 || packed * 5 >= instructions);
    } else if (packedAccesses == 0 && scalarArithmetic >= packedArithmetic) {
      return false; // Some scalar conversions and roundings use a packed instruction or two.
    }
    // Amid branches and calls, a few packed instructions are neighbouring statements done at once.
    return scalarCalls > 0
        ? packed * 4 >= instructions
        : blocks == 1 || packed * 16 >= instructions;
  }

  public boolean storesVectors() {
    return packedStores > 0;
  }

  /** The widest vector, or {@link Operation#SCALABLE}. */
  public int bits() {
    return bits;
  }

  private void widen(Operation operation) {
    boolean scalable = bits == Operation.SCALABLE || operation.bits() == Operation.SCALABLE;
    bits = scalable ? Operation.SCALABLE : Math.max(bits, operation.bits());
  }

  /** A shuffle with a narrow operand, such as a broadcast, loads one element. */
  private static boolean isWide(Operation operation, Operation.Access access) {
    return operation.packed()
        && (operation.category() != Operation.Category.SHUFFLE || access.bytes() >= 16);
  }

  /** Constants and spills have addresses that stay the same in every iteration. */
  private static boolean canAdvance(Value address, InstructionSet isa) {
    List<Value> terms = new ArrayList<>(2);
    long offset = Terms.split(address, terms);
    if (terms.size() == 1 && terms.getFirst() instanceof Value.Register(int base)) {
      // The frame pointer is a register like any other in most optimized code.
      return base != isa.stackPointer() && !(base == isa.framePointer() && offset < 0);
    }
    return !terms.isEmpty();
  }

  /** The vector function ABI's names, and those of Intel's and AMD's vector libraries. */
  private static boolean isVectorRoutine(String symbol) {
    return symbol.startsWith("_ZGV") || symbol.startsWith("__svml_") || symbol.startsWith("amd_vr");
  }
}
