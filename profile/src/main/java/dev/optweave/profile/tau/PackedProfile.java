package dev.optweave.profile.tau;

import dev.optweave.core.InputException;
import dev.optweave.profile.ranks.Metric;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads ParaProf's .ppk, which is written with Java's DataOutput. No count sizes an allocation. */
final class PackedProfile {
  static final String MAGIC = "\0P\0P\0K";
  private static final int NEWEST_VERSION = 2;

  private interface Item<T> {
    T read() throws IOException;
  }

  private final Path path;
  private final Collector collector;
  private final DataInputStream in;

  PackedProfile(Path path, Collector collector, InputStream bytes) {
    this.path = path;
    this.collector = collector;
    in = new DataInputStream(bytes);
  }

  void read() throws IOException {
    Map<String, String> common = readHeader();
    List<Metric> metrics = list(() -> Collector.metric(in.readUTF()));
    List<String> groups = list(in::readUTF);
    List<Collector.Definition> timers =
        list(
            () ->
                collector.define(
                    in.readUTF(), String.join("|", list(() -> pick(groups, "group")))));
    List<String> userEvents = list(in::readUTF);
    for (int threads = count(); threads > 0; threads--) {
      Collector.ThreadProfile thread = thread();
      common.forEach(thread::metadata);
      for (Metric metric : metrics) {
        if (!thread.measured(metric)) {
          throw new InputException(path + ": holds " + metric.name() + " twice for one thread");
        }
      }
      for (int rows = count(); rows > 0; rows--) {
        Collector.Definition timer = pick(timers, "timer");
        double calls = in.readDouble();
        in.skipNBytes(Double.BYTES); // The calls that it made.
        for (Metric metric : metrics) {
          thread.cost(timer, metric, calls, in.readDouble(), in.readDouble());
        }
      }
      for (int rows = count(); rows > 0; rows--) {
        String name = pick(userEvents, "user event");
        int count = in.readInt();
        in.skipNBytes(2 * Double.BYTES); // The least and the most.
        thread.userEvent(name, count, in.readDouble());
        in.skipNBytes(Double.BYTES); // The sum of squares.
      }
    }
  }

  /** Returns the metadata of all threads. */
  private Map<String, String> readHeader() throws IOException {
    in.skipNBytes(MAGIC.length());
    int version = in.readInt();
    int needed = in.readInt();
    if (needed > NEWEST_VERSION) {
      throw new InputException(
          "%s: needs a reader of version %d, and this one is of version %d"
              .formatted(path, needed, NEWEST_VERSION));
    }
    int headerBytes = count();
    if (version < 2) {
      in.skipNBytes(headerBytes);
      return Map.of();
    }
    in.skipNBytes(count());
    Map<String, String> common = metadata();
    for (int threads = count(); threads > 0; threads--) {
      Collector.ThreadProfile thread = thread();
      metadata().forEach(thread::metadata);
    }
    return common;
  }

  private Collector.ThreadProfile thread() throws IOException {
    return collector.thread(in.readInt(), in.readInt(), in.readInt());
  }

  private Map<String, String> metadata() throws IOException {
    Map<String, String> values = new LinkedHashMap<>();
    for (int left = count(); left > 0; left--) {
      values.put(in.readUTF(), in.readUTF());
    }
    return values;
  }

  private <T> List<T> list(Item<T> item) throws IOException {
    List<T> items = new ArrayList<>();
    for (int left = count(); left > 0; left--) {
      items.add(item.read());
    }
    return items;
  }

  private <T> T pick(List<T> defined, String what) throws IOException {
    int index = in.readInt();
    if (index < 0 || index >= defined.size()) {
      throw new InputException(
          "%s: uses %s %d, but defines %d".formatted(path, what, index, defined.size()));
    }
    return defined.get(index);
  }

  private int count() throws IOException {
    int count = in.readInt();
    if (count < 0) {
      throw new InputException(path + ": is damaged: it has a count of " + count);
    }
    return count;
  }
}
