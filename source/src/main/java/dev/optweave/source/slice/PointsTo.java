package dev.optweave.source.slice;

import dev.optweave.source.slice.Effects.Link;
import dev.optweave.source.slice.Step.Action;
import dev.optweave.source.tree.TypeClass;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Where the pointers of one function may lead, at any time, and what that makes its effects. */
final class PointsTo {
  /** A pointer takes no more, and from half as many on no longer tells fields apart. */
  private static final int MOST_TARGETS = 32;

  final Flow flow;
  final Effects effects;
  private final IntFunction<PointsTo> callees;

  /** By whole location and then by field, the targets of the pointers that were copied there. */
  private final Map<Location, Map<Integer, Set<Location>>> stored = new HashMap<>();

  private final Set<Link> links = new LinkedHashSet<>();
  private boolean changed;

  PointsTo(Flow flow, Effects effects, IntFunction<PointsTo> callees) {
    this.flow = flow;
    this.callees = callees;
    this.effects = effects;
  }

  /** Takes in what the callees are now known to do, and says whether its own effects grew. */
  boolean solve() {
    do {
      changed = false;
      for (Pointer pointer : flow.pointers) {
        if (pointer.targets.size() < MOST_TARGETS) {
          addAll(pointer.targets, evaluate(pointer));
        }
      }
      flow.stores.forEach(it -> store(it.address().targets, it.content().targets));
      if (!changed) {
        flow.calls.forEach(this::applyLinks);
      }
    } while (changed);
    return addEffects();
  }

  /** What a callee's location is to this caller. */
  Set<Location> atCall(Call call, Flow callee, Location location) {
    int variable = location.variable();
    int position = callee.position(variable);
    Set<Location> found;
    if (variable == Location.THIS || position >= 0) {
      Value argument = argument(call, callee, variable);
      Pointer pointer = argument == null ? null : argument.pointer();
      // The field of a struct that is passed by value isn't one of what its pointers lead to.
      boolean isCopy =
          position >= 0 && flow.tree.typeClass(callee.parameters[position]) == TypeClass.RECORD;
      found =
          member(
              pointer == null ? Set.of() : pointer.targets,
              isCopy ? Location.ANY_FIELD : location.field());
    } else {
      int own = variable == Location.RESULT ? call.result() : variable;
      found = Set.of(new Location(own, 0, location.field()));
      found = location.depth() == 0 ? found : load(found);
      // What a returned pointer leads to has fields of its own.
      found = member(found, variable == Location.RESULT ? location.field() : Location.ANY_FIELD);
    }
    return location.depth() == Location.DEEPEST ? reach(load(found)) : found;
  }

  /** What is passed for a callee's parameter or {@code this}; null for other variables. */
  static @Nullable Value argument(Call call, Flow callee, int variable) {
    int position = callee.position(variable);
    if (variable == Location.THIS) {
      return call.receiver();
    }
    return position >= 0 && position < call.arguments().size()
        ? call.arguments().get(position)
        : null;
  }

  private Set<Location> evaluate(Pointer pointer) {
    Set<Location> operands = new LinkedHashSet<>();
    pointer.operands.forEach(operand -> operands.addAll(operand.targets));
    return switch (pointer.form) {
      case ANY -> operands;
      case LOAD -> load(operands);
      case MEMBER -> member(operands, pointer.field);
      case REACH -> reach(operands);
    };
  }

  private static Set<Location> member(Set<Location> objects, int field) {
    Set<Location> members = new LinkedHashSet<>();
    objects.forEach(it -> members.add(it.variable() == Location.GLOBALS ? it : it.member(field)));
    return members;
  }

  private Set<Location> load(Collection<Location> addresses) {
    Set<Location> found = new LinkedHashSet<>();
    for (Location address : addresses) {
      found.add(address.pointee());
      if (found.size() > MOST_TARGETS) {
        continue;
      }
      stored
          .getOrDefault(address.whole(), Map.of())
          .forEach(
              (field, targets) -> {
                if (address.overlaps(address.whole().member(field))) {
                  found.addAll(targets);
                }
              });
    }
    return found;
  }

  private Set<Location> reach(Set<Location> from) {
    Set<Location> all = new LinkedHashSet<>(from);
    for (List<Location> last = List.copyOf(from); !last.isEmpty() && all.size() <= MOST_TARGETS; ) {
      last = load(last).stream().filter(all::add).toList();
    }
    return all;
  }

  private void store(Set<Location> addresses, Set<Location> targets) {
    for (Location address : addresses) {
      if (contents(address).containsAll(targets) || contents(address).size() == MOST_TARGETS) {
        continue;
      }
      addAll(contents(address), targets);
      for (Location target : flow.isVisible(address) ? targets : Set.<Location>of()) {
        if (!flow.isVisible(target) && target.depth() > 0) {
          // Memory of the function's own escapes, and the caller knows it by the way there.
          addAll(
              contents(new Location(target.variable(), 0, target.field())),
              Set.of(address.pointee()));
        } else if (flow.isVisible(target)
            && target.variable() != address.variable()
            && target.variable() != Location.RESULT) {
          links.add(new Link(address, target));
        }
      }
    }
  }

  private Set<Location> contents(Location address) {
    return stored
        .computeIfAbsent(address.whole(), _ -> new LinkedHashMap<>())
        .computeIfAbsent(address.field(), _ -> new LinkedHashSet<>());
  }

  private void addAll(Set<Location> set, Set<Location> more) {
    for (Location location : more) {
      if (set.size() == MOST_TARGETS) {
        return;
      } else if (!set.contains(location) && !set.contains(location.whole())) {
        changed |= set.add(set.size() < MOST_TARGETS / 2 ? location : location.whole());
      }
    }
  }

  private void applyLinks(Call call) {
    for (int target : call.targets()) {
      PointsTo callee = callees.apply(target);
      for (Link link : callee.effects.links()) {
        store(atCall(call, callee.flow, link.from()), atCall(call, callee.flow, link.to()));
      }
    }
  }

  private boolean addEffects() {
    Set<Location> reads = new LinkedHashSet<>();
    Set<Location> writes = new LinkedHashSet<>();
    for (Step step : flow.steps) {
      if (step.address != null) {
        boolean writing = step.action == Action.WRITE || step.action == Action.OVERWRITE;
        (writing ? writes : reads).addAll(step.address.targets);
      }
    }
    for (Call call : flow.calls) {
      for (int target : call.targets()) {
        PointsTo callee = callees.apply(target);
        callee.effects.reads().forEach(it -> reads.addAll(atCall(call, callee.flow, it)));
        callee.effects.writes().forEach(it -> writes.addAll(atCall(call, callee.flow, it)));
      }
    }
    reads.removeIf(it -> !flow.isVisible(it) || it.variable() == Location.RESULT);
    writes.removeIf(it -> !flow.isVisible(it));
    return effects.add(reads, writes, links);
  }
}
