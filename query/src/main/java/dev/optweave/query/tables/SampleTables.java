package dev.optweave.query.tables;

import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.profile.Event;
import dev.optweave.profile.Profile;
import dev.optweave.query.hot.EventRow;
import dev.optweave.query.hot.Measure;
import dev.optweave.tables.Columns;
import dev.optweave.weave.cost.Line;
import dev.optweave.weave.cost.Routine;
import dev.optweave.weave.cost.Sites;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A profile as it was recorded. */
final class SampleTables {
  static final String MAIN_EVENT =
      "Whether it is the event that stands for time, or the first `--event`";

  private record Counted(EventRow event, boolean isMain) {}

  private record Indexed(Profile profile, int index) {}

  private record Frame(int index, Sites sites, CostTables.Named routine) {}

  static final FactTable<?> EVENTS =
      new FactTable<>(
          "events",
          "What a profile counts",
          (facts, sink) -> facts.ifProfiled(measure -> events(measure, sink)),
          new Columns<Counted>()
              .text("event", "Its name", it -> it.event.name())
              .flag("main_event", MAIN_EVENT, Counted::isMain)
              .word("unit", "Of its weights", Event.Unit.class, it -> it.event.unit())
              .word("basis", "How it was counted", Event.Basis.class, it -> it.event.basis())
              .bigint("samples", "Of a simulated event, its count", it -> it.event.samples())
              .bigint("weight", "Of all its samples", it -> it.event.total()));

  static final FactTable<?> SAMPLES =
      new FactTable<>(
          "samples",
          "A sample. For callgrind, a row stands for all events at one place",
          (facts, sink) -> facts.ifProfiled(measure -> samples(measure, sink)),
          new Columns<Indexed>()
              .text(
                  "event",
                  "What it counts",
                  it -> it.profile.events().get(it.profile.event(it.index)).name())
              .with(Shared.LANE, it -> it.profile.lanes().get(it.profile.lane(it.index)))
              .bigint(
                  "time_ns",
                  "From the start of the recording",
                  it ->
                      it.profile.time(it.index) == Profile.UNTIMED
                          ? null
                          : it.profile.time(it.index))
              .bigint(
                  "weight",
                  "How much of its event it stands for",
                  it -> it.profile.weight(it.index))
              .integer("stack_id", "Its call stack", it -> it.profile.stack(it.index))
              .integer(
                  "frame_id",
                  "The innermost frame of that",
                  it -> it.profile.stacks().frame(it.profile.stack(it.index))));

  static final FactTable<?> STACKS =
      new FactTable<>(
          "stacks",
          "A call stack: its caller's stack and one more frame",
          (facts, sink) -> facts.ifProfiled(measure -> stacks(measure.costs().profile(), sink)),
          new Columns<Indexed>()
              .integer("stack_id", "Its id", Indexed::index)
              .integer(
                  "parent_id",
                  "The stack without its innermost frame",
                  it -> Shared.natural(it.profile.stacks().caller(it.index)))
              .integer(
                  "frame_id", "Its innermost frame", it -> it.profile.stacks().frame(it.index)));

  static final FactTable<?> FRAMES =
      new FactTable<>(
          "frames",
          "A place in the code that a stack names. A caller's lies inside its call instruction",
          (facts, sink) ->
              facts.ifProfiled(measure -> frames(facts, measure.costs().sites(), sink)),
          new Columns<Frame>()
              .integer("frame_id", "Its id", Frame::index)
              .with(CostTables.ROUTINE, Frame::routine)
              .unsigned("address", "Its link-time address", SampleTables::address)
              .text(
                  "inlined_name",
                  "The innermost function that was inlined there",
                  it ->
                      first(it.sites.inlined(it.index)) instanceof Declaration callee
                          ? callee.qualifiedName()
                          : null)
              .with(
                  new Columns<Line>()
                      .text("file", Shared.FILE, Line::file)
                      .integer("line", "The innermost line", Line::line),
                  it -> first(it.sites.lines(it.index))));

  private SampleTables() {}

  private static void events(Measure measure, Consumer<Counted> sink) {
    for (int event : measure.events()) {
      sink.accept(new Counted(EventRow.of(measure.costs(), event), event == measure.event()));
    }
  }

  private static void samples(Measure measure, Consumer<Indexed> sink) {
    Profile profile = measure.costs().profile();
    BitSet events = new BitSet();
    measure.events().forEach(events::set);
    for (int sample = 0; sample < profile.size(); sample++) {
      if (events.get(profile.event(sample)) && measure.costs().counts(sample)) {
        sink.accept(new Indexed(profile, sample));
      }
    }
  }

  private static void stacks(Profile profile, Consumer<Indexed> sink) {
    for (int stack = 0; stack < profile.stacks().size(); stack++) {
      sink.accept(new Indexed(profile, stack));
    }
  }

  private static void frames(Facts facts, Sites sites, Consumer<Frame> sink) {
    sites.resolveLines();
    Map<Routine, String> names = sites.routineNames();
    for (int frame = 0; frame < sites.size(); frame++) {
      Routine routine = sites.routine(frame);
      sink.accept(
          new Frame(frame, sites, new CostTables.Named(facts, routine, names.get(routine))));
    }
  }

  private static @Nullable Long address(Frame it) {
    long address = it.sites.address(it.index);
    return address == -1 ? null : address;
  }

  private static <T> @Nullable T first(List<? extends @Nullable T> list) {
    return list.isEmpty() ? null : list.getFirst();
  }
}
