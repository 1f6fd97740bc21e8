package dev.optweave.query.words;

import dev.optweave.core.names.Names;

/**
 * A name for the explorer: elided in the middle where it is long, with its whole length.
 *
 * @param brief without parameters and template arguments, for narrow columns
 */
public record Name(String text, String brief, int length) {
  private static final int SHOWN = 256;

  public static Name of(String whole) {
    return new Name(
        Names.elide(whole, SHOWN), Names.elide(Names.brief(whole), SHOWN), whole.length());
  }
}
