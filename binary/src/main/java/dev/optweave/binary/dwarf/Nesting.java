package dev.optweave.binary.dwarf;

import dev.optweave.core.InputException;
import dev.optweave.core.IntList;
import dev.optweave.core.Sorted;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Finds the parent of an entry, which DWARF doesn't record. Only the entries on the way down to one
 * that was asked for have their children listed.
 */
final class Nesting {
  private static final int MAX_DEPTH = 256;

  private final Unit unit;
  private final Map<Integer, int[]> branchesByParent = new ConcurrentHashMap<>();

  Nesting(Unit unit) {
    this.unit = unit;
  }

  /** The id of an entry's parent, or {@link Die#NONE} if that is the unit's root. */
  long parent(Die die) {
    long unitOffset = unit.header().offset();
    int target = (int) (die.offset() - unitOffset);
    int root = (int) (unit.header().firstEntry() - unitOffset);
    int parent = root;
    for (int depth = 0; depth < MAX_DEPTH; depth++) {
      int[] branches = branchesByParent.computeIfAbsent(parent, this::listBranches);
      int bound = Sorted.floor(branches, target);
      if (bound < 0 || bound % 2 == 1 || branches[bound] == target) {
        return parent == root ? Die.NONE : unit.section().id(unitOffset + parent);
      }
      parent = branches[bound];
    }
    throw die.error("entries are nested more than " + MAX_DEPTH + " deep");
  }

  /** The start and end of each child that has children itself, counted from the unit. */
  private int[] listBranches(int parent) {
    long unitOffset = unit.header().offset();
    Die die = new Die(unit, unitOffset + parent, Window.SCAN);
    IntList branches = new IntList();
    try {
      if (die.next() && die.hasChildren()) {
        die.skip();
        while (die.next()) {
          addChild(die, branches);
        }
      }
    } catch (InputException e) {
      unit.context().skipped(e, "the namespaces and classes after it are");
    }
    return branches.toArray();
  }

  private void addChild(Die die, IntList branches) {
    long start = die.offset();
    boolean isBranch = die.hasChildren();
    die.skipTree();
    if (isBranch) {
      branches.add((int) (start - unit.header().offset()));
      branches.add((int) (die.position() - unit.header().offset()));
    }
  }
}
