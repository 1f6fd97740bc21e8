package dev.optweave.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.core.TimeWindow;
import dev.optweave.trace.analysis.Activity;
import dev.optweave.trace.analysis.CallTotals;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CallsTest {
  private static final List<String> NAMES = List.of("f", "g", "h", "MPI_Wait");
  private static final int END = 120;

  @Property(seed = "1", tries = 300)
  void statisticsAreThoseOfLookingAtEachNanosecond(@ForAll long seed) {
    Random random = new Random(seed);
    Script script = Script.ofRanks(1);
    List<List<String>> stacks = randomStacks(script, random);
    int from = random.nextInt(END);
    int to = from + 1 + random.nextInt(END - from);
    Trace trace = Trace.read(script);
    Slice slice = new Slice(trace.lanes(), new TimeWindow(from, to));
    List<List<String>> seen = stacks.subList(from, to);

    Map<String, CallTotals> totals = byName(trace, slice);
    for (String name : NAMES) {
      CallTotals of = totals.getOrDefault(name, new CallTotals(0, 0, 0, 0, 0, 0, 0, 0));
      assertThat(of.inclusiveNanos())
          .isEqualTo(seen.stream().filter(it -> it.contains(name)).count());
      assertThat(of.exclusiveNanos())
          .isEqualTo(seen.stream().filter(it -> top(it).equals(name)).count());
    }
    Activity activity = Activity.of(trace, trace.lane(0), slice);
    assertThat(activity.idleNanos())
        .isEqualTo(seen.stream().filter(it -> top(it).equals("MPI_Wait")).count());
    assertThat(activity.busyNanos() + activity.idleNanos()).isEqualTo(to - from);
    assertThat(activity.calls())
        .isEqualTo(totals.values().stream().mapToLong(CallTotals::calls).sum());
    Calls calls = trace.lane(0).calls();
    List<String> stretched = new ArrayList<>();
    calls.stretches(
        from,
        to,
        (start, end, call) -> {
          assertThat(calls.at(start)).isEqualTo(call);
          String name = call == Calls.NONE ? "" : trace.regions().get(calls.region(call)).name();
          stretched.addAll(Collections.nCopies((int) (end - start), name));
        });
    assertThat(stretched).isEqualTo(seen.stream().map(CallsTest::top).toList());
  }

  @Property(seed = "2", tries = 100)
  void summingWhileReadingGivesTheSameTotals(@ForAll long seed) {
    Script script = Script.ofRanks(1);
    randomStacks(script, new Random(seed));
    Trace listed = Trace.read(script);
    Trace summed = Trace.sum(script);

    assertThat(byName(summed, Slice.whole(summed))).isEqualTo(byName(listed, Slice.whole(listed)));
    assertThat(summed.problems()).isEqualTo(listed.problems());
    assertThat(summed.lane(0).calls().size()).isZero();
  }

  @Test
  void whatDoesNotPairUpIsCountedAndTheRestIsKept() {
    Script script = Script.ofRanks(1);
    script.on(
        0,
        sink -> {
          sink.leave(1, Script.region(sink, "stray"));
          sink.enter(2, Script.region(sink, "main"), -1, 0, 0);
          sink.enter(3, Script.region(sink, "catches"), -1, 0, 0);
          sink.enter(5, Script.region(sink, "throws"), -1, 0, 0);
          sink.leave(4, Script.region(sink, "catches"));
          sink.alive(9);
        });
    Trace trace = Trace.read(script);

    assertThat(Script.calls(trace, 0))
        .containsExactly("0 main 2-9?", "1 catches 3-5", "2 throws 5-5?");
    assertThat(trace.problems())
        .isEqualTo(
            Map.of(Problem.STRAY_LEAVE, 1L, Problem.UNENDED_CALL, 2L, Problem.OUT_OF_ORDER, 1L));
  }

  @Test
  void callsBeyondTheGreatestDepthAreStillCounted() {
    int depth = Calls.MAX_DEPTH + 500;
    Script script = Script.ofRanks(1);
    script.on(
        0,
        sink -> {
          IntStream.range(0, depth)
              .forEach(time -> sink.enter(time, Script.region(sink, "f"), -1, 0, 0));
          IntStream.range(depth, 2 * depth).forEach(time -> sink.leave(time, -1));
        });
    Trace trace = Trace.read(script);

    assertThat(byName(trace, Slice.whole(trace)).get("f"))
        .extracting(CallTotals::calls, CallTotals::exclusiveNanos)
        .containsExactly((long) depth, 2L * depth - 1);
    assertThat(trace.problems()).isEqualTo(Map.of(Problem.TOO_DEEP, 500L));
  }

  /** Writes random calls, some of no length, and gives the stack in each nanosecond. */
  private static List<List<String>> randomStacks(Script script, Random random) {
    List<List<String>> stacks = new ArrayList<>();
    List<String> open = new ArrayList<>();
    script.on(0, sink -> sink.alive(0));
    while (stacks.size() < END) {
      long now = stacks.size();
      int choice = random.nextInt(7);
      if (choice < 2) {
        String name = NAMES.get(random.nextInt(NAMES.size()));
        open.add(name);
        script.on(0, sink -> sink.enter(now, Script.region(sink, name), -1, 0, 0));
      } else if (choice < 4 && !open.isEmpty()) {
        open.removeLast();
        script.on(0, sink -> sink.leave(now, -1));
      } else {
        script.on(0, sink -> sink.send(now, 0, 0, 0, choice, -1));
        stacks.add(List.copyOf(open));
      }
    }
    script.on(0, sink -> sink.alive(END));
    return stacks;
  }

  private static String top(List<String> stack) {
    return stack.isEmpty() ? "" : stack.getLast();
  }

  private static Map<String, CallTotals> byName(Trace trace, Slice slice) {
    Map<String, CallTotals> totals = new HashMap<>();
    CallTotals.of(trace, slice)
        .forEach((region, it) -> totals.put(trace.regions().get(region).name(), it));
    return totals;
  }
}
