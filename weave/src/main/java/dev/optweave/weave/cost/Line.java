package dev.optweave.weave.cost;

/** A source line of one image's code, by the path that the compiler recorded. */
public record Line(Image image, String file, int line) {}
