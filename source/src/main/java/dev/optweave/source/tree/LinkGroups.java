package dev.optweave.source.tree;

import static dev.optweave.source.tree.SyntaxTree.NONE;

import dev.optweave.core.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Infers which units go into one program, erring towards "apart". Compile commands don't say, and a
 * name may mean different things in different programs.
 *
 * <p>A group is the units of one target, or one unit, with all the units that alone define what
 * they use. Units without a known target also form a group if nothing speaks against it.
 */
final class LinkGroups {
  private final SyntaxTree tree;
  private final int count;

  /** For each function and variable that only one unit of a program may define, those that do. */
  private final Map<Integer, BitSet> definers = new HashMap<>();

  private final BitSet mains = new BitSet();
  private final BitSet[] needs;
  private final BitSet[] rivals;
  private final List<BitSet> groups = new ArrayList<>();

  LinkGroups(SyntaxTree tree) {
    this.tree = tree;
    count = tree.units().size();
    needs = new BitSet[count];
    rivals = new BitSet[count];
    Arrays.setAll(needs, _ -> new BitSet());
    Arrays.setAll(rivals, _ -> new BitSet());
    tree.roots().filter(root -> isExclusive(tree, root)).forEach(this::addDefinition);
    for (BitSet units : definers.values()) {
      units.stream().forEach(unit -> rivals[unit].or(units));
    }
    findNeeds();
    formGroups();
  }

  /** Whether a root defines a function or variable that a linker takes from one unit alone. */
  static boolean isExclusive(SyntaxTree tree, int root) {
    Kind kind = tree.kind(root);
    if (!(kind.isFunction() || kind == Kind.VARIABLE)
        || !tree.is(root, Trait.DEFINITION)
        || tree.is(root, Trait.INLINE)
        || tree.is(root, Trait.INSTANCE)
        || tree.source(root).isSystem()
        || tree.entity(root) == NONE
        || tree.entities().linkage(tree.entity(root)) != Linkage.EXTERNAL) {
      return false;
    }
    // libclang doesn't tell of an inline variable, but several units share only such a one.
    return kind == Kind.VARIABLE
        ? !tree.text(root).contains("inline ") && !tree.text(root).startsWith("template")
        : !tree.linkageName(root).isEmpty();
  }

  boolean areLinked(int first, int second) {
    return areOfOneTarget(first, second)
        || (!rivals[first].get(second)
            && !isOneSource(first, second)
            && groups.stream().anyMatch(group -> group.get(first) && group.get(second)));
  }

  boolean areOfOneTarget(int first, int second) {
    return !target(first).isEmpty() && target(first).equals(target(second));
  }

  private boolean isOneSource(int first, int second) {
    List<Unit> units = tree.units();
    return units.get(first).command().source().equals(units.get(second).command().source());
  }

  private String target(int unit) {
    return tree.units().get(unit).command().target();
  }

  private void addDefinition(int root) {
    int entity = tree.entity(root);
    BitSet units = tree.unitsOf(root);
    definers.computeIfAbsent(entity, _ -> new BitSet()).or(units);
    if (tree.entities().qualifiedName(entity).equals("main")) {
      mains.or(units);
    }
  }

  private void findNeeds() {
    int[] onlyDefiner = new int[tree.entities().limit()];
    Arrays.fill(onlyDefiner, NONE);
    definers.forEach(
        (entity, units) ->
            onlyDefiner[entity] = units.cardinality() == 1 ? units.length() - 1 : NONE);
    for (int root : tree.roots().toArray()) {
      if (tree.kind(root).group() != Kind.Group.DECLARATION || tree.source(root).isSystem()) {
        continue;
      }
      BitSet needed = new BitSet();
      for (int node = root + 1, end = tree.after(root); node < end; node++) {
        int entity = tree.entity(node);
        if (entity != NONE && onlyDefiner[entity] != NONE && tree.kind(node).isExpression()) {
          needed.set(onlyDefiner[entity]);
        }
      }
      // What a shared header's inline function uses is linked only where that function is used.
      BitSet users = needed.isEmpty() ? needed : tree.unitsOf(root);
      if (users.cardinality() == 1) {
        needs[users.length() - 1].or(needed);
      }
    }
  }

  private void formGroups() {
    Map<String, BitSet> byTarget = new HashMap<>();
    for (int unit = 0; unit < count; unit++) {
      byTarget.computeIfAbsent(target(unit), _ -> new BitSet()).set(unit);
    }
    BitSet loose = byTarget.containsKey("") ? byTarget.remove("") : new BitSet();
    byTarget.values().forEach(units -> groups.add(closure(units)));
    loose.stream().forEach(unit -> groups.add(closure(only(unit))));
    int[] looseMains = loose.stream().filter(mains::get).toArray();
    if (looseMains.length > 1) {
      // What some programs need and others don't is no part of a library that they all share.
      BitSet common = (BitSet) loose.clone();
      for (int main : looseMains) {
        BitSet program = closure(only(main));
        common.and(program);
        loose.andNot(program);
      }
      loose.or(common);
    }
    boolean couldLink =
        loose.stream().allMatch(a -> rivals[a].stream().noneMatch(b -> a != b && loose.get(b)));
    if (couldLink) {
      groups.add(closure(loose));
    }
  }

  private static BitSet only(int unit) {
    BitSet units = new BitSet();
    units.set(unit);
    return units;
  }

  private BitSet closure(BitSet units) {
    BitSet reached = (BitSet) units.clone();
    IntList waiting = new IntList();
    units.stream().forEach(waiting::add);
    while (!waiting.isEmpty()) {
      BitSet needed = needs[waiting.removeLast()];
      for (int unit = needed.nextSetBit(0); unit >= 0; unit = needed.nextSetBit(unit + 1)) {
        // A library never pulls in a program.
        if (!reached.get(unit) && !mains.get(unit)) {
          reached.set(unit);
          waiting.add(unit);
        }
      }
    }
    return reached;
  }
}
