package dev.optweave.query.words;

import dev.optweave.core.names.Names;

/** A name for the explorer: elided in the middle where it is long, with its whole length. */
public record Name(String text, int length) {
  private static final int SHOWN = 256;

  public static Name of(String whole) {
    return new Name(Names.elide(whole, SHOWN), whole.length());
  }
}
