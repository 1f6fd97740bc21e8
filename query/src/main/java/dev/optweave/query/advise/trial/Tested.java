package dev.optweave.query.advise.trial;

import dev.optweave.capture.trial.OutputMatch;
import dev.optweave.query.advise.Change;
import dev.optweave.query.advise.Site;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the trials of one piece of advice showed.
 *
 * @param working the smallest and safest change that brought the gain in the code
 * @param site where it did so, if that is a loop around the one that was advised on
 * @param isPromising false where the code changed as hoped and is expected to be no faster
 */
public record Tested(
    @Nullable Change working,
    @Nullable Site site,
    boolean isVerified,
    boolean isPromising,
    String outcome,
    List<Attempt> attempts,
    @Nullable Timing timing) {

  static Tested undecided(String why, List<Attempt> attempts) {
    return new Tested(null, null, false, false, why, attempts, null);
  }

  /** Whether the change was compiled, or even run, and brought little or nothing. */
  public boolean refutes(Change advised) {
    return working != null
        ? !(isVerified && isPromising)
        : advised.canBeTried()
            && attempts.stream().anyMatch(it -> it.result() == Attempt.Result.NO_EFFECT);
  }

  /** A run overrules what the code promised. */
  Tested timed(Timing timing, boolean mustBeFaster) {
    boolean holds =
        timing.output() != OutputMatch.Kind.DIFFERENT
            && (mustBeFaster
                ? timing.speed() == Timing.Speed.FASTER
                : timing.speed() != Timing.Speed.SLOWER);
    return new Tested(
        working, site, holds, timing.speed() == Timing.Speed.FASTER, outcome, attempts, timing);
  }

  Tested unrun(Attempt failure) {
    List<Attempt> all = Stream.concat(attempts.stream(), Stream.of(failure)).toList();
    return new Tested(
        working, site, false, isPromising, outcome + ", but it could not be linked", all, null);
  }
}
