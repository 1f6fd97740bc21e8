package dev.optweave.profile.ranks;

import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One number for each rank. */
public final class Series {
  public enum Kind {
    /** Of several timers, such as computation. */
    SUM,
    TIMER,
    /** The part of a timer under some callers, or with some parameter. */
    CALL_PATH,
    /** TAU's samples, which estimate time that its timers count too. */
    SAMPLE,
    COUNTER,
    METADATA,
    /** Of a user's table. */
    COLUMN
  }

  /** Timers have the first three, counters the next three, and all else a value. */
  public enum Part {
    EXCLUSIVE,
    INCLUSIVE,
    CALLS,
    TOTAL,
    COUNT,
    MEAN,
    VALUE
  }

  private final Kind kind;
  private final String name;
  private final Part part;
  private final @Nullable Metric metric;
  private final String unit;
  private final Supplier<double[]> values;

  Series(Kind kind, String name, Part part, Metric metric, Supplier<double[]> values) {
    this(kind, name, part, metric, metric.unit(), values);
  }

  Series(
      Kind kind,
      String name,
      Part part,
      @Nullable Metric metric,
      String unit,
      Supplier<double[]> values) {
    this.kind = kind;
    this.name = name;
    this.part = part;
    this.metric = metric;
    this.unit = unit;
    this.values = values;
  }

  /** Unique among its fellows, and the same in another run: KIND/PART/METRIC/NAME. */
  public String key() {
    return (kind + "/" + part + "/").toLowerCase(Locale.ROOT)
        + (metric == null ? "" : metric.name())
        + "/"
        + name;
  }

  /** Its name, with what tells it from the other series of that name. */
  public String label() {
    String ofMetric = metric == null || metric.equals(Metric.TIME) ? "" : ", " + metric.name();
    boolean isPlain = part == Part.VALUE || part == Part.EXCLUSIVE;
    return name + ofMetric + (isPlain ? "" : ", " + part.name().toLowerCase(Locale.ROOT));
  }

  public Kind kind() {
    return kind;
  }

  public String name() {
    return name;
  }

  public Part part() {
    return part;
  }

  /** Null unless it is a timer's cost, or a sum of such. */
  public @Nullable Metric metric() {
    return metric;
  }

  /** Empty if it has none, or an unknown one. */
  public String unit() {
    return unit;
  }

  /** A new array by rank, with NaN for a missing one. A timer that a rank never entered has 0. */
  public double[] values() {
    return values.get();
  }
}
