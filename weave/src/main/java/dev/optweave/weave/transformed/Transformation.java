package dev.optweave.weave.transformed;

import java.util.List;

/** What the search for a function's transformed source gave. */
public sealed interface Transformation permits TransformedFunction, Transformation.Missing {
  /** What is wrong with the files that were tried, a line for each. */
  List<String> warnings();

  /** Why there is none, and what would supply it. */
  record Missing(String why, String remedy, List<String> warnings) implements Transformation {}
}
