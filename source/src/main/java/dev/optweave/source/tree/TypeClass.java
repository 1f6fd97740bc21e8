package dev.optweave.source.tree;

/** The sort of a resolved type. Saved models hold the ordinals. */
public enum TypeClass {
  NONE,
  VOID,
  /** With bool, characters and enums. */
  INTEGER,
  /** Real or complex. */
  FLOATING,
  VECTOR,
  POINTER,
  REFERENCE,
  ARRAY,
  RECORD,
  FUNCTION,
  /** Mostly a type that depends on a template's parameters. */
  OTHER
}
