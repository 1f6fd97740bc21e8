package dev.optweave.query.transformed;

import dev.optweave.compiler.transformed.Form;
import dev.optweave.core.IntList;
import dev.optweave.weave.transformed.Line;
import dev.optweave.weave.transformed.TransformedFunction;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** What all pages of a function have in common under one selection. */
record Outline(BitSet selected, Map<String, Integer> labels, TransformedFacts facts) {
  private static final int MOST_STOPS = 1000;

  /** The main row is in the block with most of the selection, vector statements counting twice. */
  static Outline of(TransformedFunction function, BitSet selected) {
    Map<String, Integer> labels = new HashMap<>();
    IntList stops = new IntList();
    int statements = 0;
    int placed = 0;
    int weight = 0;
    int heaviest = 0;
    Integer mainRow = null;
    for (int row = 0; row < function.lines().size(); row++) {
      Line line = function.lines().get(row);
      if (function.isOperation(row)) {
        statements++;
        placed += line.position().isKnown() ? 1 : 0;
      } else {
        labels.put(line.statement().text(), row);
        weight = 0;
      }
      if (selected.get(row)) {
        if (weight == 0) {
          stops.add(row);
        }
        weight += line.statement().isVector() ? 2 : 1;
        if (weight > heaviest) {
          heaviest = weight;
          mainRow = stops.last();
        }
      }
    }
    return new Outline(
        selected,
        labels,
        new TransformedFacts(
            compiler(function),
            function.form(),
            function.file().toString(),
            statements,
            placed,
            selected.cardinality(),
            mainRow,
            Arrays.stream(stops.toArray()).limit(MOST_STOPS).boxed().toList()));
  }

  private static String compiler(TransformedFunction function) {
    String producer = function.producer();
    if (function.form() == Form.GIMPLE) {
      return producer.startsWith("GNU Fortran") ? "gfortran" : "gcc";
    }
    return producer.contains("flang") ? "flang" : "clang";
  }
}
