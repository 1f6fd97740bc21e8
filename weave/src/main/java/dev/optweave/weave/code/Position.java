package dev.optweave.weave.code;

/**
 * A place in a source file, as the compiler recorded it.
 *
 * @param file an id of the module's files, or -1
 * @param line 0 where unknown, as is the column
 */
public record Position(int file, int line, int column) {
  public static final Position UNKNOWN = new Position(-1, 0, 0);

  public boolean isKnown() {
    return file >= 0 && line > 0;
  }
}
