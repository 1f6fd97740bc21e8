package dev.optweave.query.sizes;

import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.weave.selection.Focus;
import org.jspecify.annotations.Nullable;

/**
 * A function, an inlined callee or a line, whose name is then its text.
 *
 * @param copies a function's symbols, a callee's inlined copies, or the functions a line is in
 */
public record SizeRow(
    Name name,
    @Nullable Place place,
    int instructions,
    long bytes,
    int copies,
    int loops,
    boolean selected,
    Focus focus) {}
