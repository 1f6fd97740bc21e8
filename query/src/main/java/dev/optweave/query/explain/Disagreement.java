package dev.optweave.query.explain;

/** What the compiler recorded, and what the binary shows instead. */
public record Disagreement(String record, String binary) {}
