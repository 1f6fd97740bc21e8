package dev.optweave.query.lanes;

import dev.optweave.core.names.Names;
import dev.optweave.query.lanes.TraceEventQuery.EventAnswer;
import dev.optweave.query.lanes.TraceEventQuery.EventFact;
import dev.optweave.query.lanes.TraceEventQuery.EventWait;
import dev.optweave.query.lanes.TraceEventQuery.RelatedEvent;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.trace.Calls;
import dev.optweave.trace.EventKind;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Level;
import dev.optweave.trace.Trace;
import dev.optweave.trace.UnlistedCalls;
import dev.optweave.trace.analysis.Wait;
import dev.optweave.trace.analysis.Waits;
import dev.optweave.trace.match.EventId;
import dev.optweave.trace.match.Links;
import dev.optweave.weave.trace.TracedRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Gathers what is known of one event, looking at a bounded number of others. */
final class EventDetails {
  private static final int MOST_LISTED = 12;
  private static final int MOST_SEARCHED = 4096;
  private static final int MOST_CALLEES = 2_000_000;
  private static final int MOST_CHARACTERS = 4000;

  private final TracedRun run;
  private final Trace trace;
  private final TraceEvent event;
  private final LaneTrace lane;
  private final List<EventWait> waits = new ArrayList<>();
  private final List<RelatedEvent> related = new ArrayList<>();
  private final List<EventFact> facts = new ArrayList<>();
  private @Nullable Long ownNanos;
  private @Nullable Long bytes;
  private @Nullable CodeLink definition;
  private @Nullable CodeLink caller;

  EventDetails(TracedRun run, TraceEvent event) {
    this.run = run;
    this.trace = run.trace();
    this.event = event;
    lane = event.laneIn(trace);
  }

  EventAnswer answer() {
    return switch (event.kind()) {
      case CALL, SPAN -> call();
      case MESSAGE -> message();
      case LINK -> link();
      case MARK -> mark();
    };
  }

  private EventAnswer answer(String name, long start, long end) {
    lane.metadata().entrySet().stream()
        .limit(MOST_LISTED)
        .forEach(entry -> fact(entry.getKey(), entry.getValue()));
    List<String> groups = new ArrayList<>(List.of(lane.lane().hostKey(), lane.lane().processKey()));
    if (event.kind() == TraceEvent.Kind.SPAN) {
      groups.add(LaneTree.spansKey(lane));
    }
    String host = lane.lane().host().isEmpty() ? "" : " on " + lane.lane().host();
    return new EventAnswer(
        event,
        Name.of(name),
        LaneNames.of(trace, lane) + host,
        groups,
        start,
        end,
        ownNanos,
        bytes,
        definition,
        caller,
        waits,
        related,
        facts);
  }

  private EventAnswer call() {
    Level level = event.level(trace);
    long row = Calls.rowOf(event.id());
    int region = level.region(row);
    definition = CodeLink.toFunction(run.definition(region));
    caller = CodeLink.toLine(run.callSite(level.site(row)));
    if (level.isUnended(row)) {
      fact("End", "not recorded; it is shown to end with its caller or its lane");
    }
    addUnlisted(region);
    if (trace.digest() != null) {
      fact(
          "Digest",
          "This is no single call, but a stretch in which this function took the most time.");
    } else if (event.kind() == TraceEvent.Kind.CALL) {
      ownNanos = ownNanos(event.id());
      addWaits();
      addTraffic();
      addStack(lane.calls().caller(event.id()));
    }
    if (level.details(row) instanceof String details) {
      fact("Arguments", details);
    }
    return answer(run.name(region), level.start(row), level.end(row));
  }

  private EventAnswer message() {
    Events sends = lane.sends();
    long row = event.id();
    long end = sends.time(row);
    bytes = sends.bytes(row);
    caller = lineOf(lane, sends.call(row));
    relate("Sent in", lane, sends.call(row));
    long receive = run.analysis().messages().receiveOf(lane.index(), row);
    if (receive == EventId.NONE) {
      fact("Received", "not in this trace");
    } else {
      LaneTrace receiver = trace.lane(EventId.lane(receive));
      end = receiver.receives().time(EventId.row(receive));
      relate("Received in", receiver, receiver.receives().call(EventId.row(receive)));
    }
    fact("Tag", Integer.toString(sends.tag(row)));
    String name =
        "Message from %s to %s".formatted(rank(lane.lane().rank()), rank(sends.peer(row)));
    return answer(name, sends.time(row), end);
  }

  private EventAnswer link() {
    Events syncs = lane.syncs();
    long start = syncs.time(event.id());
    long source = run.analysis().links().of(lane.index(), event.id());
    if (source != EventId.NONE) {
      LaneTrace from = trace.lane(EventId.lane(source));
      start = Links.effectiveTime(from, EventId.row(source));
      caller = lineOf(from, from.syncs().call(EventId.row(source)));
      relate("From", from, from.syncs().call(EventId.row(source)));
    }
    relate("To", lane, syncs.call(event.id()));
    String name =
        switch (syncs.kind(event.id())) {
          case THREAD_BEGIN -> "A thread starts";
          case THREAD_JOIN -> "A thread is joined";
          case LOCK_ACQUIRE -> "A lock changes hands";
          case CONDITION_WAKE -> "A signal wakes a thread";
          case TEAM_BEGIN -> "A parallel region starts";
          case TASK_BEGIN -> "A task starts";
          default -> "Flow";
        };
    return answer(name, start, syncs.time(event.id()));
  }

