package dev.optweave.trace.chrome;

import dev.optweave.trace.column.Scratch;
import dev.optweave.trace.column.Store;
import java.io.Serializable;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The memory that some files share while they are parsed. A copy on another machine has its own.
 */
final class Room implements Serializable {
  /** How many more characters of arguments may be kept. */
  final AtomicLong details;

  private final int shares;
  private transient @Nullable Scratch scratch;

  /** One of so many that are used at once. */
  Room(int shares) {
    this.shares = shares;
    details = new AtomicLong(Runtime.getRuntime().maxMemory() / 16 / shares);
  }

  synchronized Scratch scratch() {
    if (scratch == null) {
      scratch = Store.oneOf(shares).scratch();
    }
    return scratch;
  }
}
