package dev.optweave.query.tree;

import dev.optweave.query.cost.Spent;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.weave.selection.Focus;
import org.jspecify.annotations.Nullable;

/**
 * A visible node of a tree.
 *
 * @param key good for this process only
 * @param loops how many loops it holds
 */
public record TreeRow(
    String key,
    int level,
    boolean expandable,
    boolean expanded,
    Kind kind,
    @Nullable String label,
    Name name,
    @Nullable Place place,
    @Nullable String text,
    int instructions,
    boolean vectorized,
    int vectorBits,
    boolean irreducible,
    int loops,
    Share selected,
    @Nullable Spent spent,
    Focus focus) {

  public enum Kind {
    FUNCTION,
    LOOP,
    INLINED_CALL
  }

  /** How much of a node's code is selected. */
  public enum Share {
    WHOLE,
    PART,
    NONE
  }
}
