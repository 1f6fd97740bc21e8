package dev.optweave.weave.cost;

import dev.optweave.core.InputException;
import dev.optweave.core.Lane;
import dev.optweave.core.Lazy;
import dev.optweave.core.TimeWindow;
import dev.optweave.profile.Call;
import dev.optweave.profile.Event;
import dev.optweave.profile.Frames;
import dev.optweave.profile.Profile;
import dev.optweave.profile.StackSums;
import dev.optweave.profile.Stacks;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.cost.StackCosts.Amounts;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.selection.Selected;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A profile's costs in some lanes and time. What is here needs no analysis of any module's code,
 * but for {@link #in} and the call tree. The maps hold what cost anything. Any thread may ask.
 */
public final class Costs {
  /** The events that measure how long code runs, by the start of their names, the best first. */
  private static final List<String> TIME_EVENTS =
      List.of("cycles", "cpu-cycles", "cpu_core/cycles", "cpu-clock", "task-clock", "Ir");

  private final Ledger ledger;
  private final boolean[] lanes;
  private final boolean[] isSimulated;
  private final @Nullable TimeWindow window;
  private final StackCosts sampled;
  private final @Nullable RecordedCalls calls;
  private final Cost zero;
  private final Cost whole;
  private final Lazy<StackCosts> stacks;
  private final Lazy<CallTree> callTree;
  private final Map<CodeModule, ModuleCosts> modules = new ConcurrentHashMap<>();
  private final Lazy<Map<Image, Cost>> images =
      new Lazy<>(() -> tally(frame -> Collections.singletonList(sites().image(frame))));
  private final Lazy<Map<Routine, Cost>> routines =
      new Lazy<>(() -> tally(frame -> Collections.singletonList(sites().routine(frame))));

  Costs(Ledger ledger, Scope scope) {
    this.ledger = ledger;
    Profile profile = ledger.profile;
    window = scope.window();
    lanes = new boolean[profile.lanes().size()];
    Predicate<Lane> filter = scope.laneFilter();
    for (int lane = 0; lane < lanes.length; lane++) {
      lanes[lane] = filter.test(profile.lanes().get(lane));
    }
    isSimulated = new boolean[profile.events().size()];
    for (int event = 0; event < isSimulated.length; event++) {
      isSimulated[event] = profile.events().get(event).basis() == Event.Basis.SIMULATED;
    }
    sampled = count(profile);
    zero = new Cost(profile.events().size());
    whole = zero.copy();
    for (int stack = 0; stack < sampled.size(); stack++) {
      sampled.addSelf(stack, whole);
      if (sampled.caller(stack) < 0) {
        sampled.addTotal(stack, whole);
      }
    }
    List<Call> recorded = profile.calls().stream().filter(call -> lanes[call.lane()]).toList();
    RecordedCalls graph =
        recorded.isEmpty() ? null : new RecordedCalls(profile.frames(), sampled, recorded, whole);
    calls = graph;
    stacks = new Lazy<>(() -> graph == null ? sampled : new InferredStacks(graph).build());
    callTree = new Lazy<>(() -> new CallTree(stacks(), ledger.callFrames::chain));
  }

  /** With its events, lanes and lost samples. */
  public Profile profile() {
    return ledger.profile;
  }

  public List<Event> events() {
    return profile().events();
  }

  /**
   * The index of an event, whose modifiers (the ":u" of "cycles:u") may be left out. With no name,
   * it is the one that best stands for time, else the first that has samples.
   */
  public int event(@Nullable String name) {
    List<String> names = events().stream().map(Event::name).toList();
    if (names.isEmpty()) {
      throw new InputException("the profile has no events");
    } else if (name == null) {
      return mainEvent(names);
    }
    int found = names.indexOf(name);
    for (int event = 0; found < 0 && event < names.size(); event++) {
      found = names.get(event).startsWith(name + ":") ? event : -1;
    }
    if (found < 0) {
      throw new InputException(
          "the profile has no event '%s'; it has %s".formatted(name, String.join(", ", names)));
    }
    return found;
  }

  /** Whether an event's samples land some instructions after the one that caused them. */
  public boolean skids(int event) {
    return events().get(event).basis() == Event.Basis.SAMPLED;
  }

  /** Whether the main event has callers. If not, totals hold only inlining and inner loops. */
  public boolean hasCallers() {
    return sampled.hasCallers() || (calls != null && isSimulated[event(null)]);
  }

  /** Whether an event's stacks, and so its call tree, were inferred from the costs of calls. */
  public boolean areStacksInferred(int event) {
    return calls != null && isSimulated[event];
  }

  /** Whether the recorder gave no addresses, but only lines. */
  public boolean isByLineOnly() {
    Frames frames = profile().frames();
    return frames.size() > 0
        && IntStream.range(0, frames.size())
            .allMatch(frame -> frames.name(frame) instanceof Frames.Name it && it.address() < 0);
  }

  /** How much of the profile's time is counted; 0 if it has no times. */
  public long durationNanos() {
    long all = profile().durationNanos();
    return window == null ? all : Math.max(0, Math.min(all, window.end()) - window.start());
  }

  public Cost zero() {
    return zero;
  }

  /** Of all that is counted. */
  public Cost whole() {
    return whole;
  }

  /** A weight as a part of the whole, from 0 to 1. */
  public double share(long weight, int event) {
    return whole.self(event) == 0 ? 0 : (double) weight / whole.self(event);
  }

  public Cost kernel() {
    return images().getOrDefault(Image.KERNEL, zero);
  }

  /** Of the code outside the kernel that has no name: unmapped, generated, or in a missing file. */
  public Cost unplaced() {
    return this.<Boolean>tally(frame -> Collections.singletonList(isUnplaced(frame)))
        .getOrDefault(true, zero);
  }

  public Map<Image, Cost> images() {
    return images.get();
  }

  /** By function, each with all of its machine code. */
  public Map<Routine, Cost> routines() {
    return routines.get();
  }

  /** By the index of a lane, the self cost of the frames that pass. It is the total too. */
  public List<Cost> selfByLane(IntPredicate isPicked) {
    Profile profile = profile();
    List<Cost> costs = Stream.generate(zero::copy).limit(lanes.length).toList();
    for (int sample = 0; sample < profile.size(); sample++) {
      if (counts(sample) && isPicked.test(profile.stacks().frame(profile.stack(sample)))) {
        Cost cost = costs.get(profile.lane(sample));
        int event = profile.event(sample);
        long weight = profile.weight(sample);
        cost.addSelf(event, isSimulated[event] ? weight : profile.count(sample), weight);
        cost.addTotal(event, isSimulated[event] ? weight : profile.count(sample), weight);
      }
    }
    return costs;
  }

  /**
   * The cost of the frames that pass, by what calls them from outside. A sample goes to its
   * innermost such call, so the parts add up.
   */
  public <K> Map<K, Cost> byCaller(IntPredicate isPicked, IntFunction<K> keyOfCaller) {
    StackCosts all = stacks();
    Map<K, Cost> found = new HashMap<>();
    @Nullable Cost[] owners = new Cost[all.size()];
    for (int stack = 0; stack < all.size(); stack++) {
      int caller = all.caller(stack);
      boolean passes = isPicked.test(all.frame(stack));
      if (caller >= 0) {
        owners[stack] =
            passes && !isPicked.test(all.frame(caller))
                ? found.computeIfAbsent(
                    keyOfCaller.apply(all.frame(caller)), _ -> new Cost(all.events()))
                : owners[caller];
      }
      if (owners[stack] instanceof Cost cost) {
        for (int event = 0; event < all.events(); event++) {
          cost.addTotal(event, all.samples(stack, event), all.weight(stack, event));
        }
        if (passes) {
          all.addSelf(stack, cost);
        }
      }
    }
    return found;
  }

  /** An event's self weight, by frame. */
  public long[] selfByFrame(int event) {
    long[] weights = new long[sites().size()];
    for (int stack = 0; stack < sampled.size(); stack++) {
      weights[sampled.frame(stack)] += sampled.weight(stack, event);
    }
    return weights;
  }

  public ModuleCosts in(CodeModule module) {
    return modules.computeIfAbsent(module, _ -> new ModuleCosts(this, module));
  }

  public Cost of(Selected selected) {
    return in(selected.module()).ofRows(selected::has);
  }

  /** The first call analyses the code of each module that has a frame. */
  public CallTree callTree() {
    return callTree.get();
  }

  /** As they were sampled, or else inferred. */
  public StackCosts stacks() {
    return stacks.get();
  }

  /** The calls that the recorder counted, if it did. */
  public List<Call> calls() {
    return calls == null ? List.of() : calls.all;
  }

  public Sites sites() {
    return ledger.sites;
  }

  /**
   * Adds up by any key.
   *
   * @param keysOf all that a frame lies in, innermost first. The first has the frame's cost as its
   *     self, and each has it in its total. A null is skipped.
   */
  public <K> Map<K, Cost> tally(IntFunction<List<@Nullable K>> keysOf) {
    Tally<K> tally = new Tally<>(events().size(), sites().size(), keysOf);
    tally.add(sampled);
    if (calls != null) {
      calls.addTotals(tally);
    }
    return tally.result();
  }

  private boolean isUnplaced(int frame) {
    return !sites().image(frame).equals(Image.KERNEL) && sites().routine(frame).symbol() == null;
  }

  /** The same in every scope, so that narrowing never changes what is shown. */
  private int mainEvent(List<String> names) {
    Cost all = ledger.costs(Scope.whole(null)).whole;
    int best = 0;
    int bestRank = Integer.MAX_VALUE;
    for (int event = 0; event < names.size(); event++) {
      int rank = 0;
      while (rank < TIME_EVENTS.size() && !names.get(event).startsWith(TIME_EVENTS.get(rank))) {
        rank++;
      }
      if (all.selfSamples(event) > 0 && rank < bestRank) {
        best = event;
        bestRank = rank;
      }
    }
    return best;
  }

  private StackCosts count(Profile profile) {
    Stacks all = profile.stacks();
    boolean isWhole = window == null && IntStream.range(0, lanes.length).allMatch(i -> lanes[i]);
    StackSums sums = isWhole ? profile.sums() : sumOfCounted(profile);
    Amounts amounts = new Amounts(isSimulated.length, all.size());
    for (int event = 0; event < isSimulated.length; event++) {
      for (int stack = 0; stack < all.size(); stack++) {
        long weight = sums.weight(event, stack);
        amounts.add(event, stack, isSimulated[event] ? weight : sums.samples(event, stack), weight);
      }
    }
    return new StackCosts(all.size(), all::caller, all::frame, amounts);
  }

  private StackSums sumOfCounted(Profile profile) {
    StackSums sums = new StackSums();
    for (int i = 0; i < profile.size(); i++) {
      if (counts(i)) {
        sums.add(profile.event(i), profile.stack(i), profile.count(i), profile.weight(i));
      }
    }
    return sums;
  }

  /** A window doesn't narrow samples that have no time. */
  public boolean counts(int sample) {
    Profile profile = ledger.profile;
    return lanes[profile.lane(sample)]
        && (window == null
            || profile.time(sample) == Profile.UNTIMED
            || window.contains(profile.time(sample)));
  }
}
