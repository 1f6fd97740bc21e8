package dev.optweave.profile.tau;

import dev.optweave.core.InputException;
import dev.optweave.core.Warnings;
import dev.optweave.profile.ranks.Metric;
import dev.optweave.profile.ranks.RankValues;
import dev.optweave.profile.ranks.RankValuesBuilder;
import dev.optweave.profile.ranks.Series.Kind;
import dev.optweave.profile.ranks.Timer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives meaning to TAU's names and groups, which are the same in all three of its formats. */
final class Collector {
  private static final Pattern PLACE = Pattern.compile("\\[\\{([^{}]++)\\} \\{(\\d{1,9})[,}]");
  private static final Pattern PEER = Pattern.compile("Message size sent to node (\\d{1,9})");
  private static final Pattern SAMPLED = Pattern.compile("\\[(SAMPLE|CONTEXT|UNWIND|SUMMARY)\\]");
  private static final Pattern CLOCK = Pattern.compile(".*(TIME|_TIMERS|Time).*");
  private static final Set<String> HOST_KEYS =
      Set.of("Hostname", "Node Name", "MPI Processor Name");

  record Definition(Timer timer, boolean isMpi, String rawName, String groups) {}

  /** One thread's part of the profile. */
  final class ThreadProfile {
    private final int rank;
    private final int context;
    private final int thread;
    private final int index;

    /** For each metric, the exclusive cost outside and inside MPI. */
    private final Map<Metric, double[]> sums = new LinkedHashMap<>();

    private ThreadProfile(int rank, int context, int thread, int index) {
      this.context = context;
      this.thread = thread;
      this.rank = rank;
      this.index = index;
    }

    /** False if it was measured before. */
    boolean measured(Metric metric) {
      if (copy != null) {
        copy.accept(new TauRow.Measured(nth++, rank, context, thread, metric.name()));
      }
      values.measured(index, metric);
      return sums.putIfAbsent(metric, new double[2]) == null;
    }

    void cost(Definition of, Metric metric, double calls, double exclusive, double inclusive) {
      requireFinite(calls + exclusive + inclusive, of.timer.name());
      if (copy != null) {
        copy.accept(
            new TauRow.Cost(
                nth++,
                rank,
                context,
                thread,
                of.rawName,
                of.groups,
                metric.name(),
                calls,
                exclusive,
                inclusive));
      }
      values.cost(of.timer, index, metric, calls, exclusive, inclusive);
      if (of.timer.kind() == Kind.TIMER) {
        sums.computeIfAbsent(metric, _ -> new double[2])[of.isMpi ? 1 : 0] += exclusive;
        hasMpi |= of.isMpi;
      }
    }

    /**
     * The events of single peers would make ranks × ranks values, so only the peers are counted.
     */
    void userEvent(String rawName, double count, double mean) {
      if (copy != null && count > 0) {
        copy.accept(new TauRow.UserEvent(nth++, rank, context, thread, rawName, count, mean));
      }
      String name = rawName.strip();
      Matcher peer = PEER.matcher(name);
      if (peer.matches() && count > 0) {
        peers.computeIfAbsent(rank, _ -> new HashSet<>()).add(Integer.valueOf(peer.group(1)));
      } else if (!peer.lookingAt() && !name.startsWith("[GROUP=M") && count > 0) {
        if (Double.isFinite(count * mean)) {
          values.counter(
              name, name.startsWith("Message size") ? "B" : "", rank, count, count * mean);
        } else {
          warnings.add(
              "user events left out", path + ": '" + name + "' has no finite value on some rank");
        }
      }
    }

    void metadata(String name, String value) {
      if (copy != null) {
        copy.accept(new TauRow.Metadata(nth++, rank, context, thread, name, value));
      }
      values.metadata(name, rank, value);
      if (HOST_KEYS.contains(name)) {
        values.host(rank, value);
      } else if (name.equals("MPI Comm World Size") && value.matches("\\d{1,9}")) {
        values.expect(Integer.parseInt(value));
      }
    }

    private void requireFinite(double value, String name) {
      if (!Double.isFinite(value)) {
        throw new InputException(
            "%s: '%s' has no finite value on rank %d".formatted(path, name, rank));
      }
    }
  }

