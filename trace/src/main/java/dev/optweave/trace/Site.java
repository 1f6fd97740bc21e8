package dev.optweave.trace;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Where a call was made: the address that it returns to, or else a source line. */
public record Site(@Nullable CodeAddress returnAddress, @Nullable String file, int line)
    implements Serializable {
  public static Site returningTo(CodeAddress address) {
    return new Site(address, null, 0);
  }

  public static Site at(String file, int line) {
    return new Site(null, file, line);
  }
}
