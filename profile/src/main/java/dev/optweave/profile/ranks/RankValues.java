package dev.optweave.profile.ranks;

import dev.optweave.profile.ranks.Series.Kind;
import dev.optweave.profile.ranks.Series.Part;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All that is known of each rank of one run. Any thread may read it. */
public final class RankValues {
  /** The names of the sums of timers. Computation is all but MPI. */
  public static final String COMPUTATION = "computation";

  public static final String MPI = "MPI";
  public static final String WAITING = "waiting";
  public static final String TOTAL = "total";

  /** A thread, named as its source names it. */
  public record RankThread(int rank, String name) {}

  private final String source;
  private final int size;
  private final BitSet present = new BitSet();
  private final List<RankThread> threads;
  private final Map<Metric, BitSet> measured;
  private final List<Timer> timers;
  private final Map<Integer, String> hosts;
  private final Map<String, String> shared;
  private final Map<String, Series> series = new LinkedHashMap<>();

  RankValues(RankValuesBuilder built, String source, int size) {
    this.source = source;
    this.size = size;
    threads = List.copyOf(built.threads.keySet());
    threads.forEach(thread -> present.set(thread.rank));
    measured = built.measured;
    timers = built.timers();
    hosts = built.hosts;
    shared = built.sharedMetadata();
    for (Timer timer : timers) {
      seriesOf(timer).forEach(it -> series.put(it.key(), it));
    }
    built.otherSeries(size, present).forEach(it -> series.put(it.key(), it));
  }

  /** What recorded the values, such as "TAU". */
  public String source() {
    return source;
  }

  /** The number of ranks, with those that are missing. Each series is this long. */
  public int size() {
    return size;
  }

  /** The ranks of which nothing is known. */
  public int[] missing() {
    return IntStream.range(0, size).filter(rank -> !present.get(rank)).toArray();
  }

  public List<RankThread> threads() {
    return threads;
  }

  /** Time comes first. None for a table. */
  public List<Metric> metrics() {
    return RankValuesBuilder.timeFirst(measured.keySet());
  }

  /** The sums come first. */
  public List<Timer> timers() {
    return timers;
  }

  public @Nullable String host(int rank) {
    return hosts.get(rank);
  }

  /** The metadata that is the same wherever it is given. */
  public Map<String, String> sharedMetadata() {
    return shared;
  }

  /** The first is the one to show at first: the time of computation, if there are timers. */
  public List<Series> series() {
    return List.copyOf(series.values());
  }

  /** By {@link Series#key}. A sum whose name has a * is made of the timers that it matches. */
  public @Nullable Series find(String key) {
    if (series.get(key) instanceof Series listed) {
      return listed;
    }
    for (Metric metric : metrics()) {
      String start = "sum/value/" + metric.name() + "/";
      if (key.startsWith(start) && sumOf(key.substring(start.length())) instanceof Timer sum) {
        return series(sum, metric, Part.EXCLUSIVE);
      }
    }
    return null;
  }

  /**
   * The exclusive costs of the timers whose names match, with * for any text; null if none does.
   */
  public @Nullable Timer sumOf(String pattern) {
    String[] pieces = pattern.split("\\*", -1);
    Timer sum = new Timer(Kind.SUM, pattern, () -> null);
    for (Timer timer : timers) {
      if (pieces.length > 1 && timer.kind() == Kind.TIMER && matches(timer.name(), pieces)) {
        timer.rows.forEach(
            (metric, rows) -> {
              for (int row = 0; row < rows.threads.size(); row++) {
                double cost = rows.get(row, Part.EXCLUSIVE);
                sum.add(rows.threads.get(row), metric, rows.get(row, Part.CALLS), cost, cost);
              }
            });
      }
    }
    return sum.rows.isEmpty() ? null : sum;
  }

  /** A timer's exclusive or inclusive cost or its calls, summed over each rank's threads. */
  public Series series(Timer timer, Metric metric, Part part) {
    if (part == Part.CALLS) {
      return new Series(
          timer.kind(), timer.name(), part, null, "", () -> byRank(timer, metric, part));
    }
    Part named = timer.kind() == Kind.SUM ? Part.VALUE : part;
    return new Series(timer.kind(), timer.name(), named, metric, () -> byRank(timer, metric, part));
  }

  /** The same for each of the {@link #threads}. */
  public double[] byThread(Timer timer, Metric metric, Part part) {
    double[] values = new double[threads.size()];
    BitSet known = measured.getOrDefault(metric, new BitSet());
    boolean isCounted = part != Part.CALLS || timer.countsCalls(metric);
    Arrays.setAll(values, thread -> isCounted && known.get(thread) ? 0 : Double.NaN);
    if (timer.rows.get(metric) instanceof Timer.Rows rows) {
      for (int row = 0; row < rows.threads.size(); row++) {
        values[rows.threads.get(row)] += rows.get(row, part);
      }
    }
    return values;
  }

  public boolean measures(Timer timer, Metric metric) {
    return timer.rows.containsKey(metric);
  }

  private double[] byRank(Timer timer, Metric metric, Part part) {
    double[] values = new double[size];
    Arrays.fill(values, Double.NaN);
    double[] parts = byThread(timer, metric, part);
    for (int thread = 0; thread < parts.length; thread++) {
      int rank = threads.get(thread).rank;
      if (!Double.isNaN(parts[thread])) {
        values[rank] = Double.isNaN(values[rank]) ? parts[thread] : values[rank] + parts[thread];
      }
    }
    return values;
  }

  private List<Series> seriesOf(Timer timer) {
    List<Series> all = new ArrayList<>();
    List<Metric> metrics = metrics().stream().filter(it -> measures(timer, it)).toList();
    for (Metric metric : metrics) {
      all.add(series(timer, metric, Part.EXCLUSIVE));
      if (timer.kind() != Kind.SUM) {
        all.add(series(timer, metric, Part.INCLUSIVE));
      }
    }
    metrics.stream()
        .filter(timer::countsCalls)
        .findFirst()
        .ifPresent(metric -> all.add(series(timer, metric, Part.CALLS)));
    return all;
  }

  private static boolean matches(String name, String[] pieces) {
    int at = name.startsWith(pieces[0]) ? pieces[0].length() : -1;
    for (int i = 1; at >= 0 && i < pieces.length - 1; i++) {
      int found = name.indexOf(pieces[i], at);
      at = found < 0 ? -1 : found + pieces[i].length();
    }
    return at >= 0 && name.substring(at).endsWith(pieces[pieces.length - 1]);
  }
}
