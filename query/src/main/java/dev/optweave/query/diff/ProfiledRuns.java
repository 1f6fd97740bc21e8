package dev.optweave.query.diff;

import dev.optweave.core.InputException;
import dev.optweave.profile.Event;
import dev.optweave.weave.cost.CallTree;
import dev.optweave.weave.cost.Cost;
import dev.optweave.weave.cost.Costs;
import dev.optweave.weave.cost.Ledger;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Subject;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One subject's costs, for each of its repeats. */
final class ProfiledRuns {
  final Subject subject;
  final List<Costs> repeats;
  final String event;
  final Map<Entry, double[]> values = new HashMap<>();
  final Map<Entry, Long> samples = new HashMap<>();

  ProfiledRuns(Subject subject, String event) {
    this.subject = subject;
    Costs all = subject.costs(Scope.whole(subject.id()));
    this.event = all.events().get(eventIn(subject, event)).name();
    List<Costs> each =
        subject.repeatProfiles().stream()
            .filter(
                it -> it.events().stream().anyMatch(counted -> counted.name().equals(this.event)))
            .map(it -> new Ledger(it, subject.binaries()).costs(Scope.whole(null)))
            .toList();
    repeats = each.size() > 1 ? each : List.of(all);
  }

  Event counted() {
    return repeats.getFirst().events().get(repeats.getFirst().event(event));
  }

  double scale() {
    return counted().unit() == Event.Unit.NANOSECONDS ? 1e-9 : 1;
  }

  Noise.Series of(Entry entry) {
    return new Noise.Series(
        values.getOrDefault(entry, new double[repeats.size()]), samples.getOrDefault(entry, 0L));
  }

  Noise.Series whole() {
    return new Noise.Series(
        repeats.stream().mapToDouble(it -> scale() * it.whole().self(it.event(event))).toArray(),
        repeats.stream().mapToLong(it -> it.whole().selfSamples(it.event(event))).sum());
  }

  void tally(CostOwners owners, boolean isOld) {
    record Visit(CallTree.Node node, CostOwners.Owners owners) {}
    for (int repeat = 0; repeat < repeats.size(); repeat++) {
      int index = repeats.get(repeat).event(event);
      Deque<Visit> visits = new ArrayDeque<>();
      visits.push(
          new Visit(repeats.get(repeat).callTree().topDown(), new CostOwners.Owners(null, null)));
      while (!visits.isEmpty()) {
        Visit visit = visits.pop();
        Cost cost = visit.node.cost();
        for (Entry entry : Arrays.asList(visit.owners.loop(), visit.owners.function())) {
          if (entry != null && cost.self(index) != 0) {
            values.computeIfAbsent(entry, _ -> new double[repeats.size()])[repeat] +=
                scale() * cost.self(index);
            samples.merge(entry, cost.selfSamples(index), Long::sum);
          }
        }
        for (CallTree.Node child : visit.node.children()) {
          visits.push(
              new Visit(
                  child, owners.of(Objects.requireNonNull(child.frame()), visit.owners, isOld)));
        }
      }
    }
  }

  static int eventIn(Subject subject, @Nullable String name) {
    try {
      return subject.costs(Scope.whole(subject.id())).event(name);
    } catch (InputException e) {
      throw new InputException(
          subject.path() + ": " + e.getMessage() + "; record both runs alike", e);
    }
  }
}
