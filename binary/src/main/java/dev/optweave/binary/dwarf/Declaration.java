package dev.optweave.binary.dwarf;

import org.jspecify.annotations.Nullable;

/**
 * What the source says about a function.
 *
 * @param qualifiedName the name with its namespaces, classes, modules and enclosing functions
 * @param file an id of {@link DebugInfo#files}, or -1
 * @param line 0 if unknown
 * @param artificial whether the compiler made the function up
 */
public record Declaration(
    String name,
    String qualifiedName,
    @Nullable String linkageName,
    int file,
    int line,
    boolean artificial) {
  /** Stands for a function whose name is not recorded, is damaged, or is in a missing file. */
  public static final String UNKNOWN_NAME = "(unknown)";
}
