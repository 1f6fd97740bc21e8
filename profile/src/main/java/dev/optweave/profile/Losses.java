package dev.optweave.profile;

import java.io.Serializable;

/**
 * What the recorder knew that it missed. The first two may count the same samples.
 *
 * @param overflowed records that found the ring buffer full
 * @param dropped samples that the kernel or the recorder dropped
 * @param throttles times that the kernel paused the sampling
 * @param cutStacks samples whose stack could not be unwound to its root
 */
public record Losses(long overflowed, long dropped, long throttles, long cutStacks)
    implements Serializable {
  public static final Losses NONE = new Losses(0, 0, 0, 0);

  public Losses plus(Losses other) {
    return new Losses(
        overflowed + other.overflowed,
        dropped + other.dropped,
        throttles + other.throttles,
        cutStacks + other.cutStacks);
  }
}
