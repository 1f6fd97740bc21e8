package dev.optweave.query.lanes;

import org.jspecify.annotations.Nullable;

/** From a time on one row to a time on another. The event is what a click on it picks. */
public record TimeArrow(
    Kind kind, long start, int fromY, long end, int toY, @Nullable TraceEvent event) {
  public enum Kind {
    MESSAGE,
    LINK,
    PATH
  }
}
