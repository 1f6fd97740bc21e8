package dev.optweave.query.tables;

import dev.optweave.core.TimeWindow;
import dev.optweave.query.timeline.ByFunction;
import dev.optweave.query.words.Words;
import dev.optweave.tables.Columns;
import dev.optweave.trace.Calls;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Level;
import dev.optweave.trace.RegionKind;
import dev.optweave.trace.Slice;
import dev.optweave.trace.analysis.Wait;
import dev.optweave.trace.analysis.WaitKind;
import dev.optweave.trace.analysis.Waits;
import dev.optweave.trace.match.EventId;
import dev.optweave.weave.trace.CodePlace;
import dev.optweave.weave.trace.TracedRun;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A trace's calls, messages and waits, lane by lane. */
final class TraceTables {
  /** A lane of a run. */
  private record Track(TracedRun run, LaneTrace lane, TimeWindow window) {
    Track other(int index) {
      return new Track(run, run.trace().lane(index), window);
    }

    /** Calls are numbered level by level. */
    @Nullable Long id(long call) {
      if (call == Calls.NONE) {
        return null;
      }
      long before = 0;
      for (int depth = 0; depth < Calls.depthOf(call); depth++) {
        before += lane.calls().level(depth).size();
      }
      return before + Calls.rowOf(call);
    }

    @Nullable String name(long call) {
      return call == Calls.NONE ? null : run.name(lane.calls().region(call));
    }

    @Nullable CodePlace site(long call) {
      return call == Calls.NONE ? null : run.callSite(lane.calls().site(call));
    }
  }

  /** The ids and depth are null for a span, which is in no tree. */
  private record Call(
      Track track,
      Level level,
      long row,
      @Nullable Long id,
      @Nullable Long parent,
      @Nullable Integer depth) {}

  private record Receive(Track track, long row) {
    Events events() {
      return track.lane.receives();
    }
  }

  private record Message(Track track, long row, @Nullable Receive receive) {
    Events events() {
      return track.lane.sends();
    }
  }

  private record Waited(Track track, Wait state) {
    Track cause() {
      return track.other(state.causeLane());
    }
  }

  private static final Columns<CodePlace> SITE =
      new Columns<CodePlace>()
          .text("file", "Where the call was made", CodePlace::file)
          .integer("line", "Its line there", CodePlace::line);

  static final FactTable<?> FUNCTIONS =
      new FactTable<>(
          "trace_functions",
          "The totals of a traced function over all lanes, with the calls that were only counted",
          (facts, sink) ->
              facts.ifTraced(
                  run -> ByFunction.of(run, facts.scope(), new Words(null)).rows().forEach(sink)),
          new Columns<ByFunction.Row>()
              .text("name", "Of the function or other region", ByFunction.Row::name)
              .word("kind", "What it is", RegionKind.class, ByFunction.Row::kind)
              .text("module", Shared.MODULE, ByFunction.Row::module)
              .text("symbol", "Its linkage name", ByFunction.Row::symbol)
              .text("file", Shared.FILE, ByFunction.Row::file)
              .integer("line", "Where it is defined", ByFunction.Row::line)
              .bigint("calls", "How often it was called", ByFunction.Row::calls)
              .bigint(
                  "unlisted_calls",
                  "Those that are not in `trace_calls`",
                  ByFunction.Row::unlistedCalls)
              .real("inclusive_seconds", "With what it called", ByFunction.Row::inclusiveSeconds)
              .real("exclusive_seconds", "Without that", ByFunction.Row::exclusiveSeconds));

  static final FactTable<?> CALLS =
      new FactTable<>(
          "trace_calls",
          "A call, phase or asynchronous operation that a trace lists",
          byLane(TraceTables::calls),
          new Columns<Call>()
              .with(Shared.LANE, it -> it.track.lane.lane())
              .bigint(
                  "call_id",
                  "Its id within its lane; null for what doesn't nest, such as a phase",
                  Call::id)
              .bigint("parent_id", "The `call_id` of its caller", Call::parent)
              .integer("depth", "From 1", Call::depth)
              .text(
                  "name",
                  "Of the function or other region",
                  it -> it.track.run.name(it.level.region(it.row)))
              .word(
                  "kind",
                  "What that is",
                  RegionKind.class,
                  it -> it.track.run.trace().regions().get(it.level.region(it.row)).kind())
              .bigint("start_ns", "On the trace's clock", it -> it.level.start(it.row))
              .bigint(
                  "duration_ns",
                  "With what it called",
                  it -> it.level.end(it.row) - it.level.start(it.row))
              .flag("unended", "Whether the trace lacks its end", it -> it.level.isUnended(it.row))
              .with(SITE, it -> it.track.run.callSite(it.level.site(it.row))));

