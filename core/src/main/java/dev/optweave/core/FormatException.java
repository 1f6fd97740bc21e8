package dev.optweave.core;

/** Bytes that break their format's rules, with the place where they do. */
public final class FormatException extends InputException {
  public FormatException(String file, String section, long offset, String problem) {
    super(file + ": " + section + "+0x" + Long.toHexString(offset) + ": " + problem);
  }
}
