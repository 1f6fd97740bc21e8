package dev.optweave.trace;

/**
 * Calls of one region that were counted but not listed, because it was throttled or the lane kept
 * only totals. They have no place in time, so no window counts them. Times are 0 if not measured.
 */
public record UnlistedCalls(int region, long calls, long inclusiveNanos, long exclusiveNanos) {}
