package dev.optweave.binary.dwarf;

/**
 * One level of an inline stack: a place in the source of a function or inlined call.
 *
 * @param scope an index of the unit's {@link Scopes}, or -1 if only the line is known
 * @param file an id of {@link DebugInfo#files}, or -1
 * @param line 0 if unknown, as is the column
 */
public record Frame(CompilationUnit unit, int scope, int file, int line, int column) {}
