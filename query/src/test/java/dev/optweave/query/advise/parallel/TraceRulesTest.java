package dev.optweave.query.advise.parallel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.core.Lane;
import dev.optweave.core.Warnings;
import dev.optweave.query.advise.Advice;
import dev.optweave.query.advise.Evidence;
import dev.optweave.trace.Definitions;
import dev.optweave.trace.EventKind;
import dev.optweave.trace.Region;
import dev.optweave.trace.RegionKind;
import dev.optweave.trace.Site;
import dev.optweave.trace.TraceReader;
import dev.optweave.trace.TraceSink;
import dev.optweave.weave.ModuleEntry;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Binaries;
import dev.optweave.weave.trace.TracedRun;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TraceRulesTest {
  private static final long MILLISECOND = 1_000_000;

  /** Ranks are dealt out to two hosts in turn. */
  private record Program(int ranks, ObjIntConsumer<TraceSink> events)
      implements TraceReader, Binaries {
    @Override
    public Definitions definitions() {
      List<Lane> lanes =
          IntStream.range(0, ranks).mapToObj(it -> new Lane("n" + it % 2, it, it, 0, "")).toList();
      return new Definitions("test", "", lanes, Map.of(), List.of());
    }

    @Override
    public void read(int lane, TraceSink sink) {
      events.accept(sink, lane);
    }

    @Override
    public List<ModuleEntry> main() {
      return List.of();
    }

    @Override
    public List<ModuleEntry> libraries() {
      return List.of();
    }
  }

  @Test
  void aSlowRankIsNamedWithTheLineAtWhichOthersWaitAndItsSize() {
    List<Advice> advice = advise(4, (sink, rank) -> solve(sink, rank == 2 ? 100 : 20, 100));

    assertThat(advice)
        .map(it -> it.id() + " " + it.share())
        .containsExactly("collective-wait@a.c:7 0.6", "load-imbalance 0.6");
    assertThat(advice.get(0).change()).startsWith("Move work off rank 2");
    assertThat(advice.get(1).name()).isEqualTo("solve");
    assertThat(advice.get(1).evidence())
        .map(Evidence::text)
        .contains("its cells is 100, against 20 on rank 0");
  }

  @Test
  void evenWorkNeedsNoAdvice() {
    assertThat(advise(4, (sink, rank) -> solve(sink, 100 + rank, 103))).isEmpty();
  }

  @Test
  void pairsThatChatterAcrossHostsAreToBatchAndToMove() {
    List<Advice> advice =
        advise(
            4,
            (sink, rank) -> {
              for (long time = 0; time < 1000 * 100; time += 100) {
                if (rank % 2 == 0) {
                  sink.send(time, rank + 1, 0, 0, 8, -1);
                  sink.receive(time + 90, rank + 1, 0, 0, 8, -1);
                } else {
                  sink.receive(time + 40, rank - 1, 0, 0, 8, -1);
                  sink.send(time + 50, rank - 1, 0, 0, 8, -1);
                }
              }
            });

    assertThat(advice).map(Advice::kind).containsExactly("small-requests", "rank-placement");
    assertThat(advice.get(0).evidence().getFirst().text()).startsWith("2000 requests");
  }

  private static void solve(TraceSink sink, long work, long end) {
    sink.metadata("cells", Long.toString(work));
    sink.enter(0, sink.region(Region.named("solve", RegionKind.FUNCTION)), -1, 0, 0);
    sink.leave(work * MILLISECOND, -1);
    int call = sink.region(Region.named("MPI_Allreduce", RegionKind.MPI));
    sink.enter(work * MILLISECOND, call, sink.site(Site.at("a.c", 7)), 0, 0);
    sink.collective(end * MILLISECOND, EventKind.ALL_TO_ALL, 0, -1, 8, -1);
    sink.leave(end * MILLISECOND, -1);
  }

  private static List<Advice> advise(int ranks, ObjIntConsumer<TraceSink> events) {
    Program program = new Program(ranks, events);
    TracedRun run = new TracedRun(Path.of("test"), () -> program, program, new Warnings());
    return Stream.<TraceRule>of(
            new Waiting(), new LoadImbalance(), new SmallRequests(), new RankPlacement())
        .flatMap(rule -> rule.propose(run, Scope.whole(null)).stream())
        .map(it -> it.advice(null))
        .toList();
  }
}
