package dev.optweave.binary.induction;

import java.util.HashMap;
import java.util.Map;

/** A constant plus multiples of atoms. */
public record Linear(long constant, Map<Atom, Long> terms) {
  static Linear of(long constant) {
    return new Linear(constant, Map.of());
  }

  static Linear of(Atom atom) {
    return new Linear(0, Map.of(atom, 1L));
  }

  public boolean isConstant() {
    return terms.isEmpty();
  }

  /** This plus a multiple of another. */
  Linear plus(Linear other, long factor) {
    Map<Atom, Long> sum = terms;
    if (!other.isConstant()) {
      sum = new HashMap<>(terms);
      for (Map.Entry<Atom, Long> term : other.terms.entrySet()) {
        sum.merge(term.getKey(), term.getValue() * factor, (a, b) -> a + b == 0 ? null : a + b);
      }
    }
    return new Linear(constant + other.constant * factor, sum);
  }

  int depth() {
    int depth = 0;
    for (Atom atom : terms.keySet()) {
      depth = Math.max(depth, atom instanceof Atom.Memory memory ? memory.depth() : 0);
    }
    return depth;
  }
}
