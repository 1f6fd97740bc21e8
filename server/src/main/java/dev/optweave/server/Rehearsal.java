package dev.optweave.server;

import dev.optweave.binary.isa.Syntax;
import dev.optweave.query.Query;
import dev.optweave.query.asm.DisassemblyQuery;
import dev.optweave.query.asm.HighlightedQuery;
import dev.optweave.query.calls.CallGraphQuery;
import dev.optweave.query.flow.ControlFlowQuery;
import dev.optweave.query.report.LoopReportQuery;
import dev.optweave.query.selection.SelectionQuery;
import dev.optweave.query.sizes.SizeRow;
import dev.optweave.query.sizes.SizesQuery;
import dev.optweave.query.sizes.SizesQuery.By;
import dev.optweave.query.sizes.SizesQuery.Order;
import dev.optweave.query.summary.OverviewQuery;
import dev.optweave.query.tree.TreeQuery;
import dev.optweave.query.variables.VariablesQuery;
import dev.optweave.server.wire.Json;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selection;
import java.util.List;

/**
 * Asks what the first clicks will ask, while the user reads the Overview. Else the first click
 * waits for classes to load and for code to be compiled, which takes ten times as long as its work.
 * It then examines the largest functions, as a first click on one would take most of a second.
 */
public final class Rehearsal {
  private static final int LOOPS = 4;
  private static final int LARGE_FUNCTIONS = 12;
  private static final int ROWS = 100;

  private Rehearsal() {}

  public static void run(Workspace workspace) {
    if (workspace.entries().isEmpty()) {
      return;
    }
    String module = workspace.entries().getFirst().id();
    new OverviewQuery(module)
        .answer(workspace).loops().stream()
            .limit(LOOPS)
            .forEach(loop -> click(workspace, module, loop.focus()));
    for (SizeRow function : largest(new Selection(module, null)).answer(workspace).rows()) {
      if (function.instructions() >= CodeModule.LARGE_FUNCTION) {
        Background.run(() -> click(workspace, module, function.focus()));
      }
    }
  }

  private static SizesQuery largest(Selection selection) {
    return new SizesQuery(By.FUNCTION, selection, "", Order.INSTRUCTIONS, 0, LARGE_FUNCTIONS);
  }

  private static void click(Workspace workspace, String module, Focus focus) {
    for (Query<?> query : clickOn(workspace, module, focus)) {
      Json.bytes(Json.read(Json.bytes(query), query.getClass()).answer(workspace));
    }
  }

  private static List<Query<?>> clickOn(Workspace workspace, String module, Focus focus) {
    Selection selection = new Selection(module, focus);
    return List.of(
        new SelectionQuery(selection),
        largest(selection),
        new DisassemblyQuery(selection, workspace.resolve(selection).mainRow(), ROWS, Syntax.ATT),
        new HighlightedQuery(selection, HighlightedQuery.Tab.INSTRUCTIONS, "", 0, ROWS, Syntax.ATT),
        new TreeQuery(TreeQuery.Tree.LOOPS, selection, focus, "", List.of(), null, false, 0, ROWS),
        new TreeQuery(
            TreeQuery.Tree.INLINING, selection, focus, "", List.of(), null, false, 0, ROWS),
        new LoopReportQuery(selection, null),
        new VariablesQuery(selection, "", false, 0, ROWS),
        new ControlFlowQuery(selection, null, 0, 3, List.of()),
        new CallGraphQuery(selection, 0, "", List.of()));
  }
}
