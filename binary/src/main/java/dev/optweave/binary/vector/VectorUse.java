package dev.optweave.binary.vector;

import dev.optweave.binary.Binary;
import dev.optweave.binary.RowDecoder;
import dev.optweave.binary.induction.Evolution;
import dev.optweave.binary.induction.Stream;
import dev.optweave.binary.induction.Stride;
import dev.optweave.binary.isa.InstructionSet;
import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Terms;
import dev.optweave.binary.isa.Value;
import dev.optweave.core.IntList;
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
  private final Supplier<Evolution> evolution;
  private final IntList packedRows = new IntList();
  private int instructions;
  private int packedArithmetic;
  private int packedLoads;
  private int packedStores;
  private int packedLogic;
  private int shuffles;
  private int scalarArithmetic;
  private int scalarAccesses;
  private int scalarCalls;
  private int bits;

  /** The evolution is asked for only where the instructions leave the answer open. */
  public VectorUse(Binary binary, RowDecoder decoder, Supplier<Evolution> evolution) {
    this.binary = binary;
    this.decoder = decoder;
    this.evolution = evolution;
  }

  public void add(int row) {
    Operation operation = decoder.at(row).operation();
    instructions++;
    switch (operation.category()) {
      case ARITHMETIC, MULTIPLY_ADD, DIVIDE, COMPARE, CONVERT, GATHER -> {
        if (operation.packed()) {
          packedArithmetic++;
          notePacked(row, operation);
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
      case SHUFFLE -> shuffles++;
      case LOGIC -> packedLogic += operation.packed() ? 1 : 0;
      case MOVE, PREFETCH, BRANCH, NOP, OTHER -> {}
    }
    Operation.Access access = operation.memory();
    if (access != null && canAdvance(access.address(), binary.isa())) {
      if (isWide(operation, access)) {
        packedStores += access.writes() ? 1 : 0;
        packedLoads += access.writes() ? 0 : 1;
        notePacked(row, operation);
      } else if (operation.category() != Operation.Category.PREFETCH) {
        scalarAccesses++;
      }
    }
  }

  /** Whether a loop of these instructions in so many blocks works on vectors. */
  public boolean isVectorized(int blocks) {
    return (packedArithmetic == 0 ? movesVectors(blocks) : computesOnVectors(blocks))
        && !followsPointers();
  }

  /** Whether it only loads vectors and stores them again, as the copy of a struct does too. */
  public boolean onlyCopies() {
    return packedArithmetic + packedLogic + shuffles == 0 && packedLoads > 0 && packedStores > 0;
  }

  public boolean storesVectors() {
    return packedStores > 0;
  }

  /** The most bytes by which vectors follow one another without gap or overlap in a trip, or 0. */
  public long contiguousBytes() {
    long most = 0;
    for (Stream stream : Stream.of(evolution.get(), _ -> true)) {
      long stride = Math.abs(stream.stride().amount());
      Evolution.Reference first = stream.references().getFirst();
      if (isWide(first.operation(), first.access())
          && stream.pattern() == Stream.Pattern.UNIT
          && stride >= first.access().bytes()) {
        most = Math.max(most, stride);
      }
    }
    return most;
  }

  /** The instructions that compute on vectors, or load or store them. */
  public IntList packedRows() {
    return packedRows;
  }

  /** The widest vector, or {@link Operation#SCALABLE}. */
  public int bits() {
    return bits;
  }

  private boolean movesVectors(int blocks) {
    int accesses = packedLoads + packedStores;
    if (accesses == 0 || scalarArithmetic > 0) {
      return false;
    } else if (accesses > scalarAccesses && scalarCalls == 0) {
      return blocks == 1 || accesses * 5 >= instructions;
    }
    // Where the processor can't, lanes are loaded, stored or passed to a function one at a time.
    return blocks == 1 && shuffles > 0 && scalarCalls != 1 && evolution.get().counterStep() != 0;
  }

  private boolean computesOnVectors(int blocks) {
    int packed = packedArithmetic + packedLoads + packedStores;
    if (packed == packedArithmetic && scalarArithmetic >= packedArithmetic) {
      return false; // Some scalar conversions and roundings use a packed instruction or two.
    }
    // Amid branches and calls, a few packed instructions are neighbouring statements done at once.
    return (scalarCalls > 0 && blocks > 1)
        ? packed * 4 >= instructions
        : (blocks == 1 && scalarCalls != 1) || packed * 16 >= instructions;
  }

  /** Two fields of a list's node can be moved as one vector, but not those of two nodes. */
  private boolean followsPointers() {
    boolean follows = false;
    boolean advances = false;
    for (Evolution.Reference it : evolution.get().references()) {
      if (isWide(it.operation(), it.access())
          && it.operation().category() != Operation.Category.GATHER) {
        Stride stride = evolution.get().stride(it.address());
        follows |= stride.kind() == Stride.Kind.INDIRECT;
        advances |= stride.advances();
      }
    }
    return follows && (packedArithmetic == 0 || !advances);
  }

  private void notePacked(int row, Operation operation) {
    packedRows.add(row);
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
