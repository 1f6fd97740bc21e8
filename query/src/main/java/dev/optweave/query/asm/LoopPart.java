package dev.optweave.query.asm;

/** What a block does for a loop, inferred from its edges. */
public enum LoopPart {
  /** Leads into the loop. */
  PREAMBLE,
  BODY,
  /** The loop leaves to it. */
  POSTAMBLE
}
