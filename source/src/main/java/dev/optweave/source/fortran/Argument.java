package dev.optweave.source.fortran;

/**
 * An actual argument or a subscript.
 *
 * @param keyword the dummy argument that it names, or nothing
 * @param isRange whether it has a colon, as in a section or a substring
 */
record Argument(String keyword, Type type, boolean isRange) {
  static Argument of(Type type) {
    return new Argument("", type, false);
  }
}
