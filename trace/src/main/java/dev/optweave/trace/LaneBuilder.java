package dev.optweave.trace;

import dev.optweave.core.Interned;
import dev.optweave.core.Lane;
import dev.optweave.core.TimeWindow;
import dev.optweave.core.Warnings;
import dev.optweave.trace.column.Store;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Keeps the events of one lane in columns. */
sealed class LaneBuilder implements TraceSink permits LaneSummer {
  /** What the lanes of a trace share. */
  record Shared(
      Store store,
      Interned<Region> regions,
      Interned<Site> sites,
      Interned<Counter> counters,
      Warnings warnings) {}

  private record Post(long time, long call) {}

  /** 146 years either way. The length between two such times can't overflow. */
  private static final long FARTHEST_NANOS = Long.MAX_VALUE / 2;

  final CallStack stack;

  private final Shared shared;
  private final RegionSums summed;
  private final Spans spans;
  private final Events.Builder sends;
  private final Events.Builder sendCompletions;
  private final Events.Builder receives;
  private final Events.Builder collectives;
  private final Events.Builder transfers;
  private final Events.Builder syncs;
  private final Events.Builder marks;
  private final Map<Integer, Series.Builder> series = new LinkedHashMap<>();
  private final Map<Long, Long> sendRowsByRequest = new HashMap<>();
  private final Map<Long, Post> postsByRequest = new HashMap<>();
  private final Map<Integer, UnlistedCalls> unlistedCalls = new LinkedHashMap<>();
  private final List<UnlistedMessages> unlistedMessages = new ArrayList<>();
  private final Map<String, String> metadata = new TreeMap<>();
  private final Map<Problem, Long> problems = new EnumMap<>(Problem.class);
  private LaneRole role = LaneRole.THREAD;
  private long clockOffsetNanos;
  private long first = Long.MAX_VALUE;
  private long now = Long.MIN_VALUE;
  private long lastSpanEnd = Long.MIN_VALUE;

  /** Given sums, it adds the calls to those and lists none. */
  LaneBuilder(Shared shared, @Nullable RegionSums sums) {
    summed = sums == null ? new RegionSums() : sums;
    this.shared = shared;
    Store store = shared.store();
    spans = new Spans(store);
    sends = new Events.Builder(store);
    sendCompletions = new Events.Builder(store);
    receives = new Events.Builder(store);
    collectives = new Events.Builder(store);
    transfers = new Events.Builder(store);
    syncs = new Events.Builder(store);
    marks = new Events.Builder(store);
    stack = new CallStack(store, sums, this);
  }

  LaneTrace build(int index, Lane lane) {
    long last = Math.max(now, lastSpanEnd);
    Calls calls = stack.finish(last);
    List<Level> packed = spans.pack(this);
    return new LaneTrace(
        index,
        lane,
        role,
        first <= last ? new TimeWindow(first, last) : null,
        calls,
        packed,
        sends.build(),
        sendCompletions.build(),
        receives.build(),
        collectives.build(),
        transfers.build(),
        syncs.build(),
        marks.build(),
        series.values().stream().map(Series.Builder::build).toList(),
        summed,
        List.copyOf(unlistedCalls.values()),
        List.copyOf(unlistedMessages),
        metadata,
        clockOffsetNanos,
        problems);
  }

  @Override
  public int region(Region region) {
    return shared.regions().intern(region);
  }

  @Override
  public int site(Site site) {
    return shared.sites().intern(site);
  }

  @Override
  public int counter(Counter counter) {
    return shared.counters().intern(counter);
  }

  @Override
  public void enter(long time, int region, int site, long firstArgument, long secondArgument) {
    stack.enter(advance(time), region, site, firstArgument, secondArgument);
  }

  @Override
  public void leave(long time, int region) {
    stack.leave(advance(time), region);
  }

  @Override
  public void describe(String details) {
    stack.describe(details);
  }

  @Override
  public void span(long start, long end, int region, int site) {
    first = Math.min(first, bounded(start));
    lastSpanEnd = Math.max(lastSpanEnd, bounded(Math.max(start, end)));
    spans.add(bounded(start), bounded(end), region, site);
  }

