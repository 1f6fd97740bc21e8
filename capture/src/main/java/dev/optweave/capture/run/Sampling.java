package dev.optweave.capture.run;

import java.util.ArrayList;
import java.util.List;

/**
 * How the nodes could sample.
 *
 * @param counters the poorest that any node has
 * @param problems why perf was not used, or stopped early
 */
public record Sampling(Counters counters, List<String> problems) {
  public static final Sampling UNKNOWN = new Sampling(Counters.UNKNOWN, List.of());

  /** Hardware counters, from the poorest up. */
  public enum Counters {
    NONE,
    /** They interrupt some instructions after the one that was counted. */
    SKIDDING,
    PRECISE,
    /** perf was not asked, or is forbidden. */
    UNKNOWN
  }

  List<String> notices(boolean usedTimer, boolean isSimulated) {
    List<String> notices = new ArrayList<>();
    problems.forEach(it -> notices.add(usedTimer ? it + ", so a timer took the samples" : it));
    String remedy = isSimulated ? "" : "; record --simulate gives cache and branch misses";
    if (counters == Counters.NONE) {
      notices.add(
          "the machine has no hardware counters, so no cycles or misses were measured" + remedy);
    } else if (usedTimer) {
      notices.add(
          "the timer reads no hardware counters, so no cycles or misses were measured" + remedy);
    }
    if (usedTimer || counters == Counters.NONE || counters == Counters.SKIDDING) {
      notices.add("without precise events samples skid: cost can show a few instructions late");
    }
    return notices;
  }
}
