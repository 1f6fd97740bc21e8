package dev.optweave.core;

/** Bad input or usage. The message is one line that names the file, the cause and any remedy. */
public class InputException extends RuntimeException {
  public InputException(String message) {
    super(message);
  }

  public InputException(String message, Throwable cause) {
    super(message, cause);
  }
}
