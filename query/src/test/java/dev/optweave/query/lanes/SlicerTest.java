package dev.optweave.query.lanes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.optweave.core.Lane;
import dev.optweave.trace.Calls;
import dev.optweave.trace.Definitions;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Region;
import dev.optweave.trace.RegionKind;
import dev.optweave.trace.Trace;
import dev.optweave.trace.TraceReader;
import dev.optweave.trace.TraceSink;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class SlicerTest {
  private record Box(int left, int right, long call) {}

  @Property(seed = "1", tries = 200)
  void withRoomForAllEachPixelShowsTheCallThatIsInnermostThere(@ForAll long seed) {
    Random random = new Random(seed);
    List<Long> expected = new ArrayList<>();
    LaneTrace lane = lane(sink -> nest(sink, random, 1, expected));
    int start = random.nextInt(expected.size());
    int width = 1 + random.nextInt(expected.size() - start);

    List<Long> shown = new ArrayList<>(expected.subList(start, start + width));
    shown.replaceAll(_ -> Calls.NONE);
    for (Box box : slice(lane, new Viewport(start, start + width, width, 0, 1), 1)) {
      shown.subList(box.left, box.right).replaceAll(_ -> box.call);
    }
    assertThat(shown).isEqualTo(expected.subList(start, start + width));
  }

  @Property(seed = "2", tries = 200)
  void crowdedBoxesNeverOverlapAndLieWhereTheirCallsDo(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 400) int width,
      @ForAll @IntRange(min = 1, max = 4) int step) {
    List<Long> times = new ArrayList<>();
    LaneTrace lane = lane(sink -> nest(sink, new Random(seed), 0, times));
    Viewport viewport = new Viewport(0, times.size() + 1, width, 0, 1);
    int edge = 0;
    for (Box box : slice(lane, viewport, step)) {
      assertThat(box.left).isBetween(edge, box.right - 1);
      assertThat(box.right).isLessThanOrEqualTo(width);
      assertThat(box.left)
          .isBetween(
              viewport.x(lane.calls().start(box.call)) - 1,
              viewport.x(lane.calls().end(box.call)) + step);
      edge = box.right;
    }
  }

  @Example
  void aLoneCallIsSeenHoweverShortItIs() {
    LaneTrace lane =
        lane(
            sink -> {
              call(sink, "instant", 250_000_000, 250_000_000);
              call(sink, "brief", 500_000_000, 500_000_001);
            });
    assertThat(slice(lane, new Viewport(0, 1_000_000_000, 100, 0, 1), 3))
        .containsExactly(new Box(25, 26, Calls.id(0, 0)), new Box(50, 51, Calls.id(0, 1)));
  }

  @Example
  void aFunctionsShareOfThePixelsIsItsShareOfTheTimeEvenWhereItsPeriodDividesAPixel() {
    LaneTrace lane =
        lane(
            sink -> {
              for (long time = 0; time < 2_000_000; time += 100) {
                call(sink, "quarter", time, time + 25);
                call(sink, "rest", time + 25, time + 100);
              }
            });
    List<Box> boxes = slice(lane, new Viewport(0, 2_000_000, 2000, 0, 1), 1);
    assertThat(boxes).hasSize(2000);
    assertThat(boxes.stream().filter(box -> Calls.rowOf(box.call) % 2 == 0).count())
        .isCloseTo(500, within(80L));
  }

  /** Makes random nested calls, and notes the innermost for each nanosecond. */
  private static void nest(TraceSink sink, Random random, int leastGap, List<Long> innermost) {
    int region = sink.region(Region.named("f", RegionKind.FUNCTION));
    long[] rows = new long[5];
    Deque<Long> open = new ArrayDeque<>();
    for (int i = 0; i < 100 || !open.isEmpty(); i++) {
      for (int gap = leastGap + random.nextInt(6); gap > 0; gap--) {
        innermost.add(open.isEmpty() ? Calls.NONE : open.element());
      }
      if (i < 100 && open.size() < rows.length && (open.isEmpty() || random.nextBoolean())) {
        sink.enter(innermost.size(), region, TraceSink.NONE, 0, 0);
        open.push(Calls.id(open.size(), rows[open.size()]++));
      } else {
        sink.leave(innermost.size(), region);
        open.pop();
      }
    }
  }

  private static void call(TraceSink sink, String name, long start, long end) {
    int region = sink.region(Region.named(name, RegionKind.FUNCTION));
    sink.enter(start, region, TraceSink.NONE, 0, 0);
    sink.leave(end, region);
  }

  private static List<Box> slice(LaneTrace lane, Viewport viewport, int step) {
    List<Box> boxes = new ArrayList<>();
    new Slicer(viewport, step)
        .slice(
            TraceEvent.levels(lane, TraceEvent.Kind.CALL),
            (left, right, level, row) -> boxes.add(new Box(left, right, Calls.id(level, row))));
    return boxes;
  }

  private static LaneTrace lane(Consumer<TraceSink> events) {
    TraceReader reader =
        new TraceReader() {
          @Override
          public Definitions definitions() {
            List<Lane> lanes = List.of(new Lane("", 0, 1, 1, ""));
            return new Definitions("made up", "", lanes, Map.of(), List.of());
          }

          @Override
          public void read(int lane, TraceSink sink) {
            events.accept(sink);
          }
        };
    return Trace.read(reader).lane(0);
  }
}
