package dev.optweave.profile;

import dev.optweave.core.IntList;
import dev.optweave.core.Interned;
import dev.optweave.core.Lane;
import dev.optweave.core.LoadedFile;
import dev.optweave.core.LongList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;

/** Samples as columns, in no particular order. Once it is built, any thread may read it. */
public final class Profile {
  /** The time of a sample that has none. */
  public static final long UNTIMED = Long.MIN_VALUE;

  private final Builder columns;
  private final Recording recording;
  private final long originNanos;

  private Profile(Builder columns, Recording recording, long originNanos) {
    this.columns = columns;
    this.recording = recording;
    this.originNanos = originNanos;
  }

  public Recording recording() {
    return recording;
  }

  public List<Event> events() {
    return columns.events.list();
  }

  public List<Lane> lanes() {
    return columns.lanes.list();
  }

  public Frames frames() {
    return columns.frames;
  }

  public Stacks stacks() {
    return columns.stacks;
  }

  /** Of all samples. Only the builder may add to them. */
  public StackSums sums() {
    return columns.sums;
  }

  public Losses losses() {
    return columns.losses;
  }

  /** What each call site cost, where the recorder counted that in place of keeping stacks. */
  public List<Call> calls() {
    return Collections.unmodifiableList(columns.calls);
  }

  /** The number of samples. */
  public int size() {
    return columns.weights.size();
  }

  public int event(int sample) {
    return columns.eventColumn.get(sample);
  }

  public int lane(int sample) {
    return columns.laneColumn.get(sample);
  }

  public int stack(int sample) {
    return columns.stackColumn.get(sample);
  }

  /** How much of its event the sample stands for. */
  public long weight(int sample) {
    return columns.weights.get(sample);
  }

  /** How many samples a row stands for: one, unless it is of a digest. */
  public long count(int sample) {
    return columns.counts.size() == 0 ? 1 : columns.counts.get(sample);
  }

  /** Nanoseconds from the origin, or {@link #UNTIMED}. */
  public long time(int sample) {
    long time = columns.times.get(sample);
    return time == UNTIMED ? UNTIMED : time - originNanos;
  }

  /** On the recorder's clock. */
  public long originNanos() {
    return originNanos;
  }

  public boolean hasTimes() {
    return columns.earliest <= columns.latest;
  }

  /** From the origin to just past the last sample; 0 without times. */
  public long durationNanos() {
    return hasTimes() ? columns.latest - originNanos + 1 : 0;
  }

  /** What a reader fills. It must not be used after {@link #build}. */
  public static final class Builder {
    private final Interned<Event> events = new Interned<>();
    private final Interned<Lane> lanes = new Interned<>();
    private final Frames frames = new Frames();
    private final Stacks stacks = new Stacks();
    private final StackSums sums = new StackSums();
    private final IntList eventColumn = new IntList();
    private final IntList laneColumn = new IntList();
    private final IntList stackColumn = new IntList();
    private final LongList times = new LongList();
    private final LongList weights = new LongList();
    private final LongList counts = new LongList();
    private final List<Call> calls = new ArrayList<>();
    private Losses losses = Losses.NONE;
    private long earliest = Long.MAX_VALUE;
    private long latest = Long.MIN_VALUE;

    public int event(Event event) {
      return events.intern(event);
    }

    public int lane(Lane lane) {
      return lanes.intern(lane);
    }

    public Frames frames() {
      return frames;
    }

    public Stacks stacks() {
      return stacks;
    }

    public void call(Call call) {
      calls.add(call);
    }

    /** Makes room for so many more samples, which saves copying the columns as they grow. */
    public void expect(int samples) {
      eventColumn.reserve(samples);
      laneColumn.reserve(samples);
      stackColumn.reserve(samples);
      times.reserve(samples);
      weights.reserve(samples);
    }

    public void lost(Losses more) {
      losses = losses.plus(more);
    }

    /** The time is on the recorder's clock, or {@link Profile#UNTIMED}. */
    public void sample(int event, int lane, long timeNanos, int stack, long weight) {
      sums.add(event, stack, 1, weight);
      eventColumn.add(event);
      laneColumn.add(lane);
      times.add(timeNanos);
      stackColumn.add(stack);
      weights.add(weight);
      if (timeNanos != UNTIMED) {
        earliest = Math.min(earliest, timeNanos);
        latest = Math.max(latest, timeNanos);
      }
    }

    /** Adds the sum of some samples. A profile that has such sums has nothing else. */
    public void sum(int event, int lane, int stack, long count, long weight) {
      sample(event, lane, UNTIMED, stack, weight);
      sums.add(event, stack, count - 1, 0);
      counts.add(count);
    }

    /** Adds all of another profile, with lanes and files renamed and its clock moved forward. */
    public void add(
        Profile other,
        UnaryOperator<Lane> rename,
        UnaryOperator<LoadedFile> renameFile,
        long shiftNanos) {
      int[] newEvents = other.events().stream().mapToInt(this::event).toArray();
      int[] newLanes = other.lanes().stream().map(rename).mapToInt(this::lane).toArray();
      other.frames().files().stream().map(renameFile).forEach(frames::addFile);
      int[] newFrames = new int[other.frames().size()];
      for (int frame = 0; frame < newFrames.length; frame++) {
        newFrames[frame] = frames.add(other.frames(), frame, renameFile);
      }
      int[] newStacks = new int[other.stacks().size()];
      for (int stack = 0; stack < newStacks.length; stack++) {
        int caller = other.stacks().caller(stack);
        newStacks[stack] =
            stacks.add(
                caller == Stacks.NONE ? caller : newStacks[caller],
                newFrames[other.stacks().frame(stack)]);
      }
      for (int i = 0; i < other.size(); i++) {
        long time = other.columns.times.get(i);
        sample(
            newEvents[other.event(i)],
            newLanes[other.lane(i)],
            time == UNTIMED ? time : time + shiftNanos,
            newStacks[other.stack(i)],
            other.weight(i));
      }
      for (Call call : other.calls()) {
        call(call.renumbered(newEvents, newLanes, newFrames, events.list().size()));
      }
      lost(other.losses());
    }

    /** Times count from the first sample. */
    public Profile build(Recording recording) {
      return build(recording, earliest <= latest ? earliest : 0);
    }

    public Profile build(Recording recording, long originNanos) {
      return new Profile(this, recording, originNanos);
    }
  }
}
