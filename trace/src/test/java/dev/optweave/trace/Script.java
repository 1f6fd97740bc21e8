package dev.optweave.trace;

import dev.optweave.core.Lane;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A trace that a test writes, event by event. */
public final class Script implements TraceReader {
  /** Some events. */
  @FunctionalInterface
  public interface Inside {
    void happen(TraceSink sink);
  }

  private final List<Lane> lanes = new ArrayList<>();
  private final List<List<Inside>> steps = new ArrayList<>();

  /** A lane for each rank, all on one host. */
  public static Script ofRanks(int ranks) {
    Script script = new Script();
    IntStream.range(0, ranks).forEach(rank -> script.lane("host", rank, 0));
    return script;
  }

  public static Script ofThreads(int threads) {
    Script script = new Script();
    IntStream.range(0, threads).forEach(thread -> script.lane("host", -1, thread));
    return script;
  }

  public void lane(String host, int rank, int thread) {
    lanes.add(new Lane(host, rank, 1, thread, ""));
    steps.add(new ArrayList<>());
  }

  public void on(int lane, Inside step) {
    steps.get(lane).add(step);
  }

  /** A call whose kind follows from its name. */
  public void call(int lane, String name, long start, long end, Inside inside) {
    on(
        lane,
        sink -> {
          sink.enter(start, region(sink, name), TraceSink.NONE, 0, 0);
          inside.happen(sink);
          sink.leave(end, TraceSink.NONE);
        });
  }

  public static int region(TraceSink sink, String name) {
    return sink.region(Region.named(name, RegionKind.ofCall(name, RegionKind.FUNCTION)));
  }

  @Override
  public Definitions definitions() {
    return new Definitions("test", "", lanes, Map.of(), List.of());
  }

  @Override
  public void read(int lane, TraceSink sink) {
    steps.get(lane).forEach(step -> step.happen(sink));
  }

  /** Each call of a lane as "depth name start-end", level by level. */
  public static List<String> calls(Trace trace, int lane) {
    List<String> all = new ArrayList<>();
    Calls calls = trace.lane(lane).calls();
    for (int depth = 0; depth < calls.depth(); depth++) {
      Level level = calls.level(depth);
      for (long row = 0; row < level.size(); row++) {
        String name = trace.regions().get(level.region(row)).name();
        all.add(
            "%d %s %d-%d%s"
                .formatted(
                    depth,
                    name,
                    level.start(row),
                    level.end(row),
                    level.isUnended(row) ? "?" : ""));
      }
    }
    return all;
  }
}
