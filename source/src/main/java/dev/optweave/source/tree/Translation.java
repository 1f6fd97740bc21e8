package dev.optweave.source.tree;

import static dev.optweave.source.tree.Forest.NONE;

import dev.optweave.core.IntList;
import dev.optweave.source.tree.Forest.Shape;
import dev.optweave.source.tree.Forest.Symbol;
import java.util.function.IntUnaryOperator;

/** Copies shapes from one forest to another as they are asked for, with all that they name. */
final class Translation {
  private static final int[] SYMBOL_COLUMNS = {Symbol.SCOPE, Symbol.TEMPLATE, Symbol.OVERRIDES};

  final Forest from;
  private final Forest to;
  private final IntUnaryOperator files;

  // Each holds the new number plus one, or 0 if it isn't copied yet.
  private final int[] strings;
  private final int[] symbols;
  private final int[] shapes;

  private final int[] shape = new int[Shape.WIDTH];
  private final int[] symbol = new int[Symbol.WIDTH];
  private final IntList waiting = new IntList();

  Translation(Forest from, Forest to, IntUnaryOperator files) {
    this.from = from;
    this.to = to;
    this.files = files;
    strings = new int[from.strings().size()];
    symbols = new int[from.symbols().size()];
    shapes = new int[from.shapes().size()];
  }

  int shape(int old) {
    if (shapes[old] == 0) {
      Rows rows = from.shapes();
      shape[Shape.HEAD] = rows.get(old, Shape.HEAD);
      shape[Shape.TRAITS] = rows.get(old, Shape.TRAITS);
      shape[Shape.FILE] = files.applyAsInt(rows.get(old, Shape.FILE));
      shape[Shape.TYPE] = string(rows.get(old, Shape.TYPE));
      shape[Shape.SYMBOL] = symbol(rows.get(old, Shape.SYMBOL));
      shape[Shape.TEXT] = string(rows.get(old, Shape.TEXT));
      shapes[old] = to.shapes().intern(shape) + 1;
    }
    return shapes[old] - 1;
  }

  private int symbol(int old) {
    if (isPending(old)) {
      waiting.add(old);
    }
    while (!waiting.isEmpty()) {
      int next = waiting.last();
      for (int column : SYMBOL_COLUMNS) {
        if (isPending(from.symbols().get(next, column))) {
          waiting.add(from.symbols().get(next, column));
        }
      }
      if (waiting.last() == next) {
        copySymbol(waiting.removeLast());
      }
    }
    return old == NONE ? NONE : symbols[old] - 1;
  }

  private boolean isPending(int old) {
    return old != NONE && symbols[old] == 0;
  }

  private void copySymbol(int old) {
    Rows rows = from.symbols();
    int file = rows.get(old, Symbol.FILE);
    symbol[Symbol.HEAD] = rows.get(old, Symbol.HEAD);
    symbol[Symbol.NAME] = string(rows.get(old, Symbol.NAME));
    symbol[Symbol.USR] = string(rows.get(old, Symbol.USR));
    symbol[Symbol.FILE] = file == NONE ? NONE : files.applyAsInt(file);
    symbol[Symbol.OFFSET] = rows.get(old, Symbol.OFFSET);
    for (int column : SYMBOL_COLUMNS) {
      int other = rows.get(old, column);
      symbol[column] = other == NONE ? NONE : symbols[other] - 1;
    }
    symbols[old] = to.symbols().intern(symbol) + 1;
  }

  private int string(int old) {
    if (strings[old] == 0) {
      strings[old] = to.strings().intern(from.strings(), old) + 1;
    }
    return strings[old] - 1;
  }
}