  @Override
  public void send(long time, int receiver, long communicator, int tag, long bytes, long request) {
    if (request != NONE) {
      sendRowsByRequest.put(request, sends.size);
    }
    sends.add(advance(time), stack.innermost(), EventKind.SEND, communicator, receiver, tag, bytes);
  }

  @Override
  public void sendCompleted(long time, long request) {
    Long row = sendRowsByRequest.remove(request);
    if (row != null) {
      add(sendCompletions, time, EventKind.SEND_COMPLETED, row);
    }
  }

  @Override
  public void posted(long time, long request) {
    postsByRequest.put(request, new Post(advance(time), stack.innermost()));
  }

  @Override
  public void receive(long time, int sender, long communicator, int tag, long bytes, long request) {
    receives.add(
        advance(time), stack.innermost(), EventKind.RECEIVE, communicator, sender, tag, bytes);
    complete(receives, request);
  }

  @Override
  public void collective(
      long time, EventKind operation, long communicator, int root, long bytes, long request) {
    collectives.add(advance(time), stack.innermost(), operation, communicator, root, 0, bytes);
    complete(collectives, request);
  }

  @Override
  public void transfer(long time, EventKind kind, int peer, long bytes) {
    transfers.add(advance(time), stack.innermost(), kind, 0, peer, 0, bytes);
  }

  @Override
  public void sync(long time, EventKind kind, long key) {
    add(syncs, time, kind, key);
  }

  @Override
  public void mark(long time, int region) {
    add(marks, time, EventKind.MARK, region);
  }

  @Override
  public void value(long time, int counter, double value) {
    series
        .computeIfAbsent(counter, _ -> new Series.Builder(counter, shared.store()))
        .add(advance(time), value);
  }

  @Override
  public void alive(long time) {
    advance(Math.max(time, now));
  }

  @Override
  public void throttled(long time, int region) {
    add(marks, time, EventKind.THROTTLED, region);
  }

  @Override
  public void unlisted(UnlistedCalls calls) {
    unlistedCalls.merge(
        calls.region(),
        calls,
        (a, b) ->
            new UnlistedCalls(
                a.region(),
                a.calls() + b.calls(),
                a.inclusiveNanos() + b.inclusiveNanos(),
                a.exclusiveNanos() + b.exclusiveNanos()));
  }

  @Override
  public void unlisted(UnlistedMessages messages) {
    unlistedMessages.add(messages);
  }

  @Override
  public void metadata(String name, String value) {
    metadata.put(name, value);
  }

  @Override
  public void role(LaneRole role) {
    this.role = role;
  }

  @Override
  public void clockOffset(long nanos) {
    clockOffsetNanos = nanos;
  }

  @Override
  public void problem(Problem problem, long count) {
    if (count > 0) {
      problems.merge(problem, count, Long::sum);
    }
  }

  @Override
  public void warn(String message) {
    shared.warnings().add("faults in the trace's files", message);
  }

  private void add(Events.Builder events, long time, EventKind kind, long key) {
    events.add(advance(time), stack.innermost(), kind, key, NONE, 0, 0);
  }

  private void complete(Events.Builder events, long request) {
    Post post = request == NONE ? null : postsByRequest.remove(request);
    if (post != null) {
      events.posted(now - post.time(), post.call());
    }
  }

  /** The time to keep for an event, which is never before the last one's. */
  final long advance(long time) {
    if (time < now || time < first || time > FARTHEST_NANOS) {
      return advanceOddly(time);
    }
    now = time;
    return time;
  }

  /** Apart from the usual case, which is then short enough for the JIT compiler to inline. */
  private long advanceOddly(long time) {
    if (time < now || (time != bounded(time) && now != Long.MIN_VALUE)) {
      problem(Problem.OUT_OF_ORDER, 1);
    } else {
      first = bounded(time);
      now = first;
    }
    return now;
  }

  private static long bounded(long time) {
    return Math.clamp(time, -FARTHEST_NANOS, FARTHEST_NANOS);
  }
}
