package dev.optweave.trace.probe;

import dev.optweave.core.FormatException;
import dev.optweave.core.IntList;
import dev.optweave.trace.ClockCorrection;
import dev.optweave.trace.EventKind;
import dev.optweave.trace.LaneRole;
import dev.optweave.trace.Problem;
import dev.optweave.trace.Site;
import dev.optweave.trace.TraceSink;
import dev.optweave.trace.UnlistedCalls;
import dev.optweave.trace.UnlistedMessages;
import dev.optweave.trace.probe.ProcessFile.Strand;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Gives what one thread wrote to a sink, on the run's clock. */
final class Replay implements EventStream.Visitor {
  // These three are in the order of the probe's enumerations.
  private static final List<EventKind> PATTERNS =
      List.of(
          EventKind.BARRIER,
          EventKind.ALL_TO_ALL,
          EventKind.ONE_TO_ALL,
          EventKind.ALL_TO_ONE,
          EventKind.SCAN,
          EventKind.ALL_TO_ALL);
  private static final List<EventKind> TRANSFERS =
      List.of(
          EventKind.PUT,
          EventKind.GET,
          EventKind.ACCUMULATE,
          EventKind.FILE_READ,
          EventKind.FILE_WRITE);
  private static final List<EventKind> SYNCS =
      List.of(
          EventKind.THREAD_CREATE,
          EventKind.THREAD_JOIN,
          EventKind.LOCK_ACQUIRE,
          EventKind.LOCK_RELEASE,
          EventKind.CONDITION_SIGNAL,
          EventKind.CONDITION_WAKE,
          EventKind.TEAM_FORK,
          EventKind.TEAM_BEGIN,
          EventKind.THREAD_BARRIER,
          EventKind.TASK_CREATE,
          EventKind.TASK_BEGIN);

  private static final class Sent {
    long count;
    long bytes;
  }

  private final TracedProcess process;
  private final Strand strand;
  private final ClockCorrection clock;
  private final Deaths deaths;
  private final TraceSink sink;
  private final Map<Integer, Sent> sent = new HashMap<>();
  private final Map<Integer, Deque<Long>> openPhases = new HashMap<>();
  private final Deque<Integer> throttles = new ArrayDeque<>();
  private final IntList open = new IntList();
  private List<Tables.Call> calls = List.of();
  private int[] regions = {};
  private int[] sites = {};
  private long nextThrottle = Long.MAX_VALUE;
  private long last;

  Replay(
      TracedProcess process, Strand strand, ClockCorrection clock, Deaths deaths, TraceSink sink) {
    this.deaths = deaths;
    this.process = process;
    this.strand = strand;
    this.clock = clock;
    this.sink = sink;
  }

  void run() {
    begin();
    try (EventStream stream = new EventStream(process.file(), strand)) {
      boolean isWhole = read(stream::readTables);
      define(stream.tables);
      isWhole &= read(() -> stream.readEvents(this));
      sink.problem(Problem.CUT_OFF, isWhole || process.file().damage() != null ? 0 : 1);
      end(isWhole && process.file().damage() == null);
      addTotals(stream.tables);
    } catch (IOException e) {
      sink.problem(Problem.MISSING_LANE, 1);
      sink.warn(process.file().path() + ": can't be read any more");
    }
  }

  @Override
  public void enter(long time, int call, long firstArgument, long secondArgument) {
    open.add(call);
    sink.enter(advance(time), regions[call], sites[call], firstArgument, secondArgument);
  }

  @Override
  public void leave(long time) {
    if (!open.isEmpty()) {
      open.removeLast();
    }
    sink.leave(advance(time), TraceSink.NONE);
  }

  @Override
  public void note(long local, int tag, long[] values) {
    long time = advance(local);
    int first = (int) values[0];
    switch (tag) {
      case EventStream.SEND -> {
        Sent toPeer = sent.computeIfAbsent(first, _ -> new Sent());
        toPeer.count++;
        toPeer.bytes += values[3];
        sink.send(
            time, first, communicator(values[2]), (int) values[1], values[3], request(values[4]));
      }
      case EventStream.RECEIVE ->
          sink.receive(
              time, first, communicator(values[2]), (int) values[1], values[3], request(values[4]));
      case EventStream.POST -> sink.posted(time, values[0]);
      case EventStream.COMPLETE -> sink.sendCompleted(time, values[0]);
      case EventStream.COLLECTIVE -> {
        if (isAmong(first, PATTERNS)) {
          sink.collective(
              time,
              PATTERNS.get(first),
              communicator(values[1]),
              (int) values[2],
              values[3],
              request(values[4]));
        }
      }
      case EventStream.TRANSFER -> {
        if (isAmong(first, TRANSFERS)) {
          sink.transfer(time, TRANSFERS.get(first), (int) values[1], values[2]);
        }
      }
      case EventStream.SYNC -> {
        if (isAmong(first, SYNCS)) {
          EventKind kind = SYNCS.get(first);
          boolean isJoin = kind == EventKind.THREAD_JOIN;
          sink.sync(time, kind, isJoin ? process.joined(values[1], local) : values[1]);
        }
      }
      case EventStream.PHASE_BEGIN -> {
        if (isAmong(first, calls)) {
          openPhases.computeIfAbsent(regions[first], _ -> new ArrayDeque<>()).push(time);
        }
      }
      case EventStream.PHASE_END -> {
        if (isAmong(first, calls)
            && openPhases.getOrDefault(regions[first], new ArrayDeque<>()).poll()
                instanceof Long start) {
          sink.span(start, time, regions[first], TraceSink.NONE);
        }
      }
      default -> sink.problem(Problem.UNKNOWN_EVENT, 1);
    }
  }

