package dev.optweave.query.flow;

import dev.optweave.query.words.Place;
import dev.optweave.weave.selection.Focus;
import org.jspecify.annotations.Nullable;

/**
 * A loop that is drawn, as a hull or folded into a node.
 *
 * @param parent the innermost drawn loop around it
 * @param text its source line
 * @param blocks with those of the loops inside it, as for the other counts
 * @param selected whether all of it is
 */
public record FlowLoop(
    int id,
    @Nullable Integer parent,
    String label,
    @Nullable Place place,
    @Nullable String text,
    boolean folded,
    int vectorBits,
    boolean irreducible,
    int blocks,
    int hiddenBlocks,
    boolean selected,
    Focus focus) {}
