package dev.optweave.profile;

import dev.optweave.core.LoadedFile;
import dev.optweave.core.ThreadState;

/** Knows how each function keeps its frame, which a profile doesn't say and its binaries do. */
public interface Unwinder {
  /** Turns the state of a thread that is at an offset of a file into that of its caller. */
  ThreadState.Step step(LoadedFile file, long offset, ThreadState thread);

  /** Tells of a file as soon as a frame lies in it, perhaps more than once. */
  default void expect(LoadedFile file) {}

  /** Is shown each sample's own state, before the first step. */
  default void begin(LoadedFile file, long offset, ThreadState thread) {}
}
