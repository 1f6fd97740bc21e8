package dev.optweave.spark;

import dev.optweave.core.Fingerprint;
import dev.optweave.core.Lane;
import dev.optweave.core.LoadedFile;
import dev.optweave.core.LongList;
import dev.optweave.core.PairIndex;
import dev.optweave.profile.Call;
import dev.optweave.profile.Event;
import dev.optweave.profile.Frames;
import dev.optweave.profile.Profile;
import dev.optweave.profile.Stacks;
import dev.optweave.weave.digest.SampleRows.ArcRow;
import dev.optweave.weave.digest.SampleRows.EventRow;
import dev.optweave.weave.digest.SampleRows.FrameRow;
import dev.optweave.weave.digest.SampleRows.SampleRow;
import dev.optweave.weave.digest.SampleRows.StackRow;
import dev.optweave.weave.digest.SampleRows.ThreadRow;

/**
 * Writes down a profile, with its samples summed by lane, event and stack. A frame or a stack is
 * named by a fingerprint of its content, which all tasks agree on.
 */
final class ProfileRows {
  private final Profile profile;
  private final long first;
  private final Batch.Packer out;
  private final long[] frames;
  private final long[] stacks;

  /** Its events, lanes and arcs count from a first number. */
  ProfileRows(Profile profile, long first, Batch.Packer out) {
    this.profile = profile;
    this.first = first;
    this.out = out;
    frames = new long[profile.frames().size()];
    stacks = new long[profile.stacks().size()];
  }

  void addAll() {
    for (int event = 0; event < profile.events().size(); event++) {
      Event it = profile.events().get(event);
      out.accept(new EventRow(first + event, it.name(), it.unit(), it.basis()));
    }
    for (int lane = 0; lane < profile.lanes().size(); lane++) {
      Lane it = profile.lanes().get(lane);
      out.accept(
          new ThreadRow(first + lane, it.host(), it.rank(), it.pid(), it.thread(), it.name()));
    }
    for (int frame = 0; frame < frames.length; frame++) {
      frames[frame] = Fingerprint.of(row(frame, 0).toString());
      out.accept(row(frame, frames[frame]));
    }
    addStacks();
    addSamples();
    long arc = first;
    for (Call call : profile.calls()) {
      for (int event = 0; event < profile.events().size(); event++) {
        out.accept(
            new ArcRow(
                arc,
                first + call.lane(),
                frames[call.caller()],
                frames[call.callee()],
                call.count(),
                first + event,
                call.weight(event)));
      }
      arc++;
    }
  }

  private FrameRow row(int frame, long id) {
    Frames all = profile.frames();
    LoadedFile file = all.file(frame) < 0 ? null : all.files().get(all.file(frame));
    Frames.Name name =
        all.name(frame) instanceof Frames.Name given
            ? given
            : new Frames.Name(null, "", null, 0, all.value(frame));
    return new FrameRow(
        id,
        all.kind(frame),
        file == null ? null : file.path(),
        file == null ? null : file.buildId(),
        name.address(),
        name.function(),
        name.context(),
        name.sourceFile(),
        name.line());
  }

  private void addStacks() {
    int[] depths = new int[stacks.length];
    for (int stack = 0; stack < stacks.length; stack++) {
      int caller = profile.stacks().caller(stack);
      long frame = frames[profile.stacks().frame(stack)];
      boolean isOutermost = caller == Stacks.NONE;
      depths[stack] = isOutermost ? 0 : depths[caller] + 1;
      stacks[stack] = Fingerprint.of(isOutermost ? 0 : stacks[caller], frame);
      out.accept(
          new StackRow(stacks[stack], depths[stack], frame, isOutermost ? null : stacks[caller]));
    }
  }

  private void addSamples() {
    PairIndex keys = new PairIndex();
    LongList counts = new LongList();
    LongList weights = new LongList();
    for (int sample = 0; sample < profile.size(); sample++) {
      int key =
          keys.intern(
              profile.stack(sample),
              (long) profile.lane(sample) << Integer.SIZE | profile.event(sample));
      if (key == counts.size()) {
        counts.add(0);
        weights.add(0);
      }
      counts.set(key, counts.get(key) + profile.count(sample));
      weights.set(key, weights.get(key) + profile.weight(sample));
    }
    for (int key = 0; key < keys.size(); key++) {
      long laneAndEvent = keys.second(key);
      out.accept(
          new SampleRow(
              first + (laneAndEvent >>> Integer.SIZE),
              first + (int) laneAndEvent,
              stacks[keys.first(key)],
              counts.get(key),
              weights.get(key)));
    }
  }
}