  static final FactTable<?> MESSAGES =
      new FactTable<>(
          "messages",
          "A point-to-point message that a trace lists",
          byLane(TraceTables::messages),
          new Columns<Message>()
              .with(Shared.LANE, it -> it.track.lane.lane())
              .integer(
                  "to_rank",
                  "The receiver's rank in the world",
                  it -> Shared.natural(it.events().peer(it.row)))
              .integer("tag", "Its tag", it -> it.events().tag(it.row))
              .bigint("bytes", "Its size", it -> it.events().bytes(it.row))
              .bigint("send_ns", "When it was sent", it -> it.events().time(it.row))
              .bigint(
                  "call_id", "The call that sent it", it -> it.track.id(it.events().call(it.row)))
              .with(SITE, it -> it.track.site(it.events().call(it.row)))
              .with(
                  new Columns<Receive>()
                      .text(
                          "to_lane",
                          "The lane that received it; null if no receive matches",
                          it -> it.track.lane.lane().key())
                      .bigint(
                          "receive_ns",
                          "When the receive completed",
                          it -> it.events().time(it.row))
                      .bigint(
                          "receive_call_id",
                          "The call in which it did",
                          it -> it.track.id(it.events().call(it.row))),
                  Message::receive));

  static final FactTable<?> WAITS =
      new FactTable<>(
          "waits",
          "A part of a call in which a lane waited for another, inferred from the trace",
          byLane(TraceTables::waits),
          new Columns<Waited>()
              .with(Shared.LANE, it -> it.track.lane.lane())
              .word("kind", "Why", WaitKind.class, it -> it.state.kind())
              .bigint("start_ns", "On the trace's clock", it -> it.state.start())
              .bigint("duration_ns", "How long", it -> it.state.nanos())
              .bigint("call_id", "The call that waited", it -> it.track.id(it.state.call()))
              .text("name", "That call's", it -> it.track.name(it.state.call()))
              .with(SITE, it -> it.track.site(it.state.call()))
              .text("cause_lane", "The lane that it waited for", it -> it.cause().lane.lane().key())
              .integer(
                  "cause_rank",
                  "That lane's rank",
                  it -> Shared.natural(it.cause().lane.lane().rank()))
              .bigint(
                  "cause_call_id",
                  "The call to which that came late",
                  it -> it.cause().id(it.state.causeCall())));

  private TraceTables() {}

  private static <R> BiConsumer<Facts, Consumer<R>> byLane(BiConsumer<Track, Consumer<R>> rows) {
    return (facts, sink) ->
        facts.ifTraced(
            run -> {
              if (run.trace().digest() != null) {
                facts.warn(
                    facts.subject().path()
                        + ": a digest has no single calls, messages or waits; use the original");
                return;
              }
              Slice slice = run.slice(facts.scope());
              slice
                  .lanes()
                  .forEach(lane -> rows.accept(new Track(run, lane, slice.window()), sink));
              run.problems();
            });
  }

  private static void calls(Track track, Consumer<Call> sink) {
    long first = 0;
    long firstAbove = 0;
    for (int depth = 0; depth < track.lane.calls().depth(); depth++) {
      Level level = track.lane.calls().level(depth);
      for (long row = level.first(track.window), end = level.limit(track.window);
          row < end;
          row++) {
        Long parent = depth == 0 ? null : firstAbove + level.parent(row);
        sink.accept(new Call(track, level, row, first + row, parent, depth + 1));
      }
      firstAbove = first;
      first += level.size();
    }
    for (Level level : track.lane.spans()) {
      for (long row = level.first(track.window), end = level.limit(track.window);
          row < end;
          row++) {
        sink.accept(new Call(track, level, row, null, null, null));
      }
    }
  }

  private static void messages(Track track, Consumer<Message> sink) {
    Events sends = track.lane.sends();
    long end = sends.firstFrom(track.window.end());
    for (long row = sends.firstFrom(track.window.start()); row < end; row++) {
      long id = track.run.analysis().messages().receiveOf(track.lane.index(), row);
      Receive receive =
          id == EventId.NONE ? null : new Receive(track.other(EventId.lane(id)), EventId.row(id));
      sink.accept(new Message(track, row, receive));
    }
  }

  private static void waits(Track track, Consumer<Waited> sink) {
    Waits waits = track.run.analysis().waits(track.lane.index());
    for (long row = waits.firstEndingAfter(track.window.start()); row < waits.size(); row++) {
      Wait wait = waits.get(row);
      if (wait.start() < track.window.end()) {
        sink.accept(new Waited(track, wait));
      }
    }
  }
}
