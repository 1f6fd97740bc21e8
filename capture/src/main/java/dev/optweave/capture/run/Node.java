package dev.optweave.capture.run;

import org.jspecify.annotations.Nullable;

/**
 * A host that took part in a run.
 *
 * @param originNanos its CLOCK_MONOTONIC at the run's time 0. Between hosts this is as exact as
 *     their times of day agree
 */
public record Node(String host, long originNanos, @Nullable Processor processor) {}
