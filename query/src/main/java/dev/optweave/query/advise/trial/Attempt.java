package dev.optweave.query.advise.trial;

import java.util.List;

/**
 * One compile.
 *
 * @param change in words
 * @param command as it was run, in a scratch folder
 * @param text what came of it; for a failure, the compiler's error
 */
public record Attempt(
    String change, List<String> flags, List<String> command, Result result, String text) {
  public enum Result {
    WORKED,
    NO_EFFECT,
    FAILED
  }
}
