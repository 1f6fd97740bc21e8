package dev.optweave.source.slice;

/**
 * Some memory, named by the way to it from a variable. Two locations of different variables or
 * depths never overlap; that a pointer leads to another variable is for {@link PointsTo} to know.
 *
 * @param variable an entity, or one of the negative numbers here
 * @param depth 0 for the variable itself, 1 for what it points to, and 2 for all beyond
 * @param field the first field on the way, or {@link #ANY_FIELD}
 */
record Location(int variable, int depth, int field) {
  static final int ANY_FIELD = -1;

  /** Those that the function doesn't name. */
  static final int OTHER_FIELDS = -2;

  static final int DEEPEST = 2;

  static final int THIS = -2;

  /** What the function returns. */
  static final int RESULT = -3;

  /** The exception under way, which counts as a global. */
  static final int THROWN = -4;

  /** Stands for all globals, in a function that touches too many to tell apart. */
  static final int GLOBALS = -5;

  static Location of(int variable) {
    return new Location(variable, 0, ANY_FIELD);
  }

  /** The variable that holds the value of an expression. */
  static int temporary(int node) {
    return GLOBALS - 1 - node;
  }

  Location member(int name) {
    return field == ANY_FIELD ? new Location(variable, depth, name) : this;
  }

  /** Where a pointer that is stored here leads, unless it was copied from elsewhere. */
  Location pointee() {
    return variable == GLOBALS ? this : new Location(variable, Math.min(depth + 1, DEEPEST), field);
  }

  Location whole() {
    return field == ANY_FIELD ? this : new Location(variable, depth, ANY_FIELD);
  }

  boolean overlaps(Location other) {
    return variable == other.variable
        && depth == other.depth
        && (field == other.field || field == ANY_FIELD || other.field == ANY_FIELD);
  }
}
