package dev.optweave.query.advise;

import dev.optweave.query.advise.trial.Attempt;
import dev.optweave.query.advise.trial.Timing;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thing that is worth changing. It need not be about code, and then its place is null.
 *
 * @param kind what is wrong
 * @param gain what the change brings
 * @param share of the measured cost that is at stake, from 0 to 1; null without a measurement
 * @param flags to add to the unit's own command
 * @param patch a unified diff
 * @param triable whether there is something to compile, and a kept command to do it with
 * @param verified whether a trial showed that the flags and the patch bring the gain
 * @param outcome what the trials showed, in a sentence
 * @param timing of the changed program beside the original
 */
public record Advice(
    String id,
    String kind,
    String gain,
    String summary,
    @Nullable String module,
    @Nullable String symbol,
    @Nullable String name,
    @Nullable String file,
    @Nullable Integer line,
    @Nullable String source,
    @Nullable Double share,
    List<Evidence> evidence,
    String change,
    List<String> flags,
    @Nullable String patch,
    Risk risk,
    String riskText,
    boolean triable,
    boolean verified,
    @Nullable String outcome,
    List<Attempt> trials,
    @Nullable Timing timing) {
  /** For a reader who can't try it: without the text of its line, and perhaps without its patch. */
  public Advice shared(boolean keepsPatch) {
    return new Advice(
        id,
        kind,
        gain,
        summary,
        module,
        symbol,
        name,
        file,
        line,
        null,
        share,
        evidence,
        change,
        flags,
        keepsPatch ? patch : null,
        risk,
        riskText,
        false,
        verified,
        outcome,
        trials,
        timing);
  }
}
