package dev.optweave.binary.dwarf;

/** Where a variable's value is while the program runs from one address up to another. */
public record Span(long start, long end, Location location) {}
