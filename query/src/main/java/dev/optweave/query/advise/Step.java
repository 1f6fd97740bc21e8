package dev.optweave.query.advise;

import dev.optweave.capture.trial.Edit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One part of a change.
 *
 * @param text an imperative, in lower case and without a full stop
 * @param danger a sentence on the risk; empty if there is nothing to say
 * @param milder steps that may do in its place, the mildest first
 */
public record Step(
    String text,
    List<String> flags,
    @Nullable Edit edit,
    Risk risk,
    String danger,
    List<Step> milder) {

  public static Step flags(String flags, Risk risk, String danger, Step... milder) {
    return new Step(
        "add " + flags, List.of(flags.split(" ", -1)), null, risk, danger, List.of(milder));
  }

  /** One that the user has to work out, and that so can't be tried. */
  public static Step byHand(String text, Risk risk, String danger) {
    return new Step(text, List.of(), null, risk, danger, List.of());
  }

  public static Step edit(String text, @Nullable Edit edit, Risk risk, String danger) {
    return new Step(text, List.of(), edit, risk, danger, List.of());
  }

  public boolean canBeTried() {
    return edit != null || !flags.isEmpty();
  }
}
