package dev.optweave.capture.run;

/** What takes the samples. */
public enum Sampler {
  PERF,
  /** Optweave's own preloaded library. */
  TIMER,
  NONE
}
