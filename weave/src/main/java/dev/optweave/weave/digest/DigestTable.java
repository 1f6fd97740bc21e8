package dev.optweave.weave.digest;

import dev.optweave.profile.tau.TauRow;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A table of a digest. Its columns are the components of a record, so renaming one changes the
 * stored format.
 */
public enum DigestTable {
  LANES(TraceRows.LaneRow.class, "lane"),
  METADATA(TraceRows.MetadataRow.class, ""),
  PROBLEMS(TraceRows.ProblemRow.class, ""),
  REGIONS(TraceRows.RegionRow.class, "region"),
  SITES(TraceRows.SiteRow.class, "site"),
  CALLS(TraceRows.CallRow.class, "lane"),
  THROTTLES(TraceRows.ThrottleRow.class, "time_nanos"),
  MESSAGES(TraceRows.MessageRow.class, ""),
  WAITS(TraceRows.WaitRow.class, "lane, nth"),
  COUNTERS(TraceRows.CounterRow.class, "lane, nth"),
  TIMELINE(TraceRows.StepRow.class, "lane, start_nanos"),
  EVENTS(SampleRows.EventRow.class, "event"),
  THREADS(SampleRows.ThreadRow.class, "lane"),
  FRAMES(SampleRows.FrameRow.class, "frame"),
  STACKS(SampleRows.StackRow.class, "depth, stack"),
  SAMPLES(SampleRows.SampleRow.class, ""),
  ARCS(SampleRows.ArcRow.class, "arc"),
  TAU_THREADS(TauRow.Measured.class, "nth"),
  TAU_METADATA(TauRow.Metadata.class, "nth"),
  TAU_TIMERS(TauRow.Cost.class, "nth"),
  TAU_EVENTS(TauRow.UserEvent.class, "nth");

  private final Class<? extends Record> type;

  /** The columns by which its reader needs it sorted, if any. */
  final String order;

  DigestTable(Class<? extends Record> type, String order) {
    this.type = type;
    this.order = order;
  }

  static DigestTable of(Class<?> type) {
    return Arrays.stream(values()).filter(it -> it.type == type).findFirst().orElseThrow();
  }

  public Class<? extends Record> type() {
    return type;
  }

  public String folder() {
    return name().toLowerCase(Locale.ROOT);
  }

  public List<RecordComponent> columns() {
    return List.of(type.getRecordComponents());
  }

  public static String nameOf(RecordComponent column) {
    return column.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
  }

  /** As both Spark and DuckDB call it. */
  public static String sqlType(RecordComponent column) {
    Class<?> type = column.getType();
    if (type == long.class || type == Long.class) {
      return "BIGINT";
    }
    return type == int.class ? "INT" : type == double.class ? "DOUBLE" : "STRING";
  }

  public static boolean isNullable(RecordComponent column) {
    return column.getAnnotatedType().isAnnotationPresent(Nullable.class);
  }

  public static @Nullable Object valueOf(RecordComponent column, Object row) {
    try {
      return column.getAccessor().invoke(row);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** How a constant is stored. */
  public static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
