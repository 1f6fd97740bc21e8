package dev.optweave.core;

import dev.optweave.core.names.Names;

/** Bad input or usage. The message is one line that names the file, the cause and any remedy. */
public class InputException extends RuntimeException {
  private static final int LONGEST_MESSAGE = 8000;

  public InputException(String message) {
    super(oneLine(message));
  }

  public InputException(String message, Throwable cause) {
    super(oneLine(message), cause);
  }

  /** A message may quote a damaged file, whose words can be of any length and hold line ends. */
  private static String oneLine(String message) {
    return Names.elide(message, LONGEST_MESSAGE).replace("\n", "\\x0a").replace("\r", "\\x0d");
  }
}
