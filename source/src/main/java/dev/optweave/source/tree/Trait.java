package dev.optweave.source.tree;

import java.util.Locale;

/** What may hold of a node. Saved models hold the ordinals. */
public enum Trait {
  /** A declaration that defines. C's tentative definitions count. */
  DEFINITION,
  /** Declared with that storage class. */
  STATIC,
  EXTERN,
  THREAD_LOCAL,
  INLINE,
  /** The access of a member or a base. */
  PUBLIC,
  PROTECTED,
  PRIVATE,
  /** A virtual method or base, or a call that is dispatched at run time. */
  VIRTUAL,
  PURE,
  /** A function or record with template parameters of its own. */
  TEMPLATE,
  /**
   * A root that the compiler made from a function template, or from a method of a class template.
   * It lies where its template does, and its types and calls are resolved.
   */
  INSTANCE,
  /** Its type, or the element of its array type, is const. */
  CONST,
  /** Its type is a pointer or reference to const. */
  POINTS_TO_CONST,
  /** Its first token comes out of a macro. */
  FROM_MACRO,
  /** A variable or field whose last child is its initializer. */
  INITIALIZED;

  /** In lower case with hyphens, as users see it. */
  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public int bit() {
    return 1 << ordinal();
  }
}
