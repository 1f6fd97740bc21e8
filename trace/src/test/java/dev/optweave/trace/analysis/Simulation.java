package dev.optweave.trace.analysis;

import dev.optweave.trace.EventKind;
import dev.optweave.trace.Script;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Plays a parallel program, and notes who waits for whom and what each lane's time hangs on. */
final class Simulation {
  /** What every operation takes once all that it needs is there. */
  private static final long COST = 3;

  final Script script;
  final List<String> waits = new ArrayList<>();

  private final Random random;
  private final long[] now;

  /** For each lane, how much of the chain that leads to its present time lies on each lane. */
  private final long[][] chains;

  private long lockFreeAt;
  private int lockHolder;
  private long[] lockChain = {};

  Simulation(Script script, int lanes, Random random) {
    this.script = script;
    this.random = random;
    now = new long[lanes];
    chains = new long[lanes][lanes];
    IntStream.range(0, lanes).forEach(lane -> script.on(lane, sink -> sink.alive(0)));
  }

  /** Works for a time that is never the same twice, so that no two lanes arrive together. */
  void work(int lane) {
    long start = now[lane];
    spend(lane, 1000 + random.nextLong(1L << 40));
    script.call(lane, "work", start, now[lane], _ -> {});
  }

  void bufferedMessage(int from, int to, int tag) {
    long sent = now[from];
    long posted = now[to];
    await(WaitKind.LATE_SENDER, to, from, sent, chains[from]);
    spend(from, 1);
    spend(to, COST);
    message(from, sent, to, posted, tag);
  }

  void synchronousMessage(int from, int to, int tag) {
    long sent = now[from];
    long posted = now[to];
    await(WaitKind.LATE_SENDER, to, from, sent, chains[from]);
    await(WaitKind.LATE_RECEIVER, from, to, posted, chains[to]);
    spend(from, COST);
    spend(to, COST);
    message(from, sent, to, posted, tag);
  }

  /** The members are in rising order. */
  void meet(EventKind kind, List<Integer> members, int root) {
    long[] arrivals = now.clone();
    long[][] before = Arrays.stream(chains).map(long[]::clone).toArray(long[][]::new);
    boolean isBarrier = kind == EventKind.BARRIER || kind == EventKind.THREAD_BARRIER;
    long group = members.stream().mapToLong(it -> 1L << it).sum();
    for (int lane : members) {
      int last =
          members.stream()
              .filter(other -> other == lane || needs(kind, lane, other, root))
              .max(Comparator.comparingLong(it -> arrivals[it]))
              .orElseThrow();
      await(
          isBarrier ? WaitKind.BARRIER : WaitKind.COLLECTIVE,
          lane,
          last,
          arrivals[last],
          before[last]);
      spend(lane, COST);
      long end = now[lane];
      if (kind == EventKind.THREAD_BARRIER) {
        script.call(
            lane, "pthread_barrier_wait", arrivals[lane], end, sink -> sink.sync(end, kind, group));
      } else {
        script.call(
            lane,
            "MPI_" + kind,
            arrivals[lane],
            end,
            sink -> sink.collective(end, kind, group, root, 8, -1));
      }
    }
  }

  void workUnderLock(int lane) {
    long start = now[lane];
    await(WaitKind.LOCK, lane, lockHolder, lockFreeAt, lockChain);
    spend(lane, COST);
    long taken = now[lane];
    script.call(
        lane,
        "pthread_mutex_lock",
        start,
        taken,
        sink -> sink.sync(taken, EventKind.LOCK_ACQUIRE, 1));
    work(lane);
    long released = now[lane];
    script.on(lane, sink -> sink.sync(released, EventKind.LOCK_RELEASE, 1));
    lockFreeAt = released;
    lockHolder = lane;
    lockChain = chains[lane].clone();
  }

  long[] criticalNanosByLane() {
    return chains[
        IntStream.range(0, now.length)
            .boxed()
            .max(Comparator.comparingLong(it -> now[it]))
            .orElseThrow()];
  }

  private static boolean needs(EventKind kind, int lane, int other, int root) {
    return switch (kind) {
      case ONE_TO_ALL -> other == root;
      case ALL_TO_ONE -> lane == root;
      case SCAN -> other < lane;
      default -> true;
    };
  }

  private void message(int from, long sent, int to, long posted, int tag) {
    long arrived = now[to];
    script.call(from, "MPI_Send", sent, now[from], sink -> sink.send(sent, to, 0, tag, 8, -1));
    script.call(
        to, "MPI_Recv", posted, arrived, sink -> sink.receive(arrived, from, 0, tag, 8, -1));
  }

  private void await(WaitKind kind, int lane, int cause, long time, long[] chain) {
    if (time > now[lane]) {
      waits.add("%s %d for %d %d-%d".formatted(kind, lane, cause, now[lane], time));
      now[lane] = time;
      chains[lane] = chain.clone();
    }
  }

  private void spend(int lane, long nanos) {
    now[lane] += nanos;
    chains[lane][lane] += nanos;
  }
}
