package dev.optweave.trace;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Something that is entered and left: a function, an MPI call, a phase.
 *
 * @param name empty for a function that is known only by its address
 * @param code any address within the function
 * @param file where it is defined, if the trace says so
 * @param line 0 if unknown
 */
public record Region(
    String name, RegionKind kind, @Nullable CodeAddress code, @Nullable String file, int line)
    implements Serializable {

  public static Region named(String name, RegionKind kind) {
    return new Region(name, kind, null, null, 0);
  }

  public static Region at(CodeAddress code) {
    return new Region("", RegionKind.FUNCTION, code, null, 0);
  }
}
