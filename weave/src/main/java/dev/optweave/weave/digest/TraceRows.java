package dev.optweave.weave.digest;

import dev.optweave.trace.Calls;
import dev.optweave.trace.LaneRole;
import dev.optweave.trace.Problem;
import dev.optweave.trace.RegionKind;
import dev.optweave.trace.analysis.Wait;
import dev.optweave.trace.analysis.WaitKind;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The rows of a trace's tables, which docs/scale.md describes. Regions and sites may be -1. */
public final class TraceRows {
  /** A lane without events has no start or end. */
  public record LaneRow(
      int lane,
      String host,
      int rank,
      int pid,
      long thread,
      String name,
      @Nullable String processName,
      LaneRole role,
      @Nullable Long startNanos,
      @Nullable Long endNanos,
      long clockOffsetNanos,
      long busyNanos,
      long idleNanos,
      long calls,
      long messages,
      long messageBytes,
      long collectives)
      implements Serializable {}

  public record MetadataRow(int lane, String name, String value) implements Serializable {}

  public record ProblemRow(int lane, Problem problem, long count) implements Serializable {}

  public record RegionRow(
      int region,
      String name,
      RegionKind kind,
      @Nullable String file,
      int line,
      @Nullable String module,
      @Nullable String buildId,
      long address)
      implements Serializable {}

  public record SiteRow(
      int site,
      @Nullable String file,
      int line,
      @Nullable String module,
      @Nullable String buildId,
      long address)
      implements Serializable {}

  public record CallRow(
      int lane,
      int region,
      long calls,
      long unlistedCalls,
      long inclusiveNanos,
      long exclusiveNanos,
      long longestNanos,
      long bytes)
      implements Serializable {}

  public record ThrottleRow(int lane, int region, long timeNanos) implements Serializable {}

  /** The least and the most are 0 where there are none. */
  public record MessageRow(
      int lane,
      int receiver,
      long count,
      long bytes,
      long oneSidedCount,
      long oneSidedBytes,
      long matched,
      long latencyNanos,
      long leastLatencyNanos,
      long mostLatencyNanos,
      long roundTrips,
      long roundTripNanos,
      long leastRoundTripNanos,
      long mostRoundTripNanos)
      implements Serializable {}

  public record WaitRow(
      int lane,
      int nth,
      WaitKind kind,
      int region,
      int site,
      int callerRegion,
      int causeLane,
      int causeRegion,
      int causeSite,
      long count,
      long nanos,
      long longestStartNanos,
      long longestEndNanos,
      int rootLane)
      implements Serializable {
    public WaitRow withRoot(int root) {
      return new WaitRow(
          lane,
          nth,
          kind,
          region,
          site,
          callerRegion,
          causeLane,
          causeRegion,
          causeSite,
          count,
          nanos,
          longestStartNanos,
          longestEndNanos,
          root);
    }

    public Wait longest(long call) {
      return new Wait(kind, longestStartNanos, longestEndNanos, call, causeLane, Calls.NONE);
    }
  }

  public record CounterRow(
      int lane,
      int nth,
      String name,
      String unit,
      long readings,
      double least,
      double total,
      double most,
      double change,
      long notFinite)
      implements Serializable {}

  /** One step of time on one lane, and the region that was innermost for the longest. */
  public record StepRow(int lane, long startNanos, long endNanos, int region, long busyNanos)
      implements Serializable {}

  private TraceRows() {}
}
