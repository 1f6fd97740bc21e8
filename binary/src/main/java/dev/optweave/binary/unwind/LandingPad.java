package dev.optweave.binary.unwind;

/** An exception thrown by a call from start up to end continues at pad. */
public record LandingPad(long start, long end, long pad) {}
