package dev.optweave.source.tree;

/** How far an entity's name reaches. Saved models hold the ordinals. */
public enum Linkage {
  /** Locals, parameters, typedefs and macros. */
  NONE,
  /** Static, or in an unnamed namespace. */
  INTERNAL,
  EXTERNAL
}
