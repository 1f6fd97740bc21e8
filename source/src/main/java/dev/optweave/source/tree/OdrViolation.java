package dev.optweave.source.tree;

/**
 * Two definitions of one entity that differ, in units of one program. Both are in the tree. They
 * lie at the same place if macros made a header differ.
 *
 * @param name qualified
 * @param difference the first one, such as "field x: int, against field x: double"
 */
public record OdrViolation(String name, Definition first, Definition second, String difference) {
  /**
   * One of the two.
   *
   * @param unit the index of a unit that holds it
   */
  public record Definition(int node, int unit) {}
}
