package dev.optweave.binary.flow;

import dev.optweave.binary.isa.Decoder;
import dev.optweave.binary.isa.InstructionSet;
import dev.optweave.binary.isa.Terms;
import dev.optweave.binary.isa.Value;
import dev.optweave.core.IntList;
import dev.optweave.core.graph.Graph;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Finds the instructions of one function that give a register or a stack slot its value. */
public final class Definitions {
  /** A value in terms of the state before a row. */
  public record Definition(Value value, int row) {}

  private record Place(int register, @Nullable Long offset) {}

  private record BlockPlace(int block, Place place) {}

  private static final int DEPTH = 6;

  /** Bounds the work for one jump, however the code is tangled. */
  private static final int STEPS = 200_000;

  private final InstructionSet isa;
  private final Blocks blocks;
  private final Graph predecessors;
  private final IntFunction<Decoder> decoded;
  private final Map<BlockPlace, Optional<Definition>> lastInBlock = new HashMap<>();
  private int stepsLeft;

  public Definitions(
      Blocks blocks, Graph predecessors, IntFunction<Decoder> decoded, InstructionSet isa) {
    this.isa = isa;
    this.blocks = blocks;
    this.predecessors = predecessors;
    this.decoded = decoded;
  }

  /** Call this before each search. */
  public void renewBudget() {
    stepsLeft = STEPS;
  }

  /** What a register, or a load from the stack, may hold before a row. */
  public List<Definition> of(Value value, int row) {
    Place place = place(value);
    List<Definition> found = new ArrayList<>();
    if (place == null || stepsLeft-- <= 0) {
      return found;
    }
    int start = blocks.blockOf(row);
    Optional<Definition> near = last(place, blocks.firstRow(start), row);
    if (near.isPresent()) {
      return List.of(near.get());
    }
    BitSet seen = new BitSet();
    IntList pending = new IntList();
    pending.add(start);
    while (!pending.isEmpty() && stepsLeft-- > 0) {
      int block = pending.removeLast();
      if (block == 0 && row != blocks.firstRow(0)) {
        found.add(new Definition(value, blocks.firstRow(0))); // As the caller passed it.
      }
      for (int edge = predecessors.firstEdge(block); edge < predecessors.endEdge(block); edge++) {
        int before = predecessors.target(edge);
        if (!seen.get(before)) {
          seen.set(before);
          lastInBlock
              .computeIfAbsent(
                  new BlockPlace(before, place),
                  _ -> last(place, blocks.firstRow(before), blocks.endRow(before)))
              .ifPresentOrElse(found::add, () -> pending.add(before));
        }
      }
    }
    return found;
  }

  /**
   * The constant that a value has on some path. Paths that give none are passed over, since some
   * can't be taken; the caller checks that the constant makes sense.
   */
  OptionalLong constant(Value value, int row) {
    return constant(value, row, DEPTH);
  }

  private OptionalLong constant(Value value, int row, int depth) {
    if (value instanceof Value.Constant(long number)) {
      return OptionalLong.of(number);
    } else if (value instanceof Value.Sum(Value left, Value right)) {
      OptionalLong a = constant(left, row, depth);
      OptionalLong b = a.isEmpty() ? a : constant(right, row, depth);
      return b.isEmpty() ? b : OptionalLong.of(a.getAsLong() + b.getAsLong());
    }
    for (Definition definition : depth > 0 ? of(value, row) : List.<Definition>of()) {
      OptionalLong found = constant(definition.value, definition.row, depth - 1);
      if (found.isPresent()) {
        return found;
      }
    }
    return OptionalLong.empty();
  }

  private Optional<Definition> last(Place place, int firstRow, int endRow) {
    for (int row = endRow - 1; row >= firstRow; row--) {
      stepsLeft--;
      Decoder decoder = decoded.apply(row);
      Value value =
          place.offset == null
              ? decoder.definition(place.register)
              : decoder.stored(place.register, place.offset);
      if (value != null) {
        return Optional.of(new Definition(value, row));
      }
    }
    return Optional.empty();
  }

  private @Nullable Place place(Value value) {
    if (value instanceof Value.Register(int register)) {
      return new Place(register, null);
    } else if (value instanceof Value.Load load && load.bytes() == Long.BYTES) {
      List<Value> terms = new ArrayList<>();
      long offset = Terms.split(load.address(), terms);
      if (terms.size() == 1
          && terms.getFirst() instanceof Value.Register(int base)
          && (base == isa.stackPointer() || base == isa.framePointer())) {
        return new Place(base, offset);
      }
    }
    return null;
  }
}
