package dev.optweave.query.hot;

import dev.optweave.core.InputException;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.cost.Cost;
import dev.optweave.weave.cost.Costs;
import dev.optweave.weave.cost.Ratio;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Subject;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The events, lanes and time that a command counts. The first event orders its rows. */
public final class Measure {
  public static final String BY_LINE_ONLY =
      "has costs by line only; run callgrind with --dump-instr=yes";
  private static final double PERCENT_STEPS = 10_000;

  private final Costs costs;
  private final int[] events;
  private final String[] names;
  private final List<Ratio> ratios;

  private Measure(Costs costs, int[] events) {
    this.costs = costs;
    this.events = events;
    names =
        IntStream.of(events).mapToObj(it -> costs.events().get(it).name()).toArray(String[]::new);
    ratios = Ratio.of(costs.events());
  }

  /** With no events named, it has all that were sampled, and time comes first. */
  public static Measure of(Subject subject, List<String> names, Scope scope) {
    Costs costs = subject.costs(scope);
    if (!scope.lanes().isEmpty()
        && costs.profile().lanes().stream().noneMatch(scope.laneFilter())) {
      throw new InputException(
          "%s: has none of the lanes %s; hot --by lane lists them"
              .formatted(subject.path(), String.join(",", scope.lanes())));
    } else if (scope.window() != null && !costs.profile().hasTimes()) {
      throw new InputException(subject.path() + ": has no times, so no window can narrow it");
    }
    try {
      Cost all = subject.costs(Scope.whole(null)).whole();
      IntStream sampled =
          IntStream.range(0, costs.events().size()).filter(event -> all.selfSamples(event) > 0);
      IntStream events =
          names.isEmpty()
              ? IntStream.concat(IntStream.of(costs.event(null)), sampled)
              : names.stream().mapToInt(costs::event);
      return new Measure(costs, events.distinct().toArray());
    } catch (InputException e) {
      throw new InputException(subject.path() + ": " + e.getMessage(), e);
    }
  }

  /** For a query that needs no profile: null if there is none and none was asked about. */
  public static @Nullable Measure ifProfiled(
      Workspace workspace,
      @Nullable String module,
      List<String> events,
      @Nullable String lanes,
      @Nullable String window) {
    Subject subject =
        module == null
            ? workspace.subject(null)
            : workspace.subjectOf(workspace.module(module).id());
    return subject.profile() == null && events.isEmpty() && lanes == null && window == null
        ? null
        : of(subject, events, Scope.parse(subject.id(), lanes, window));
  }

  /** The same where a trace, if there is one, takes the lanes and the window. */
  public static @Nullable Measure ifCounted(Subject subject, List<String> events, Scope scope) {
    boolean isNarrowed = subject.trace() == null && !scope.equals(Scope.whole(scope.subject()));
    return subject.profile() != null || !events.isEmpty() || isNarrowed
        ? of(subject, events, scope)
        : null;
  }

  public Costs costs() {
    return costs;
  }

  /** The index of the first event. */
  public int event() {
    return events[0];
  }

  public List<Integer> events() {
    return IntStream.of(events).boxed().toList();
  }

  public List<EventRow> eventRows() {
    return IntStream.of(events).mapToObj(event -> EventRow.of(costs, event)).toList();
  }

  /** The modules that are here and have a cost, the costliest first. */
  public List<CodeModule> modules() {
    return costs.images().entrySet().stream()
        .sorted(Map.Entry.comparingByValue(bySelf()))
        .<CodeModule>mapMulti(
            (it, found) -> {
              if (it.getKey().module() instanceof CodeModule module) {
                found.accept(module);
              }
            })
        .toList();
  }

  /** The program if it has what is looked for, else the costliest library that does. */
  public List<CodeModule> firstThat(Predicate<CodeModule> has, List<CodeModule> program) {
    return program.stream().anyMatch(has)
        ? program
        : modules().stream().filter(has).findFirst().map(List::of).orElse(program);
  }

  public Cost of(CodeModule code, MachineLoop loop) {
    return costs.in(code).of(loop);
  }

  /** Of all machine loops of one copy of a source loop. Null if none is left. */
  public @Nullable Cost of(CodeModule code, Anatomy anatomy) {
    return anatomy.main() == null
        ? null
        : costs.in(code).of(anatomy.main().shape().loop().instance());
  }

  /** The costliest first. */
  public Comparator<Cost> bySelf() {
    int event = event();
    return (a, b) ->
        a.self(event) != b.self(event)
            ? Long.compare(b.self(event), a.self(event))
            : Long.compare(b.total(event), a.total(event));
  }

  public double selfPercent(Cost cost) {
    return percent(cost.self(event()));
  }

  public double totalPercent(Cost cost) {
    return percent(cost.total(event()));
  }

  /** Such as {@code byEvent(cost::self)}. */
  public Map<String, Long> byEvent(IntToLongFunction amount) {
    if (events.length == 1) {
      return Collections.singletonMap(names[0], amount.applyAsLong(events[0]));
    }
    Map<String, Long> amounts = LinkedHashMap.newLinkedHashMap(events.length);
    for (int i = 0; i < events.length; i++) {
      amounts.put(names[i], amount.applyAsLong(events[i]));
    }
    return amounts;
  }

  /** Of self costs. One whose divisor is 0 is left out. */
  Map<String, Double> ratios(Cost cost) {
    Map<String, Double> values = ratios.isEmpty() ? Collections.emptyMap() : new LinkedHashMap<>();
    for (Ratio ratio : ratios) {
      if (ratio.of(cost::self) instanceof Double value) {
        values.put(ratio.name(), value);
      }
    }
    return values;
  }

  boolean isZero(Cost cost) {
    for (int event : events) {
      if (cost.totalSamples(event) != 0) {
        return false;
      }
    }
    return true;
  }

  /** To four decimals, though what costs anything is never 0. */
  private double percent(long weight) {
    long steps = Math.round(100 * PERCENT_STEPS * costs.share(weight, event()));
    return Math.max(steps, Long.signum(weight)) / PERCENT_STEPS;
  }
}
