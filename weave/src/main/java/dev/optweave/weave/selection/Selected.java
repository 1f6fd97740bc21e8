package dev.optweave.weave.selection;

import dev.optweave.binary.dwarf.Variable;
import dev.optweave.binary.flow.Body;
import dev.optweave.binary.flow.Function;
import dev.optweave.core.Lazy;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The instructions that a focus stands for. */
public final class Selected {
  /**
   * How to present a selection.
   *
   * @param position where to look in the source; unknown leaves it to the first instruction
   * @param lastLine if not 0, the lines from the position to this one are selected, code or not
   * @param row where to look in the code, or -1 for the first instruction
   */
  public record Caption(
      String label, Position position, int lastLine, int row, @Nullable Variable variable) {
    Caption(String label, Position position) {
      this(label, position, 0, -1, null);
    }
  }

  private final CodeModule module;
  private final BitSet rows;
  private final int size;
  private final Lazy<SelectedLines> lines = new Lazy<>(() -> new SelectedLines(this));
  private final @Nullable Caption caption;
  private final List<Function> functions = new ArrayList<>();

  Selected(CodeModule module, BitSet rows, @Nullable Caption caption) {
    this.module = module;
    this.rows = rows;
    size = rows.cardinality();
    this.caption = caption;
    BitSet touched = new BitSet();
    for (int row = rows.nextSetBit(0); row >= 0; ) {
      touched.set(module.code().functionOf(row).index());
      row = rows.nextSetBit(module.code().endOfPart(row));
    }
    touched.stream().mapToObj(module.functions()::get).forEach(functions::add);
  }

  public CodeModule module() {
    return module;
  }

  /** Null where the focus names nothing in this build, or where there is no focus. */
  public @Nullable Caption caption() {
    return caption;
  }

  public SelectedLines lines() {
    return lines.get();
  }

  /** Where to look in the code, or -1. Cold parts come first in a binary but matter least. */
  public int mainRow() {
    if (caption != null && caption.row >= 0) {
      return caption.row;
    }
    return functions.isEmpty() ? -1 : rows(functions.getFirst()).findFirst().orElse(-1);
  }

  /** The same selection with another main row. */
  public Selected lookedAt(int row) {
    return caption == null
        ? this
        : new Selected(
            module,
            rows,
            new Caption(caption.label, caption.position, caption.lastLine, row, caption.variable));
  }

  public boolean has(int row) {
    return rows.get(row);
  }

  public int size() {
    return size;
  }

  /** In ascending order. */
  public IntStream rows() {
    return rows.stream();
  }

  /** The selected rows from one up to another. */
  public IntStream rows(int first, int end) {
    return rows.get(first, end).stream().map(row -> row + first);
  }

  public IntStream rows(Function function) {
    Body body = function.body();
    IntStream all = rows(body.firstRow(0), body.endRow(0));
    for (int part = 1; part < body.parts(); part++) {
      all = IntStream.concat(all, rows(body.firstRow(part), body.endRow(part)));
    }
    return all;
  }

  /** The functions that hold selected instructions, in address order. */
  public List<Function> functions() {
    return functions;
  }

  /** The function so many after the one to look at first, wrapping around. There must be one. */
  public Function functionAfter(int steps) {
    int main = module.code().functionOf(mainRow()).index();
    int first = 0;
    while (first < functions.size() && functions.get(first).index() != main) {
      first++;
    }
    return functions.get(Math.floorMod((long) first + steps, functions.size()));
  }

  /** By scope of a function, how many of its instructions are selected, inlined ones included. */
  public int[] countByScope(Function function) {
    Attribution attribution = module.attribution(function);
    int[] counts = new int[attribution.size()];
    rows(function).forEach(row -> counts[attribution.scopeOf(row)]++);
    for (int scope = counts.length - 1; scope > 0; scope--) {
      counts[attribution.parent(scope)] += counts[scope];
    }
    return counts;
  }

  /** The innermost scope of a function that holds all of its selected instructions. */
  public int scopeAround(Function function) {
    int[] counts = countByScope(function);
    int scope = counts.length - 1;
    while (counts[scope] != counts[0]) {
      scope--;
    }
    return scope;
  }

  /** By loop of a function, how many of its instructions are selected, inner loops' included. */
  public int[] countByLoop(Function function) {
    int[] counts = new int[function.loops().size()];
    if (counts.length > 0) {
      rows(function)
          .map(function::loopOf)
          .filter(loop -> loop >= 0)
          .forEach(loop -> counts[loop]++);
    }
    for (int loop = counts.length - 1; loop > 0; loop--) {
      if (function.loops().parent(loop) >= 0) {
        counts[function.loops().parent(loop)] += counts[loop];
      }
    }
    return counts;
  }

  /** The first row of the next or the previous run of selected rows, wrapping around; else -1. */
  public int nextRun(int from, boolean backward) {
    if (backward) {
      int last = rows.previousSetBit(has(from) ? rows.previousClearBit(from) : from);
      last = last < 0 ? rows.length() - 1 : last;
      return last < 0 ? -1 : rows.previousClearBit(last) + 1;
    }
    int next = rows.nextSetBit(rows.nextClearBit(from));
    return next < 0 ? rows.nextSetBit(0) : next;
  }
}
