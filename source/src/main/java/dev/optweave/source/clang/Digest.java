package dev.optweave.source.clang;

/** A quick 64-bit hash of a sequence, each step of which takes the hash so far. */
public final class Digest {
  private Digest() {}

  public static long of(long before, long value) {
    long hash = (before ^ value) * 0x9e3779b97f4a7c15L + 1;
    hash = (hash ^ (hash >>> 32)) * 0xbf58476d1ce4e5b9L;
    return (hash ^ (hash >>> 29)) + before;
  }

  public static long of(long before, String text) {
    long hash = of(before, text.length());
    for (int i = 0; i < text.length(); i++) {
      hash = of(hash, text.charAt(i));
    }
    return hash;
  }
}
