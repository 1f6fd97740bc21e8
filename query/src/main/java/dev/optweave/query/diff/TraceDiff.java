package dev.optweave.query.diff;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.optweave.trace.analysis.WaitKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the waits and calls of two traces differ. Times are summed over lanes, and the greatest
 * change comes first.
 */
public record TraceDiff(
    List<WaitKindChange> waitKinds, List<WaitChange> waits, List<CallChange> calls) {

  public record WaitKindChange(WaitKind kind, Measure seconds) {}

  /**
   * The waits of one kind at one line.
   *
   * @param call in which the lanes waited, such as MPI_Recv
   * @param old null, like {@code new}, if that run has no such wait
   */
  public record WaitChange(
      WaitKind kind,
      String call,
      @Nullable TracedSite old,
      @JsonProperty("new") @Nullable TracedSite now,
      Measure seconds) {}

  /**
   * The calls of one function.
   *
   * @param seconds without its traced callees
   */
  public record CallChange(
      String name,
      @Nullable TracedSite old,
      @JsonProperty("new") @Nullable TracedSite now,
      Measure seconds) {}

  /**
   * The line of a wait or the definition of a function, in one run.
   *
   * @param count of the waits or calls
   */
  public record TracedSite(
      @Nullable String function,
      @Nullable String module,
      @Nullable String file,
      @Nullable Integer line,
      long count) {}

  /** With at most so many waits and calls. */
  public TraceDiff first(int most) {
    return new TraceDiff(
        waitKinds, waits.stream().limit(most).toList(), calls.stream().limit(most).toList());
  }
}
