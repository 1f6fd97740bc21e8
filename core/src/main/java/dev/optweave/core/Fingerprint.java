package dev.optweave.core;

/** Names a text by 64 bits, where keeping or sending the text would cost too much. */
public final class Fingerprint {
  private Fingerprint() {}

  /** The same on every machine. */
  public static long of(String text) {
    long bits = text.length();
    for (int i = 0; i < text.length(); i++) {
      bits = of(bits, text.charAt(i));
    }
    return bits;
  }

  public static long of(long first, long second) {
    long bits = (first * 0x9e3779b97f4a7c15L + second + 1) * 0xbf58476d1ce4e5b9L;
    bits = (bits ^ (bits >>> 29)) * 0x94d049bb133111ebL;
    return bits ^ (bits >>> 32);
  }
}
