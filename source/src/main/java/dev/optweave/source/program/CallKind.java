package dev.optweave.source.program;

/** How a call finds its callee. */
public enum CallKind {
  DIRECT,
  /** To an instance of a template, which counts as a call to the template. */
  TEMPLATE,
  /** In a template, to the function that the arguments of one of its instances pick. */
  INSTANCE,
  /** In a template without instances, to a function that some of its arguments would pick. */
  DEPENDENT,
  /** To a virtual function, or to one that overrides it. */
  VIRTUAL,
  /** Through a pointer. */
  INDIRECT;

  /** Whether the callee is only one that the call may reach. */
  public boolean isPossible() {
    return this != DIRECT && this != TEMPLATE && this != INSTANCE;
  }
}
