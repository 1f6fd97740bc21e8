package dev.optweave.trace.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.trace.EventKind;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Script;
import dev.optweave.trace.Slice;
import dev.optweave.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class WaitsTest {
  private static final List<EventKind> COLLECTIVES =
      List.of(
          EventKind.BARRIER,
          EventKind.ONE_TO_ALL,
          EventKind.ALL_TO_ONE,
          EventKind.ALL_TO_ALL,
          EventKind.SCAN);

  @Property(seed = "1", tries = 200)
  void ranksWaitAndDecideTheRunsLengthAsTheyDidInTheSimulation(@ForAll long seed) {
    Random random = new Random(seed);
    int ranks = 2 + random.nextInt(5);
    Simulation run = new Simulation(Script.ofRanks(ranks), ranks, random);
    for (int step = 0; step < 25; step++) {
      IntStream.range(0, ranks).forEach(run::work);
      int from = random.nextInt(ranks);
      int to = (from + 1 + random.nextInt(ranks - 1)) % ranks;
      switch (random.nextInt(3)) {
        case 0 -> run.bufferedMessage(from, to, random.nextInt(2));
        case 1 -> run.synchronousMessage(from, to, random.nextInt(2));
        default -> run.meet(COLLECTIVES.get(random.nextInt(5)), some(ranks, from, random), from);
      }
    }
    IntStream.range(0, ranks).forEach(run::work);
    assertFound(run);
  }

  @Property(seed = "2", tries = 200)
  void soDoThreadsAtLocksAndBarriers(@ForAll long seed) {
    Random random = new Random(seed);
    int threads = 2 + random.nextInt(4);
    Simulation run = new Simulation(Script.ofThreads(threads), threads, random);
    for (int step = 0; step < 25; step++) {
      IntStream.range(0, threads).forEach(run::work);
      if (random.nextBoolean()) {
        run.meet(EventKind.THREAD_BARRIER, some(threads, 0, random), -1);
      } else {
        some(threads, 0, random).forEach(run::workUnderLock);
      }
    }
    IntStream.range(0, threads).forEach(run::work);
    assertFound(run);
  }

  @Test
  void aWaitForSeveralMessagesIsForTheLastOfThem() {
    Script script = Script.ofRanks(3);
    script.call(0, "MPI_Irecv", 0, 1, sink -> sink.posted(0, 1));
    script.call(0, "MPI_Irecv", 1, 2, sink -> sink.posted(1, 2));
    script.call(
        0,
        "MPI_Waitall",
        10,
        100,
        sink -> {
          sink.receive(100, 2, 0, 0, 8, 2);
          sink.receive(100, 1, 0, 0, 8, 1);
        });
    script.call(1, "MPI_Send", 40, 41, sink -> sink.send(40, 0, 0, 0, 8, -1));
    script.call(2, "MPI_Send", 90, 91, sink -> sink.send(90, 0, 0, 0, 8, -1));

    assertThat(waits(new Analysis(Trace.read(script))))
        .containsExactly("LATE_SENDER 0 for 2 10-90");
  }

  @Test
  void waitsAreFoundInAProbeInTheWaitOfASendAndAtTheEnd() {
    Script script = Script.ofRanks(2);
    script.call(0, "MPI_Probe", 0, 22, _ -> {});
    script.call(0, "MPI_Recv", 50, 55, sink -> sink.receive(55, 1, 0, 0, 8, -1));
    script.call(0, "MPI_Finalize", 60, 99, _ -> {});
    script.call(1, "MPI_Isend", 20, 21, sink -> sink.send(20, 0, 0, 0, 8, 7));
    script.call(1, "MPI_Wait", 30, 55, sink -> sink.sendCompleted(55, 7));
    script.call(1, "MPI_Finalize", 80, 98, _ -> {});

    assertThat(waits(new Analysis(Trace.read(script))))
        .containsExactly(
            "LATE_SENDER 0 for 1 0-20", "BARRIER 0 for 1 60-80", "LATE_RECEIVER 1 for 0 30-50");
  }

  @Test
  void aCauseThatWaitedItselfLeadsOnToTheRoot() {
    Script script = Script.ofRanks(3);
    script.call(0, "MPI_Recv", 0, 99, sink -> sink.receive(99, 1, 0, 0, 8, -1));
    script.call(1, "MPI_Recv", 5, 92, sink -> sink.receive(92, 2, 0, 0, 8, -1));
    script.call(1, "MPI_Send", 95, 96, sink -> sink.send(95, 0, 0, 0, 8, -1));
    script.call(2, "MPI_Send", 90, 91, sink -> sink.send(90, 1, 0, 0, 8, -1));
    Analysis analysis = new Analysis(Trace.read(script));

    assertThat(analysis.waits(0).get(0).causeLane()).isEqualTo(1);
    assertThat(analysis.rootCause(analysis.waits(0).get(0))).isEqualTo(2);
  }

  @Test
  void thePathGoesThroughAJoinedThreadAndBackToItsCreator() {
    Script script = Script.ofThreads(2);
    script.call(0, "prepare", 0, 10, _ -> {});
    script.call(0, "pthread_create", 10, 15, sink -> sink.sync(15, EventKind.THREAD_CREATE, 5));
    script.call(0, "pthread_join", 20, 92, sink -> sink.sync(92, EventKind.THREAD_JOIN, 5));
    script.on(1, sink -> sink.sync(12, EventKind.THREAD_BEGIN, 5));
    script.call(1, "work", 14, 90, _ -> {});
    script.on(1, sink -> sink.sync(90, EventKind.THREAD_END, 5));
    Analysis analysis = new Analysis(Trace.read(script));

    assertThat(waits(analysis)).containsExactly("JOIN 0 for 1 20-90");
    assertThat(
            IntStream.range(0, analysis.criticalPath().size())
                .mapToObj(analysis.criticalPath()::get))
        .containsExactly(
            new CriticalPath.Segment(0, 0, 10),
            new CriticalPath.Segment(1, 10, 90),
            new CriticalPath.Segment(0, 90, 92));
  }

  private static void assertFound(Simulation run) {
    Analysis analysis = new Analysis(Trace.read(run.script));
    Slice whole = Slice.whole(analysis.trace());

    assertThat(analysis.problems()).isEmpty();
    assertThat(waits(analysis)).containsExactlyInAnyOrderElementsOf(run.waits);
    assertThat(analysis.criticalPath().nanosByLane(whole)).isEqualTo(run.criticalNanosByLane());
    assertThat(
            analysis.criticalPath().profile(whole).values().stream()
                .mapToLong(CriticalPath.Share::nanos)
                .sum())
        .isEqualTo(analysis.trace().extent().end());
  }

  private static List<Integer> some(int lanes, int always, Random random) {
    return IntStream.range(0, lanes)
        .filter(it -> it == always || random.nextInt(3) > 0)
        .boxed()
        .toList();
  }

  private static List<String> waits(Analysis analysis) {
    List<String> all = new ArrayList<>();
    for (LaneTrace lane : analysis.trace().lanes()) {
      Waits waits = analysis.waits(lane.index());
      for (long row = 0; row < waits.size(); row++) {
        Wait it = waits.get(row);
        all.add(
            "%s %d for %d %d-%d"
                .formatted(it.kind(), lane.index(), it.causeLane(), it.start(), it.end()));
      }
    }
    return all;
  }
}
