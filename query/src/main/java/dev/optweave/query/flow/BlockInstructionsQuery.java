package dev.optweave.query.flow;

import dev.optweave.binary.flow.Blocks;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.query.Query;
import dev.optweave.query.asm.Annotator;
import dev.optweave.query.asm.InstructionRow;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Selected;
import dev.optweave.weave.selection.Selection;
import java.util.BitSet;
import java.util.List;

/**
 * The instructions of the blocks in sight.
 *
 * @param limit how many of each: its first ones and its last
 */
public record BlockInstructionsQuery(
    Selection selection, int function, List<Integer> blocks, int limit, Syntax syntax)
    implements Query<BlockInstructionsQuery.BlockInstructionsAnswer> {
  private static final int MOST_BLOCKS = 120;
  private static final int MOST_ROWS = 48;

  public record BlockInstructionsAnswer(List<BlockInstructions> blocks) {}

  public record BlockInstructions(int block, List<InstructionRow> rows) {}

  @Override
  public BlockInstructionsAnswer answer(Workspace workspace) {
    Selected selected = workspace.resolve(selection);
    Blocks all = Indexes.function(selected.module(), function).blocks();
    List<Integer> asked = blocks.stream().limit(MOST_BLOCKS).toList();
    BitSet rows = new BitSet();
    for (int block : asked) {
      Indexes.check(selected.module(), "block", block, all.size());
      all.rows(block).limit(Math.clamp(limit, 1, MOST_ROWS) - 1L).forEach(rows::set);
      rows.set(all.lastRow(block));
    }
    // At once, since a disassembler that is an outside program is started for each call.
    List<InstructionRow> annotated =
        Annotator.rows(workspace, selected, rows.stream().toArray(), syntax);
    return new BlockInstructionsAnswer(
        asked.stream().map(block -> of(all, block, annotated)).toList());
  }

  private static BlockInstructions of(Blocks all, int block, List<InstructionRow> rows) {
    return new BlockInstructions(
        block,
        rows.stream()
            .filter(it -> it.row() >= all.firstRow(block) && it.row() < all.endRow(block))
            .toList());
  }
}
