package dev.optweave.query.advise.trial;

import dev.optweave.capture.trial.OutputMatch;
import dev.optweave.capture.trial.Race;
import java.util.List;

/**
 * A changed program beside the original. The seconds are medians of wall time.
 *
 * @param speed faster or slower only if every run of the one beat every run of the other
 * @param text all of this in a sentence
 */
public record Timing(
    int runs,
    double originalSeconds,
    double changedSeconds,
    Speed speed,
    OutputMatch.Kind output,
    String text) {

  public enum Speed {
    FASTER,
    SLOWER,
    WITHIN_NOISE
  }

  /** With five runs each, equal programs fall apart like that in one case of 126. */
  static final int RUNS = 5;

  /** Two links of the same code can differ by this much, through their alignment alone. */
  private static final double LEAST_RATIO = 1.02;

  static Timing of(Race.Result race) {
    double[] old = seconds(race.original());
    double[] now = seconds(race.changed());
    double before = old[old.length / 2];
    double after = now[now.length / 2];
    Race.Lap last = race.changed().getLast();
    if (last.status() != 0) {
      String text = "The changed program ended with status " + last.status() + lastLine(last);
      return new Timing(
          now.length, before, after, Speed.WITHIN_NOISE, OutputMatch.Kind.DIFFERENT, text);
    }
    Speed speed =
        now[now.length - 1] < old[0] && before > LEAST_RATIO * after
            ? Speed.FASTER
            : old[old.length - 1] < now[0] && after > LEAST_RATIO * before
                ? Speed.SLOWER
                : Speed.WITHIN_NOISE;
    String verdict =
        switch (speed) {
          case FASTER -> "%.2f times as fast".formatted(before / after);
          case SLOWER -> "%.2f times as slow".formatted(after / before);
          case WITHIN_NOISE -> "within noise";
        };
    OutputMatch match =
        OutputMatch.of(race.original().stream().map(Race.Lap::output).toList(), last.output());
    String text =
        "%.3f s to %.3f s, %s (medians of %d runs each); %s"
            .formatted(before, after, verdict, now.length, match.text());
    return new Timing(now.length, before, after, speed, match.kind(), text);
  }

  static String lastLine(Race.Lap lap) {
    return lap.errors().strip().lines().reduce((_, later) -> later).map(": "::concat).orElse("");
  }

  private static double[] seconds(List<Race.Lap> laps) {
    return laps.stream().mapToDouble(Race.Lap::seconds).sorted().toArray();
  }
}
