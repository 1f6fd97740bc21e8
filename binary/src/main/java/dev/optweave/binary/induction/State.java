package dev.optweave.binary.induction;

import dev.optweave.binary.isa.Decoder;
import dev.optweave.binary.isa.InstructionSet;
import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Terms;
import dev.optweave.binary.isa.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The general registers and stack slots at one point, in terms of their values at the start. Memory
 * outside the stack is taken not to change, and no sum to overflow.
 */
final class State {
  private static final int MOST_TERMS = 8;
  private static final int MOST_LOADS = 3;

  private final InstructionSet isa;
  private final Map<Atom, Linear> changed;

  State(InstructionSet isa) {
    this(isa, Map.of());
  }

  private State(InstructionSet isa, Map<Atom, Linear> changed) {
    this.isa = isa;
    this.changed = new HashMap<>(changed);
  }

  State copy() {
    return new State(isa, changed);
  }

  Linear get(Atom place) {
    Linear value = changed.get(place);
    return value == null ? Linear.of(place) : value;
  }

  /** Keeps what this and another path agree on. */
  void join(State other, int row) {
    Set<Atom> places = new HashSet<>(changed.keySet());
    places.addAll(other.changed.keySet());
    for (Atom place : places) {
      if (!get(place).equals(other.get(place))) {
        changed.put(place, Linear.of(new Atom.Result(row, place.hashCode(), false)));
      }
    }
  }

  void execute(Decoder decoder, int row) {
    Map<Atom, Linear> writes = new HashMap<>(2);
    Operation operation = decoder.operation();
    // A move whose value is unknown comes from a vector register, as the indexes of a gather do.
    boolean isFromData =
        operation.category() == Operation.Category.SHUFFLE
            || operation.category() == Operation.Category.CONVERT
            || (operation.category() == Operation.Category.MOVE && !decoder.readsFlags());
    for (int register = 0; register < Decoder.GENERAL_REGISTERS; register++) {
      if (decoder.definition(register) instanceof Value value) {
        Atom unknown = new Atom.Result(row, register, isFromData);
        writes.put(new Atom.Start(register), evaluate(value, unknown));
      }
    }
    if (operation.memory() instanceof Operation.Access access && access.writes()) {
      List<Value> terms = new ArrayList<>();
      long offset = Terms.split(access.address(), terms);
      if (terms.size() == 1
          && terms.getFirst() instanceof Value.Register(int base)
          && isStack(base)) {
        // An update in place, such as addq $8,16(%rsp), stores the sum that it sets the flags by.
        Value value = access.reads() ? decoder.difference() : decoder.stored(base, offset);
        Atom unknown = new Atom.Result(row, -1, false);
        Linear address = evaluate(access.address(), unknown);
        writes.put(
            new Atom.Memory(address, address.depth() + 1),
            evaluate(value == null ? Value.UNKNOWN : value, unknown));
      }
    }
    changed.putAll(writes);
  }

  /** The value, or the given atom where it isn't linear. */
  Linear evaluate(Value value, Atom unknown) {
    Linear result =
        switch (value) {
          case Value.Unknown() -> Linear.of(unknown);
          case Value.Constant(long number) -> Linear.of(number);
          case Value.Register(int register) -> get(new Atom.Start(register));
          case Value.Sum(Value a, Value b) -> evaluate(a, unknown).plus(evaluate(b, unknown), 1);
          case Value.Scaled(Value a, long factor) ->
              Linear.of(0).plus(evaluate(a, unknown), factor);
          case Value.SignExtended(Value a, _) -> evaluate(a, unknown);
          case Value.Masked(Value a, long mask) -> masked(evaluate(a, unknown), mask, unknown);
          case Value.Load(Value at, _, _) -> {
            Linear address = evaluate(at, unknown);
            int depth = address.depth() + 1;
            yield depth > MOST_LOADS ? fromData(unknown) : get(new Atom.Memory(address, depth));
          }
        };
    return result.terms().size() > MOST_TERMS ? Linear.of(unknown) : result;
  }

  /** Replaces the atoms of a later evaluation's start by their values here. */
  Linear substitute(Linear later) {
    Linear sum = Linear.of(later.constant());
    for (Map.Entry<Atom, Long> term : later.terms().entrySet()) {
      sum = sum.plus(get(term.getKey()), term.getValue());
    }
    return sum;
  }

  private static Linear masked(Linear value, long mask, Atom unknown) {
    if (value.isConstant()) {
      return Linear.of(value.constant() & mask);
    }
    return mask == 0xffff_ffffL
        ? value
        : value.depth() > 0 ? fromData(unknown) : Linear.of(unknown);
  }

  private static Linear fromData(Atom unknown) {
    return Linear.of(
        unknown instanceof Atom.Result(int row, int register, _)
            ? new Atom.Result(row, register, true)
            : unknown);
  }

  private boolean isStack(int register) {
    return register == isa.stackPointer() || register == isa.framePointer();
  }
}
