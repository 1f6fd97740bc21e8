package dev.optweave.weave.digest;

import dev.optweave.core.IntList;
import dev.optweave.core.Lane;
import dev.optweave.core.LoadedFile;
import dev.optweave.core.PairIndex;
import dev.optweave.profile.Call;
import dev.optweave.profile.Event;
import dev.optweave.profile.Frames;
import dev.optweave.profile.Profile;
import dev.optweave.profile.Stacks;
import dev.optweave.weave.digest.SampleRows.ArcRow;
import dev.optweave.weave.digest.SampleRows.FrameRow;
import dev.optweave.weave.digest.SampleRows.SampleRow;
import dev.optweave.weave.digest.SampleRows.StackRow;
import dev.optweave.weave.digest.SampleRows.ThreadRow;
import java.util.ArrayList;
import java.util.List;

/** Reads the tables of a sampled profile into one whose rows are sums, and have no times. */
final class DigestedProfile {
  private static final List<String> KINDS = List.of("event", "lane", "frame", "stack");
  private static final int EVENT = 0;
  private static final int LANE = 1;
  private static final int FRAME = 2;
  private static final int STACK = 3;

  private final Tables tables;
  private final Profile.Builder profile = new Profile.Builder();
  private final PairIndex ids = new PairIndex();
  private final IntList numbers = new IntList();
  private final List<ArcRow> arc = new ArrayList<>();

  DigestedProfile(Tables tables) {
    this.tables = tables;
  }

  Profile read(DigestManifest.Sampled facts) {
    tables.forEach(
        SampleRows.EventRow.class,
        it ->
            define(EVENT, it.event(), profile.event(new Event(it.name(), it.unit(), it.basis()))));
    tables.forEach(
        ThreadRow.class,
        it ->
            define(
                LANE,
                it.lane(),
                profile.lane(new Lane(it.host(), it.rank(), it.pid(), it.thread(), it.name()))));
    tables.forEach(FrameRow.class, it -> define(FRAME, it.frame(), add(it)));
    tables.forEach(
        StackRow.class,
        it ->
            define(
                STACK,
                it.stack(),
                profile
                    .stacks()
                    .add(
                        it.caller() instanceof Long caller ? number(STACK, caller) : Stacks.NONE,
                        number(FRAME, it.frame()))));
    tables.forEach(
        SampleRow.class,
        it ->
            profile.sum(
                number(EVENT, it.event()),
                number(LANE, it.lane()),
                number(STACK, it.stack()),
                it.samples(),
                it.weight()));
    tables.forEach(
        ArcRow.class,
        it -> {
          if (!arc.isEmpty() && arc.getFirst().arc() != it.arc()) {
            endArc();
          }
          arc.add(it);
        });
    if (!arc.isEmpty()) {
      endArc();
    }
    profile.lost(facts.lost());
    return profile.build(facts.recording());
  }

  private int add(FrameRow row) {
    Frames frames = profile.frames();
    int file =
        row.module() instanceof String module
            ? frames.addFile(new LoadedFile(module, row.buildId()))
            : -1;
    if (row.kind() == Frames.Kind.NAMED) {
      return frames.addNamed(
          file,
          new Frames.Name(row.functionName(), row.context(), row.file(), row.line(), row.value()));
    } else if (file < 0
        && (row.kind() == Frames.Kind.OFFSET || row.kind() == Frames.Kind.ADDRESS)) {
      throw tables.damaged("a frame lacks its module");
    }
    return frames.add(row.kind(), file, row.value());
  }

  private void endArc() {
    long[] weights =
        new long[arc.stream().mapToInt(it -> number(EVENT, it.event())).max().orElseThrow() + 1];
    arc.forEach(it -> weights[number(EVENT, it.event())] = it.weight());
    ArcRow first = arc.getFirst();
    profile.call(
        new Call(
            number(LANE, first.lane()),
            number(FRAME, first.caller()),
            number(FRAME, first.callee()),
            first.calls(),
            weights));
    arc.clear();
  }

  private void define(int kind, long id, int number) {
    if (ids.intern(kind, id) == numbers.size()) {
      numbers.add(number);
    }
  }

  private int number(int kind, long id) {
    int found = ids.find(kind, id);
    if (found < 0) {
      throw tables.damaged("it names the " + KINDS.get(kind) + " " + id + ", which it lacks");
    }
    return numbers.get(found);
  }
}
