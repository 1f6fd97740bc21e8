package dev.optweave.source.program;

/**
 * A class or one of its kin, or a Fortran module.
 *
 * @param key unique in the program, as a function's is
 * @param file an index of {@link Program#files}, or -1 if it is unknown
 * @param line 0 if it is unknown, as is the last
 */
public record ProgramClass(String key, String name, Kind kind, int file, int line, int lastLine) {
  public enum Kind {
    CLASS,
    STRUCT,
    UNION,
    /** Fortran's derived type. */
    TYPE,
    /** Fortran's module or submodule. */
    MODULE
  }
}