  private EventAnswer mark() {
    Events marks = lane.marks();
    int region = (int) marks.key(event.id());
    boolean throttled = marks.kind(event.id()) == EventKind.THROTTLED;
    addUnlisted(region);
    addStack(marks.call(event.id()));
    long time = marks.time(event.id());
    return answer((throttled ? "Throttled from here: " : "") + run.name(region), time, time);
  }

  private @Nullable Long ownNanos(long call) {
    Calls calls = lane.calls();
    long own = calls.end(call) - calls.start(call);
    long first = calls.firstChild(call);
    if (first == Calls.NONE) {
      return own;
    }
    Level callees = calls.levelOf(first);
    long limit = callees.firstChildOf(Calls.rowOf(call) + 1);
    if (limit - Calls.rowOf(first) > MOST_CALLEES) {
      return null;
    }
    for (long row = Calls.rowOf(first); row < limit; row++) {
      own -= callees.end(row) - callees.start(row);
    }
    return own;
  }

  private void addUnlisted(int region) {
    long unlisted =
        lane.unlistedCalls().stream()
            .filter(it -> it.region() == region)
            .mapToLong(UnlistedCalls::calls)
            .sum();
    if (unlisted > 0) {
      fact(
          "Throttled",
          String.format(Locale.ROOT, "%,d more calls on this lane were only counted", unlisted));
    }
  }

  private void addWaits() {
    Waits all = run.analysis().waits(lane.index());
    long first = all.firstEndingAfter(lane.calls().start(event.id()));
    long limit =
        Math.min(all.firstEndingAfter(lane.calls().end(event.id())), first + MOST_SEARCHED);
    for (long row = first; row < limit; row++) {
      Wait wait = all.get(row);
      if (wait.call() == event.id()) {
        TraceEvent cause =
            wait.causeCall() == Calls.NONE
                ? null
                : TraceEvent.call(wait.causeLane(), wait.causeCall());
        String causeLane = LaneNames.of(trace, trace.lane(wait.causeLane()));
        waits.add(new EventWait(wait.kind(), wait.nanos(), causeLane, cause));
      }
    }
  }

  private void addTraffic() {
    for (long row : ownRows(lane.sends())) {
      relateMessage("Sends", "to " + rank(lane.sends().peer(row)), lane, row);
    }
    for (long row : ownRows(lane.receives())) {
      String from = "from " + rank(lane.receives().peer(row));
      long send = run.analysis().messages().sendOf(lane.index(), row);
      if (send == EventId.NONE) {
        fact("Receives", from + ", whose send is not in this trace");
      } else {
        relateMessage("Receives", from, trace.lane(EventId.lane(send)), EventId.row(send));
      }
    }
    for (Events table : List.of(lane.collectives(), lane.transfers())) {
      for (long row : ownRows(table)) {
        if (table.bytes(row) > 0) {
          bytes = table.bytes(row) + (bytes == null ? 0 : bytes);
        }
        if (table.peer(row) >= 0) {
          fact(table.equals(lane.collectives()) ? "Root" : "Target", rank(table.peer(row)));
        }
      }
    }
  }

  /** The first few of the events that happened in the call itself. */
  private long[] ownRows(Events events) {
    long first = events.firstFrom(lane.calls().start(event.id()));
    return LongStream.range(first, events.firstFrom(lane.calls().end(event.id()) + 1))
        .limit(MOST_SEARCHED)
        .filter(row -> events.call(row) == event.id())
        .limit(MOST_LISTED)
        .toArray();
  }

  private void addStack(long innermost) {
    long call = innermost;
    for (int i = 0; i < MOST_LISTED && call != Calls.NONE; i++) {
      relate("Within", lane, call);
      call = lane.calls().caller(call);
    }
  }

  private void relateMessage(String role, String name, LaneTrace sender, long row) {
    String note =
        String.format(
            Locale.ROOT, "%,d B, tag %d", sender.sends().bytes(row), sender.sends().tag(row));
    TraceEvent message = new TraceEvent(TraceEvent.Kind.MESSAGE, sender.index(), row);
    related.add(new RelatedEvent(role, Name.of(name), note, message));
  }

  private void relate(String role, LaneTrace on, long call) {
    if (call != Calls.NONE) {
      Place place = CodeLink.placeOf(run.callSite(on.calls().site(call)));
      String note =
          (on.index() == lane.index() ? "" : LaneNames.of(trace, on) + " ")
              + (place == null ? "" : place.brief());
      Name name = Name.of(run.name(on.calls().region(call)));
      related.add(new RelatedEvent(role, name, note.strip(), TraceEvent.call(on.index(), call)));
    }
  }

  private @Nullable CodeLink lineOf(LaneTrace on, long call) {
    return call == Calls.NONE ? null : CodeLink.toLine(run.callSite(on.calls().site(call)));
  }

  private void fact(String name, String value) {
    facts.add(new EventFact(Name.of(name).text(), Names.elide(value, MOST_CHARACTERS)));
  }

  private static String rank(int rank) {
    return rank < 0 ? "an unknown rank" : "rank " + rank;
  }
}
