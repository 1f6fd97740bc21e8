package dev.optweave.compiler.remarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells the cause of a refusal from phrases in a compiler's text. The first that occurs decides.
 */
public final class CauseTable {
  private record Row(String phrase, Cause cause) {}

  private final List<Row> rows = new ArrayList<>();

  /** Adds phrases, in lower case, that are separated by bars or line ends. */
  public CauseTable add(Cause cause, String phrases) {
    phrases
        .lines()
        .flatMap(Pattern.compile("\\|")::splitAsStream)
        .forEach(phrase -> rows.add(new Row(phrase.strip(), cause)));
    return this;
  }

  public @Nullable Cause find(String text) {
    String lower = text.toLowerCase(Locale.ROOT);
    for (Row row : rows) {
      if (lower.contains(row.phrase)) {
        return row.cause;
      }
    }
    return null;
  }

  public Cause of(String text) {
    return Objects.requireNonNullElse(find(text), Cause.OTHER);
  }
}
