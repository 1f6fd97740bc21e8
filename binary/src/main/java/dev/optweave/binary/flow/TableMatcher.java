package dev.optweave.binary.flow;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.isa.Terms;
import dev.optweave.binary.isa.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Recognises a jump's destination as a constant plus a multiple of an entry of a table. */
final class TableMatcher {
  /** The jump goes to base + factor * entry. The row loads the entry with the index. */
  record Table(
      long address, int entryBytes, boolean signed, long factor, long base, Value index, int row) {

    Table read(boolean asSigned) {
      return new Table(address, entryBytes, asSigned, factor, base, index, row);
    }

    Table scaledAndMoved(long by, long offset) {
      return new Table(address, entryBytes, signed, factor * by, base * by + offset, index, row);
    }
  }

  private static final int DEPTH = 6;

  private final ElfFile elf;
  private final Definitions definitions;

  TableMatcher(ElfFile elf, Definitions definitions) {
    this.elf = elf;
    this.definitions = definitions;
  }

  /** One table for each path that has one: compilers merge the jumps of several switches. */
  List<Table> match(Value destination, int row) {
    definitions.renewBudget();
    return match(destination, row, DEPTH);
  }

  private List<Table> match(Value value, int row, int depth) {
    List<Table> tables = new ArrayList<>();
    switch (value) {
      case Value.SignExtended(Value inner, int bytes) -> {
        tables.addAll(match(inner, row, depth));
        tables.replaceAll(table -> table.entryBytes == bytes ? table.read(true) : table);
      }
      case Value.Masked(Value inner, _) -> tables.addAll(match(inner, row, depth));
      case Value.Scaled(Value inner, long factor) -> {
        tables.addAll(match(inner, row, depth));
        tables.replaceAll(table -> table.scaledAndMoved(factor, 0));
      }
      case Value.Sum(Value left, Value right) -> {
        addOffset(left, right, row, depth, tables);
        if (tables.isEmpty()) {
          addOffset(right, left, row, depth, tables);
        }
      }
      case Value.Load load when table(load, load.address(), row, 2) instanceof Table table ->
          tables.add(table);
      default -> {
        if (depth > 0) {
          for (Definitions.Definition definition : definitions.of(value, row)) {
            tables.addAll(match(definition.value(), definition.row(), depth - 1));
          }
        }
      }
    }
    return tables;
  }

  private void addOffset(Value entry, Value base, int row, int depth, List<Table> tables) {
    List<Table> found = match(entry, row, depth);
    if (!found.isEmpty()) {
      definitions
          .constant(base, row)
          .ifPresent(offset -> found.forEach(table -> tables.add(table.scaledAndMoved(1, offset))));
    }
  }

  /** Splits the address of a load into a table's address and an index. */
  private @Nullable Table table(Value.Load load, Value address, int row, int depth) {
    List<Value> terms = new ArrayList<>();
    long offset = Terms.split(address, terms);
    if (terms.size() == 2) {
      for (int i = 0; i < 2; i++) {
        OptionalLong base = definitions.constant(terms.get(i), row);
        if (base.isPresent() && isInFile(base.getAsLong() + offset)) {
          return table(load, base.getAsLong() + offset, terms.get(1 - i), row);
        }
      }
    } else if (terms.size() == 1 && terms.getFirst() instanceof Value.Scaled scaled) {
      return isInFile(offset) ? table(load, offset, scaled, row) : null;
    } else if (terms.size() == 1 && offset == 0 && depth > 0) { // The sum was made beforehand.
      List<Definitions.Definition> sums = definitions.of(terms.getFirst(), row);
      if (sums.size() == 1 && sums.getFirst().value() instanceof Value.Sum sum) {
        return table(load, sum, sums.getFirst().row(), depth - 1);
      }
    }
    return null;
  }

  private Table table(Value.Load load, long address, Value term, int row) {
    Definitions.Definition index = new Definitions.Definition(term, row);
    if (load.bytes() > 1 && term instanceof Value.Register) { // Scaled beforehand, as at -O0.
      index = definitions.of(term, row).stream().findFirst().orElse(index);
    }
    Value unscaled = index.value() instanceof Value.Scaled(Value inner, _) ? inner : index.value();
    return new Table(address, load.bytes(), load.signed(), 1, 0, unscaled, index.row());
  }

  private boolean isInFile(long address) {
    return elf.sectionAt(address) != null;
  }
}
