package dev.optweave.query.advise.trial;

import dev.optweave.query.explain.Report;
import org.jspecify.annotations.Nullable;

/** Tells whether a change brought what was hoped for. */
public interface Goal {
  /**
   * What a change brought.
   *
   * @param loop whose estimated cycles show the gain, if they can
   * @param depth 0 if the gain is in the loop itself, 1 if in the one around it, and so on
   * @param text such as "now 4 lanes"
   */
  record Gain(@Nullable Report loop, int depth, String text) {}

  /** Null if it brought nothing. */
  @Nullable Gain judge(Specimen before, Specimen after);
}
