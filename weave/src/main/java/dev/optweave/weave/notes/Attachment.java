package dev.optweave.weave.notes;

import dev.optweave.weave.code.Position;
import dev.optweave.weave.selection.Focus;
import org.jspecify.annotations.Nullable;

/**
 * Where a site is in this build.
 *
 * @param focus what selects it; null if it is not in this build
 * @param position its first source line, as far as that is known
 */
public record Attachment(Status status, @Nullable Focus focus, Position position, int lastLine) {
  static final Attachment DETACHED = new Attachment(Status.DETACHED, null, Position.UNKNOWN, 0);
  static final Attachment ELSEWHERE =
      new Attachment(Status.OTHER_BINARY, null, Position.UNKNOWN, 0);

  /** How it was found, from the surest way to the least sure. */
  public enum Status {
    IN_PLACE,
    /** The same text on another line, or the same function under a clone's name. */
    MOVED,
    /** The line reads differently, and is known by its neighbours. */
    EDITED,
    /** By line number alone, since the source is or was missing. */
    UNCHECKED,
    /** The instructions, loop, call or function are gone, and their source lines stand in. */
    SOURCE_ONLY,
    DETACHED,
    OTHER_BINARY;

    Status orWeaker(Status other) {
      return compareTo(other) >= 0 ? this : other;
    }
  }
}
