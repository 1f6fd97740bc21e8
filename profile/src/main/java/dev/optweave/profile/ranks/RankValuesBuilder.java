package dev.optweave.profile.ranks;

import dev.optweave.core.InputException;
import dev.optweave.core.IntList;
import dev.optweave.core.LongList;
import dev.optweave.core.Warnings;
import dev.optweave.profile.ranks.RankValues.RankThread;
import dev.optweave.profile.ranks.Series.Kind;
import dev.optweave.profile.ranks.Series.Part;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Collects values in any order. Only what is given takes memory, however high its rank. */
public final class RankValuesBuilder {
  /** The metadata that numbers the hosts, in the order of their first ranks. */
  static final String HOST_NUMBER = "host number";

  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d{1,3})?");
  private static final List<String> SUMS =
      List.of(RankValues.COMPUTATION, RankValues.MPI, RankValues.WAITING, RankValues.TOTAL);

  /**
   * Beyond this many ranks, one in a hundred must be there, or a number is likely to be damaged.
   */
  private static final int SURELY_SOUND = 1 << 17;

  private record Name(Kind kind, String name) {}

  private record Label(Kind kind, String name, Part part, String unit) {}

  /** Several values of one rank add up. */
  private record Sparse(IntList ranks, LongList bits) {
    double[] spread(int size, BitSet zeros) {
      double[] values = new double[size];
      Arrays.setAll(values, rank -> zeros.get(rank) ? 0 : Double.NaN);
      for (int i = 0; i < ranks.size(); i++) {
        double before = values[ranks.get(i)];
        values[ranks.get(i)] =
            (Double.isNaN(before) ? 0 : before) + Double.longBitsToDouble(bits.get(i));
      }
      return values;
    }
  }

  final Map<RankThread, Integer> threads = new LinkedHashMap<>();
  final Map<Metric, BitSet> measured = new LinkedHashMap<>();
  final Map<Integer, String> hosts = new TreeMap<>();
  private final Map<Name, Timer> timers = new LinkedHashMap<>();
  private final Map<Label, Sparse> numbers = new LinkedHashMap<>();
  private final Map<String, Map<Integer, Double>> numericMetadata = new TreeMap<>();
  private final Map<String, String> firstMetadata = new TreeMap<>();
  private final Map<String, Boolean> varies = new HashMap<>();
  private int expected;

  /** The index of a thread, whose rank is no longer missing. */
  public int thread(int rank, String name) {
    return threads.computeIfAbsent(new RankThread(rank, name), _ -> threads.size());
  }

  /** The run is known to have had so many ranks, even if the last are missing. */
  public void expect(int ranks) {
    expected = Math.max(expected, ranks);
  }

  /** Says that a thread's timers were measured, so that those without a cost have 0. */
  public void measured(int thread, Metric metric) {
    measured.computeIfAbsent(metric, _ -> new BitSet()).set(thread);
  }

  public Timer timer(Kind kind, String name, Supplier<Timer.@Nullable Place> place) {
    return timers.computeIfAbsent(new Name(kind, name), _ -> new Timer(kind, name, place));
  }

  /** Calls are NaN where they were not counted. */
  public void cost(
      Timer timer, int thread, Metric metric, double calls, double exclusive, double inclusive) {
    timer.add(thread, metric, calls, exclusive, inclusive);
  }

  public void sum(String name, int thread, Metric metric, double cost) {
    timer(Kind.SUM, name, () -> null).add(thread, metric, Double.NaN, cost, cost);
  }

  /** Adds readings of a counter. */
  public void counter(String name, String unit, int rank, double count, double total) {
    add(new Label(Kind.COUNTER, name, Part.TOTAL, unit), rank, total);
    add(new Label(Kind.COUNTER, name, Part.COUNT, ""), rank, count);
  }

  public void column(String name, String unit, int rank, double value) {
    add(new Label(Kind.COLUMN, name, Part.VALUE, unit), rank, value);
  }

  /** The first value of a rank counts. Numbers make a series. */
  public void metadata(String name, int rank, String value) {
    String text = value.strip();
    if (!firstMetadata.computeIfAbsent(name, _ -> text).equals(text)) {
      varies.put(name, true);
    }
    if (NUMBER.matcher(text).matches() && Double.isFinite(Double.parseDouble(text))) {
      numericMetadata
          .computeIfAbsent(name, _ -> new HashMap<>())
          .putIfAbsent(rank, Double.parseDouble(text));
    }
  }

  public void host(int rank, String host) {
    if (!host.isBlank()) {
      hosts.putIfAbsent(rank, host.strip());
    }
  }

  /** The path is for messages, and the source names what recorded the values. */
  public RankValues build(Path path, String source, Warnings warnings) {
    long found = threads.keySet().stream().mapToInt(RankThread::rank).distinct().count();
    long size =
        Math.max(
            expected, threads.keySet().stream().mapToLong(it -> it.rank() + 1L).max().orElse(0));
    if (found == 0) {
      throw new InputException(path + ": holds values for no rank");
    } else if (size > SURELY_SOUND && size > 100 * found) {
      throw new InputException(
          "%s: counts %d ranks, but holds values for only %d".formatted(path, size, found));
    }
    RankValues values = new RankValues(this, source, (int) size);
    if (values.series().isEmpty()) {
      throw new InputException(path + ": holds no timers and no other numbers");
    } else if (found < size) {
      String first =
          Arrays.stream(values.missing())
              .limit(5)
              .mapToObj(Integer::toString)
              .collect(Collectors.joining(", "));
      warnings.add(
          "inputs with missing ranks",
          "%s: has values for %d of %d ranks; missing: %s%s"
              .formatted(path, found, size, first, size - found > 5 ? " and more" : ""));
    }
    return values;
  }

  static List<Metric> timeFirst(Collection<Metric> metrics) {
    return metrics.stream()
        .sorted(
            Comparator.comparing((Metric it) -> !it.equals(Metric.TIME))
                .thenComparing(it -> !it.unit().equals(Metric.MICROSECONDS)))
        .toList();
  }

  List<Timer> timers() {
    return timers.values().stream()
        .filter(timer -> !timer.rows.isEmpty())
        .sorted(
            Comparator.comparing(Timer::kind)
                .thenComparingInt(it -> it.kind() == Kind.SUM ? SUMS.indexOf(it.name()) : 0))
        .toList();
  }

  Map<String, String> sharedMetadata() {
    Map<String, String> shared = new TreeMap<>(firstMetadata);
    shared.keySet().removeAll(varies.keySet());
    return shared;
  }

  /** A rank that never read a counter has a total of 0, and no mean. */
  List<Series> otherSeries(int size, BitSet present) {
    Map<Label, Supplier<double[]>> all = new LinkedHashMap<>();
    BitSet none = new BitSet();
    numbers.forEach(
        (label, sparse) -> {
          all.put(label, () -> sparse.spread(size, label.kind == Kind.COUNTER ? present : none));
          if (label.part == Part.TOTAL
              && numbers.get(new Label(label.kind, label.name, Part.COUNT, ""))
                  instanceof Sparse counts) {
            all.put(
                new Label(label.kind, label.name, Part.MEAN, label.unit),
                () -> divided(sparse.spread(size, none), counts.spread(size, none)));
          }
        });
    Map<String, Map<Integer, Double>> metadata = new TreeMap<>(numericMetadata);
    Map<String, Double> hostNumbers = new HashMap<>();
    Map<Integer, Double> byRank = new HashMap<>();
    hosts.forEach(
        (rank, host) ->
            byRank.put(rank, hostNumbers.computeIfAbsent(host, _ -> (double) hostNumbers.size())));
    if (hostNumbers.size() > 1) {
      metadata.putIfAbsent(HOST_NUMBER, byRank);
    }
    metadata.forEach(
        (name, known) ->
            all.put(new Label(Kind.METADATA, name, Part.VALUE, ""), () -> dense(known, size)));
    List<Series> series = new ArrayList<>();
    all.forEach(
        (it, values) -> series.add(new Series(it.kind, it.name, it.part, null, it.unit, values)));
    return series;
  }

  private void add(Label label, int rank, double value) {
    Sparse sparse = numbers.computeIfAbsent(label, _ -> new Sparse(new IntList(), new LongList()));
    sparse.ranks.add(rank);
    sparse.bits.add(Double.doubleToRawLongBits(value));
  }

  private static double[] dense(Map<Integer, Double> known, int size) {
    double[] values = new double[size];
    Arrays.setAll(values, rank -> known.getOrDefault(rank, Double.NaN));
    return values;
  }

  private static double[] divided(double[] totals, double[] counts) {
    Arrays.setAll(totals, rank -> counts[rank] > 0 ? totals[rank] / counts[rank] : Double.NaN);
    return totals;
  }
}
