package dev.optweave.query.asm;

import dev.optweave.binary.flow.Body;
import dev.optweave.binary.flow.Instructions;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.query.Query;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Window;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Selected;
import dev.optweave.weave.selection.Selection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A page of a module's instructions. */
public record DisassemblyQuery(Selection selection, int offset, int limit, Syntax syntax)
    implements Query<DisassemblyQuery.DisassemblyAnswer> {
  private static final int MOST_ARROWS = 200;

  /** The page, and the function of its first row, whose heading may be on an earlier page. */
  public record DisassemblyAnswer(
      int total, List<InstructionRow> rows, List<Arrow> arrows, @Nullable Name startsIn) {}

  /** A jump that starts, ends or passes in the page. */
  public record Arrow(int from, int to) {}

  @Override
  public DisassemblyAnswer answer(Workspace workspace) {
    Selected selected = workspace.resolve(selection);
    int total = selected.module().instructions().size();
    Window page = Window.of(offset, limit, total);
    int[] rows = IntStream.range(page.first(), page.end()).toArray();
    CodeModule code = selected.module();
    Name startsIn =
        rows.length == 0 ? null : Name.of(code.names().of(code.code().functionOf(rows[0])));
    return new DisassemblyAnswer(
        total, Annotator.rows(workspace, selected, rows, syntax), arrows(code, page), startsIn);
  }

  /** Jumps between a function and its cold part would pass every function between them. */
  private static List<Arrow> arrows(CodeModule code, Window page) {
    Instructions instructions = code.instructions();
    List<Arrow> arrows = new ArrayList<>();
    for (int row = page.first(); row < page.end(); row = code.code().endOfPart(row)) {
      Body body = code.code().functionOf(row).body();
      int part = body.partOf(row);
      for (int from = body.firstRow(part); from < body.endRow(part); from++) {
        int to = instructions.isCall(from) ? -1 : instructions.targetRow(from);
        if (body.partOf(to) == part
            && Math.min(from, to) < page.end()
            && Math.max(from, to) >= page.first()) {
          arrows.add(new Arrow(from, to));
        }
      }
    }
    return arrows.stream()
        .sorted(Comparator.comparingInt(arrow -> Math.abs(arrow.to - arrow.from)))
        .limit(MOST_ARROWS)
        .toList();
  }
}
