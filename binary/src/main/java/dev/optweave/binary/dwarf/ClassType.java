package dev.optweave.binary.dwarf;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A C++ class, struct or union.
 *
 * @param name with its namespaces, as {@link Declaration#qualifiedName} has it
 * @param file an id of {@link DebugInfo#files}, or -1
 * @param line 0 if unknown
 * @param bytes 0 if the module only declares it
 * @param bases the direct ones, in their order
 */
public record ClassType(String name, int file, int line, long bytes, List<Base> bases) {
  public record Base(String name, boolean virtual) {}

  /** A member function, at its declaration in the class. */
  public record Member(
      String name, @Nullable String linkageName, int file, int line, boolean virtual) {}
}
