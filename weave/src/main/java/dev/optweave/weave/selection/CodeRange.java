package dev.optweave.weave.selection;

/** A run of instructions, by the addresses of its first and its last. */
public record CodeRange(String first, String last) {}
