package dev.optweave.query.diff;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.optweave.weave.diff.Pair;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A source loop or a function in both builds.
 *
 * @param function its name; for a loop, that of the function whose text holds it
 * @param old null if only the new build has it, as is {@code new} the other way round
 * @param copies how many pairs of a loop's copies were compared
 * @param estimate from llvm-mca, assuming cache hits
 * @param cost null without profiles, or where neither has a sample here
 */
public record DiffRow(
    Kind kind,
    String function,
    @Nullable Site old,
    @JsonProperty("new") @Nullable Site now,
    List<Change> changes,
    List<Detail> details,
    int copies,
    @Nullable Cycles estimate,
    @Nullable Measure cost) {
  public enum Kind {
    LOOP,
    FUNCTION
  }

  /**
   * Where it is in one build. Of a loop with several copies, this is the one that changed most.
   *
   * @param file as the compiler recorded it
   * @param path where that file is on this machine
   * @param source the text of a loop's line
   * @param symbol of the function that holds the code
   * @param state such as "scalar, unrolled 4 times"
   */
  public record Site(
      String module,
      @Nullable String file,
      @Nullable Integer line,
      @Nullable String path,
      @Nullable String source,
      @Nullable String symbol,
      @Nullable String address,
      String state) {}

  /** Estimated cycles for one iteration of the source loop. */
  public record Cycles(String cpu, double old, @JsonProperty("new") double now) {}

  /** The new site, or else the old one. */
  public Site site() {
    return new Pair<>(old, now).either();
  }
}