  private interface Reading {
    void run() throws IOException;
  }

  private boolean read(Reading reading) throws IOException {
    try {
      reading.run();
      return true;
    } catch (FormatException e) {
      sink.warn(String.valueOf(e.getMessage()));
      return false;
    }
  }

  private void begin() {
    last = strand.start();
    sink.alive(clock.apply(last));
    if (strand.isWorker()) {
      sink.role(LaneRole.WORKER);
    }
    if (strand.tid() != process.header().pid()) {
      sink.sync(clock.apply(last), EventKind.THREAD_BEGIN, strand.number());
    }
  }

  private void define(Tables tables) {
    calls = tables.calls;
    regions = calls.stream().mapToInt(call -> sink.region(call.region())).toArray();
    sites =
        calls.stream()
            .map(Tables.Call::site)
            .mapToInt(site -> site == null ? TraceSink.NONE : sink.site(Site.returningTo(site)))
            .toArray();
    IntStream.range(0, calls.size())
        .filter(call -> calls.get(call).throttled() != 0)
        .boxed()
        .sorted(Comparator.comparingLong(call -> calls.get(call).throttled()))
        .forEach(throttles::add);
    findNextThrottle();
  }

  /** Calls are open at an exit, or when recording stops. After a crash they have no end. */
  private void end(boolean isWhole) {
    Header header = process.header();
    long end = strand.end() != 0 ? strand.end() : header.end();
    boolean wasStopped = header.stopped() != 0 && (end == 0 || header.stopped() < end);
    if (header.isTotalsOnly() || wasStopped) {
      sink.problem(header.isTotalsOnly() ? Problem.TOTALS_ONLY : Problem.STOPPED, 1);
    }
    boolean isEnded = isWhole && (wasStopped || end != 0 || process.replaced() != 0);
    if (isEnded) {
      end = wasStopped ? header.stopped() : end != 0 ? end : process.replaced();
    }
    long time = advance(Math.max(last, isEnded ? end : isWhole ? death() : 0));
    for (int depth = open.size(); isEnded && depth > 0; depth--) {
      sink.leave(time, TraceSink.NONE);
    }
    throttles.forEach(call -> sink.throttled(time, regions[call]));
    openPhases.forEach(
        (region, starts) ->
            starts.forEach(start -> sink.span(start, time, region, TraceSink.NONE)));
    sink.alive(time);
    if (isEnded && !wasStopped && strand.end() != 0) {
      sink.sync(time, EventKind.THREAD_END, strand.number());
    }
  }

  /** A thread that waits doesn't end by itself, so it is taken to have ended with the command. */
  private long death() {
    boolean waits = !open.isEmpty() && calls.get(open.last()).region().kind().isIdle();
    return deaths.of(process.header(), waits, last);
  }

  private void addTotals(Tables tables) {
    for (int i = 0; i < calls.size(); i++) {
      Tables.Call call = calls.get(i);
      if (call.unlisted() > 0) {
        sink.unlisted(
            new UnlistedCalls(
                regions[i], call.unlisted(), call.inclusiveNanos(), call.exclusiveNanos()));
      }
    }
    for (UnlistedMessages all : tables.traffic) {
      Sent listed = sent.getOrDefault(all.receiver(), new Sent());
      if (all.count() > listed.count) {
        sink.unlisted(
            new UnlistedMessages(
                all.receiver(), all.count() - listed.count, all.bytes() - listed.bytes));
      }
    }
    tables.metadata.forEach(sink::metadata);
  }

  /** The run's time of the next event. */
  private long advance(long time) {
    while (nextThrottle < time) {
      sink.throttled(clock.apply(Math.max(last, nextThrottle)), regions[throttles.remove()]);
      findNextThrottle();
    }
    last = Math.max(last, time); // A thread's first call begins before the thread is described.
    return clock.apply(last);
  }

  private void findNextThrottle() {
    nextThrottle =
        throttles.isEmpty() ? Long.MAX_VALUE : calls.get(throttles.getFirst()).throttled();
  }

  private boolean isAmong(int index, List<?> all) {
    boolean isAmong = index >= 0 && index < all.size();
    sink.problem(Problem.MALFORMED_EVENT, isAmong ? 0 : 1);
    return isAmong;
  }

  private long communicator(long id) {
    return process.launch() + id;
  }

  private static long request(long id) {
    return id == 0 ? TraceSink.NONE : id;
  }
}
