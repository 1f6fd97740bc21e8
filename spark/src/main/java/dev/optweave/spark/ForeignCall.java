package dev.optweave.spark;

import dev.optweave.trace.Calls;

/** Stands for a call that another task read, by its region and site. It lies below any real one. */
final class ForeignCall {
  private ForeignCall() {}

  static long of(int region, int site) {
    return Calls.NONE - 1 - ((long) region << Integer.SIZE | (site + 1));
  }

  static boolean is(long call) {
    return call < Calls.NONE;
  }

  static int region(long call) {
    return (int) ((Calls.NONE - 1 - call) >>> Integer.SIZE);
  }

  static int site(long call) {
    return (int) (Calls.NONE - 1 - call) - 1;
  }
}
