package dev.optweave.binary.elf;

import org.jspecify.annotations.Nullable;

/**
 * A symbol that a file defines.
 *
 * @param name without any @VERSION
 * @param section the index of its section, or 0 if it is in none
 * @param file the source file that the table names for a local symbol
 */
public record Symbol(
    String name,
    long address,
    long size,
    Type type,
    Binding binding,
    int section,
    @Nullable String file) {
  /** What the symbol names. An indirect function's address is that of its resolver. */
  public enum Type {
    FUNCTION,
    INDIRECT_FUNCTION,
    OBJECT,
    OTHER
  }

  /** Who can see the symbol. */
  public enum Binding {
    LOCAL,
    GLOBAL,
    WEAK
  }
}
