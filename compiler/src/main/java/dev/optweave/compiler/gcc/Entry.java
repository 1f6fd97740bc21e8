package dev.optweave.compiler.gcc;

import dev.optweave.compiler.remarks.Origin;
import java.util.List;

/**
 * One of gcc's records.
 *
 * @param text the first line of its message; gcc appends unrelated output to it
 * @param nodes the functions that the message names, without their numbers
 */
record Entry(Kind kind, Origin origin, String text, List<String> nodes) {
  enum Kind {
    SUCCESS,
    FAILURE,
    NOTE,
    SCOPE
  }
}