  private final Path path;
  private final Warnings warnings;
  private final RankValuesBuilder values = new RankValuesBuilder();
  private final Map<Integer, ThreadProfile> threads = new TreeMap<>();
  private final Map<String, Definition> definitions = new HashMap<>();
  private final Map<Integer, Set<Integer>> peers = new HashMap<>();
  private boolean hasMpi;
  private @Nullable Consumer<TauRow> copy;
  long nth;

  Collector(Path path, Warnings warnings) {
    this.path = path;
    this.warnings = warnings;
  }

  /** From now on, all that is collected goes to this too, as rows that count from a number. */
  void copyTo(Consumer<TauRow> rows, long firstNth) {
    copy = rows;
    nth = firstNth;
  }

  /** Collects what was copied from another. */
  void take(TauRow row) {
    switch (row) {
      case TauRow.Measured it -> {
        if (!thread(it.rank(), it.context(), it.thread()).measured(metric(it.metric()))) {
          throw new InputException(
              path + ": holds " + it.metric() + " twice for rank " + it.rank());
        }
      }
      case TauRow.Metadata it ->
          thread(it.rank(), it.context(), it.thread()).metadata(it.name(), it.value());
      case TauRow.Cost it ->
          thread(it.rank(), it.context(), it.thread())
              .cost(
                  define(it.timer(), it.timerGroups()),
                  metric(it.metric()),
                  it.calls(),
                  it.exclusive(),
                  it.inclusive());
      case TauRow.UserEvent it ->
          thread(it.rank(), it.context(), it.thread()).userEvent(it.name(), it.count(), it.mean());
    }
  }

  static Metric metric(String name) {
    return new Metric(name.strip(), CLOCK.matcher(name).matches() ? Metric.MICROSECONDS : "");
  }

  ThreadProfile thread(int node, int context, int thread) {
    if (node < 0) {
      throw new InputException(path + ": names the rank " + node);
    }
    int index = values.thread(node, context == 0 ? "" + thread : context + "." + thread);
    return threads.computeIfAbsent(index, _ -> new ThreadProfile(node, context, thread, index));
  }

  /** Groups are separated by bars. */
  Definition define(String rawName, String groups) {
    return definitions.computeIfAbsent(rawName, _ -> classify(rawName, groups));
  }

  RankValues build() {
    for (ThreadProfile thread : threads.values()) {
      thread.sums.forEach(
          (metric, sum) -> {
            values.sum(RankValues.COMPUTATION, thread.index, metric, sum[0]);
            if (hasMpi) {
              values.sum(RankValues.MPI, thread.index, metric, sum[1]);
              values.sum(RankValues.TOTAL, thread.index, metric, sum[0] + sum[1]);
            }
          });
      if (!peers.isEmpty()) {
        int count = peers.getOrDefault(thread.rank, Set.of()).size();
        values.metadata("ranks sent to", thread.rank, Integer.toString(count));
      }
    }
    return values.build(path, "TAU", warnings);
  }

  private Definition classify(String rawName, String groupList) {
    List<String> groups = Arrays.stream(groupList.split("\\|", -1)).map(String::strip).toList();
    List<String> steps = Arrays.stream(rawName.split(" => ", -1)).map(String::strip).toList();
    String name = steps.stream().collect(Collectors.joining(" => "));
    Kind kind;
    if (steps.size() > 1 || groups.contains("TAU_PARAM") || name.contains(" [ <")) {
      kind = Kind.CALL_PATH;
    } else {
      kind = SAMPLED.matcher(name).lookingAt() ? Kind.SAMPLE : Kind.TIMER;
    }
    // A throttled timer loses its group.
    boolean isMpi = groups.contains("MPI") || name.startsWith("MPI_");
    return new Definition(
        values.timer(kind, name, () -> place(steps.getLast())), isMpi, rawName, groupList);
  }

  private static Timer.@Nullable Place place(String name) {
    Matcher place = PLACE.matcher(name);
    return place.find() && Integer.parseInt(place.group(2)) > 0
        ? new Timer.Place(place.group(1), Integer.parseInt(place.group(2)), null)
        : null;
  }
}
