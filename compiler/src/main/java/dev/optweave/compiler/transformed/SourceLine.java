package dev.optweave.compiler.transformed;

/**
 * A place in a source file.
 *
 * @param file as the compiler spelt it, so perhaps relative to where it ran
 * @param column 0 where unknown
 */
public record SourceLine(String file, int line, int column) {}
