package dev.optweave.query.flow;

import dev.optweave.query.asm.LoopPart;
import dev.optweave.query.words.Place;
import dev.optweave.weave.selection.Focus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A basic block, or a folded loop.
 *
 * @param id a block's number; ids are good for this process only
 * @param folded the loop that it stands for
 * @param loop the innermost drawn loop around it
 * @param place the line that most of a block's instructions have, as is the text
 * @param callees the brief names of the first few functions that a block calls
 * @param partOf the label of the loop whose preamble, body or postamble it is
 * @param selected how many of its instructions are
 * @param hiddenBefore how many blocks that aren't shown lead to it
 */
public record FlowNode(
    int id,
    String label,
    @Nullable Integer folded,
    @Nullable Integer loop,
    @Nullable Place place,
    @Nullable String text,
    List<String> callees,
    @Nullable LoopPart part,
    @Nullable String partOf,
    @Nullable BlockEnd end,
    int instructions,
    int selected,
    int hiddenBefore,
    int hiddenAfter,
    Focus focus) {
  /** Why a block has no successor. */
  public enum BlockEnd {
    RETURNS,
    /** A jump out of the function, such as a tail call. */
    LEAVES,
    /** A trap, or a call that doesn't return. */
    STOPS
  }
}
