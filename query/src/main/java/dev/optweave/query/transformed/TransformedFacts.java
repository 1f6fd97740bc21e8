package dev.optweave.query.transformed;

import dev.optweave.compiler.transformed.Form;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A function's transformed source in brief.
 *
 * @param placed the statements that have a source line
 * @param mainRow where to look for the selection
 * @param stops the first selected row of each block
 */
public record TransformedFacts(
    String compiler,
    Form form,
    String file,
    int statements,
    int placed,
    int selected,
    @Nullable Integer mainRow,
    List<Integer> stops) {}
