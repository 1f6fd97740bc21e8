package dev.optweave.profile.ranks;

import dev.optweave.core.IntList;
import dev.optweave.core.LongList;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A function, a marked region or a sum of such, and what it cost each thread that entered it. */
public final class Timer {
  /**
   * Where it is defined.
   *
   * @param module the id of the module that holds its code, if that is known
   */
  public record Place(String file, int line, @Nullable String module) {}

  /** Several rows of one thread add up. */
  static final class Rows {
    final IntList threads = new IntList();
    private final LongList bits = new LongList();

    double get(int row, Series.Part part) {
      return Double.longBitsToDouble(bits.get(3 * row + part.ordinal()));
    }
  }

  private final Series.Kind kind;
  private final String name;
  private final Supplier<@Nullable Place> place;
  final Map<Metric, Rows> rows = new HashMap<>();

  Timer(Series.Kind kind, String name, Supplier<@Nullable Place> place) {
    this.kind = kind;
    this.name = name;
    this.place = place;
  }

  public Series.Kind kind() {
    return kind;
  }

  public String name() {
    return name;
  }

  public @Nullable Place place() {
    return place.get();
  }

  /** Calls are NaN where they were not counted. */
  void add(int thread, Metric metric, double calls, double exclusive, double inclusive) {
    Rows its = rows.computeIfAbsent(metric, _ -> new Rows());
    its.threads.add(thread);
    its.bits.add(Double.doubleToRawLongBits(exclusive));
    its.bits.add(Double.doubleToRawLongBits(inclusive));
    its.bits.add(Double.doubleToRawLongBits(calls));
  }

  boolean countsCalls(Metric metric) {
    return rows.get(metric) instanceof Rows its && !Double.isNaN(its.get(0, Series.Part.CALLS));
  }
}
