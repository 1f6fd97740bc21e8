package dev.optweave.core;

import java.util.Locale;

/** A number with its noun, as in "1 loop" and "1,200 loops". */
public final class Plural {
  private Plural() {}

  public static String of(long number, String noun) {
    return of(number, noun, noun + "s");
  }

  public static String of(long number, String one, String several) {
    return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? one : several);
  }
}
