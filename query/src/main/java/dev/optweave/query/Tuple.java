package dev.optweave.query;

import org.jspecify.annotations.Nullable;

/**
 * A record that lists its own values. In a JVM that has just started, reflection on the rows of a
 * profile by line takes a tenth of the command's time.
 */
public interface Tuple {
  /** In the order of the record's components. */
  @Nullable Object[] components();
}
