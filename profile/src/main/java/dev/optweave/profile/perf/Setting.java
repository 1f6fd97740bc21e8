package dev.optweave.profile.perf;

import dev.optweave.core.Cursor;
import dev.optweave.core.LoadedFile;
import dev.optweave.profile.Losses;
import dev.optweave.profile.unwind.AddressSpaces;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The first pass, over all but the samples. Each CPU has its own buffer, so a sample may be stored
 * before the mapping that it lies in.
 */
final class Setting implements Records.Visitor {
  private record Change(long time, long order, LongConsumer apply) {}

  private static final int MMAP = 1;
  private static final int LOST = 2;
  private static final int COMM = 3;
  private static final int THROTTLE = 5;
  private static final int FORK = 7;
  private static final int MMAP2 = 10;
  private static final int LOST_SAMPLES = 13;
  private static final int ATTRIBUTE = 64;
  private static final int BUILD_ID = 67;
  private static final int EVENT_UPDATE = 78;
  private static final int FEATURE = 80;
  private static final int UPDATE_NAME = 2;

  /** In misc: a mapping of data, a new name by exec, or a fork that perf made up. */
  private static final int SPECIAL = 1 << 13;

  private static final int HAS_BUILD_ID = 1 << 14;

  final Events events = new Events();
  final Features features = new Features(events);
  final AddressSpaces spaces = new AddressSpaces();
  private final Map<Integer, String> threadNames = new HashMap<>();
  private final List<Change> changes = new ArrayList<>();
  private Losses losses = Losses.NONE;
  private long order;
  private long samples;

  int samples() {
    return Math.clamp(samples, 0, 1 << 30);
  }

  @Override
  public int read(long[] words, int from, int to) {
    int at = from;
    for (int size; at < to && (size = Records.sampleWords(words[at])) > 0 && size <= to - at; ) {
      at += size;
      order++;
      samples++;
    }
    return at;
  }

  @Override
  public void visit(int type, int misc, Cursor in) {
    order++;
    switch (type) {
      case Samples.SAMPLE -> samples++;
      case MMAP, MMAP2 -> readMapping(type, misc, in);
      case COMM -> readName(misc, in);
      case FORK -> readFork(misc, in);
      case LOST -> losses = losses.plus(new Losses(in.at(in.offset() + 8).u64(), 0, 0, 0));
      case LOST_SAMPLES -> losses = losses.plus(new Losses(0, in.u64(), 0, 0));
      case THROTTLE -> losses = losses.plus(new Losses(0, 0, 1, 0));
      case ATTRIBUTE -> events.add(Attribute.read(in.split(in.at(in.offset() + 4).u32())), in);
      case BUILD_ID -> features.readBuildId(misc, in);
      case FEATURE -> features.read((int) in.u64(), in);
      case EVENT_UPDATE -> {
        if (in.u64() == UPDATE_NAME) {
          events.name(events.ofId(in.u64()), Features.padded(in, in.remaining()));
        }
      }
      default -> {}
    }
  }

  /** Plays the changes in order of time, or where records have none, as they were stored. */
  void finish() {
    boolean timed = events.areTimed();
    if (timed) {
      changes.sort((a, b) -> Long.compare(a.time, b.time));
    }
    changes.forEach(change -> change.apply.accept(timed ? change.time : change.order));
    changes.clear();
  }

  Losses losses() {
    return losses;
  }

  /** The last name that it had. */
  String threadName(int thread) {
    return threadNames.getOrDefault(thread, "");
  }

  private void readMapping(int type, int misc, Cursor in) {
    long when = events.timeOf(in);
    int pid = in.s32();
    in.skip(4);
    long start = in.u64();
    long size = in.u64();
    long offset = in.u64();
    String id = type == MMAP2 ? buildId(misc, in.split(32)) : null;
    String path = Features.padded(in, in.remaining());
    if ((misc & SPECIAL) == 0 && pid != -1) {
      later(
          when,
          time -> {
            String known = id != null ? id : features.buildIdOf(path);
            LoadedFile file = new LoadedFile(path.replace(" (deleted)", ""), known);
            spaces.map(pid, start, size, offset, file, time);
          });
    }
  }

  private static @Nullable String buildId(int misc, Cursor in) {
    int size = in.u8();
    in.skip(3);
    return (misc & HAS_BUILD_ID) != 0 && size > 0 ? Features.buildId(in, size) : null;
  }

  private void readName(int misc, Cursor in) {
    long when = events.timeOf(in);
    int pid = in.s32();
    int thread = in.s32();
    String name = Features.padded(in, in.remaining());
    later(when, _ -> threadNames.put(thread, name));
    if ((misc & SPECIAL) != 0) {
      later(when, time -> spaces.clear(pid, time));
    }
  }

  private void readFork(int misc, Cursor in) {
    long when = events.timeOf(in);
    int pid = in.s32();
    int parent = in.s32();
    int thread = in.s32();
    int parentThread = in.s32();
    if ((misc & SPECIAL) == 0) {
      later(when, _ -> threadNames.putIfAbsent(thread, threadName(parentThread)));
      if (pid != parent) {
        later(when, time -> spaces.fork(parent, pid, time));
      }
    }
  }

  private void later(long time, LongConsumer apply) {
    changes.add(new Change(time, order, apply));
  }
}
