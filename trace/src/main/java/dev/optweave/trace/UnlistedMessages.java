package dev.optweave.trace;

/** Messages to one rank that were counted but not listed. No window counts them. */
public record UnlistedMessages(int receiver, long count, long bytes) {}
