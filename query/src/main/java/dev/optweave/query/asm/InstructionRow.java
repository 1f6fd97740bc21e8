package dev.optweave.query.asm;

import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.weave.selection.Focus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An instruction as the explorer shows it.
 *
 * @param jumpRow a jump's target inside its function
 * @param function set on the first row of a function or of a cold part, as is its focus
 * @param block set on a block's first row, as are the part and the loop that it is part of
 * @param callSites innermost first
 * @param loopFocus set on the first row of a loop's header
 */
public record InstructionRow(
    int row,
    String address,
    String mnemonic,
    List<OperandToken> operands,
    @Nullable String comment,
    boolean selected,
    Transfer flow,
    boolean packed,
    @Nullable Integer jumpRow,
    @Nullable Name function,
    @Nullable Focus functionFocus,
    @Nullable String block,
    @Nullable Place place,
    @Nullable Name inlinedFrom,
    List<Place> callSites,
    @Nullable String loop,
    int loopDepth,
    @Nullable Focus loopFocus,
    @Nullable LoopPart part,
    @Nullable String partOf) {

  public enum Transfer {
    NEXT,
    JUMP,
    BRANCH,
    CALL,
    RETURN,
    STOP
  }
}
