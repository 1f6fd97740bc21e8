package dev.optweave.source.program;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function or procedure that the program defines. A template is one function.
 *
 * @param key unique in the program, and the same after an edit of its body or of other code
 * @param name with its namespaces, classes or module, and without its parameters
 * @param symbol its linkage name, if that is known
 * @param file an index of {@link Program#files}, or -1 if it is unknown
 * @param line the first of its definition; 0 if that is unknown, as is the last
 * @param owner an index of {@link Program#classes}, or -1
 * @param loops in the order of the source
 */
public record ProgramFunction(
    String key,
    String name,
    @Nullable String symbol,
    int file,
    int line,
    int lastLine,
    int owner,
    Metrics metrics,
    List<Loop> loops) {

  /** A loop, whose depth counts from 1. */
  public record Loop(int line, int lastLine, int depth) {}
}
