package dev.optweave.compiler.remarks;

import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A remark that a reader is still putting together. */
public final class Draft {
  final Origin origin;
  final Topic topic;
  final Outcome outcome;
  final String text;
  final Map<Detail, Long> details = new EnumMap<>(Detail.class);
  @Nullable Cause cause;
  @Nullable String callee;

  public Draft(Origin origin, Topic topic, Outcome outcome, String text) {
    this.origin = origin;
    this.topic = topic;
    this.outcome = outcome;
    this.text = text;
    cause = outcome == Outcome.REFUSED ? Cause.OTHER : null;
  }

  public Draft because(Cause why) {
    cause = why;
    return this;
  }

  public Draft calling(@Nullable String name) {
    callee = name;
    return this;
  }

  public Draft with(Detail detail) {
    return with(detail, 1);
  }

  /** A value below 1 means that it is unknown, and is left out. */
  public Draft with(Detail detail, long value) {
    if (value > 0) {
      details.put(detail, value);
    }
    return this;
  }

  public Draft withIf(boolean holds, Detail detail) {
    return with(detail, holds ? 1 : 0);
  }

  /** Notes the statement that was in the way, if it is on another line of the same file. */
  public Draft blaming(Site statement) {
    boolean tells =
        Objects.equals(statement.file(), origin.site().file())
            && statement.line() != origin.site().line();
    return with(Detail.STATEMENT_LINE, tells ? statement.line() : 0);
  }

  /** The number that follows some words in a text, or -1. */
  public static long numberAfter(String words, String text) {
    int start = text.indexOf(words);
    if (start < 0) {
      return -1;
    }
    start += words.length();
    int end = start;
    while (end < text.length()
        && end - start < 18
        && text.charAt(end) >= '0'
        && text.charAt(end) <= '9') {
      end++;
    }
    return end == start ? -1 : Long.parseLong(text, start, end, 10);
  }
}
