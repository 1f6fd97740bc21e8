package dev.optweave.source.slice;

/** Which way a slice follows dependences. */
public enum Direction {
  /** To all that a value may depend on. */
  BACKWARD,
  /** To all that may depend on it. */
  FORWARD
}
