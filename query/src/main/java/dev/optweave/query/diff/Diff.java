package dev.optweave.query.diff;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.optweave.query.Listing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What changed from one build or run to another. Rows rank by their change in measured cost, and
 * without one by their kinds of change.
 *
 * @param related false if so little matches that no rows are given, unless all are asked for
 * @param matchedShare of the program's own code, in the build of which more matches; from 0 to 1
 * @param event that the costs of rows count
 * @param totals figures of the whole program or run
 * @param trace null unless both sides have one
 * @param hiddenRows how many more changed rows there are with {@code all}
 * @param notes sentences on what limits the comparison
 */
public record Diff(
    Build old,
    @JsonProperty("new") Build now,
    boolean related,
    double matchedShare,
    Matched matchedFunctions,
    Matched matchedLoops,
    @Nullable String event,
    List<Total> totals,
    @Nullable TraceDiff trace,
    List<Count> counts,
    List<DiffRow> loops,
    List<DiffRow> functions,
    int hiddenRows,
    List<String> notes,
    @Nullable Gate gate)
    implements Listing<DiffRow> {
  /**
   * One side.
   *
   * @param compiler of most of the code that changed, as the debug information has it
   * @param ownFlags those recorded for that code in this build alone
   * @param repeats how many runs were measured; 0 for a build
   */
  public record Build(
      String subject, String path, @Nullable String compiler, List<String> ownFlags, int repeats) {}

  public record Matched(int pairs, int onlyOld, int onlyNew) {}

  /** Such as "wall time". */
  public record Total(String name, Measure measure, List<Detail> details) {
    static Total ofTime(String name, Measure measure) {
      return new Total(name, measure, measure.details(Change.SLOWER, Change.FASTER));
    }
  }

  /** How many of the listed loops and functions have a kind of change. */
  public record Count(Change change, Change.Effect effect, int loops, int functions) {}

  /**
   * What a gate found.
   *
   * @param unusedAcceptances entries of the file of accepted changes that fit no change
   * @param doubts why it can't judge all that it was asked to
   */
  public record Gate(
      Verdict verdict,
      List<Change> failOn,
      int failures,
      int accepted,
      int unusedAcceptances,
      List<String> doubts) {
    public enum Verdict {
      PASSED,
      FAILED,
      UNDECIDED
    }
  }

  public Diff withRows(List<DiffRow> otherLoops, List<DiffRow> otherFunctions) {
    return new Diff(
        old,
        now,
        related,
        matchedShare,
        matchedFunctions,
        matchedLoops,
        event,
        totals,
        trace,
        counts,
        otherLoops,
        otherFunctions,
        hiddenRows,
        notes,
        gate);
  }

  /** With at most so many rows in each list of its traces. */
  public Diff withTraceRows(int most) {
    return new Diff(
        old,
        now,
        related,
        matchedShare,
        matchedFunctions,
        matchedLoops,
        event,
        totals,
        trace == null ? null : trace.first(most),
        counts,
        loops,
        functions,
        hiddenRows,
        notes,
        gate);
  }

  @Override
  public List<DiffRow> rows() {
    return loops;
  }
}
