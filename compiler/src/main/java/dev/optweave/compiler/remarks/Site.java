package dev.optweave.compiler.remarks;

import org.jspecify.annotations.Nullable;

/**
 * A place in a source file, as a record spells it.
 *
 * @param line 0 where unknown, as is the column
 */
public record Site(@Nullable String file, int line, int column) {
  public static final Site UNKNOWN = new Site(null, 0, 0);
}
