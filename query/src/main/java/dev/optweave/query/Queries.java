package dev.optweave.query;

import static java.util.Map.entry;

import dev.optweave.query.advise.AdviceListQuery;
import dev.optweave.query.advise.AdviseQuery;
import dev.optweave.query.advise.trial.TrialJobQuery;
import dev.optweave.query.advise.trial.TrialRequest;
import dev.optweave.query.asm.AsmQuery;
import dev.optweave.query.asm.DisassemblyQuery;
import dev.optweave.query.asm.HighlightedQuery;
import dev.optweave.query.asm.InstructionHelpQuery;
import dev.optweave.query.calls.CallGraphQuery;
import dev.optweave.query.cost.CodeCostsQuery;
import dev.optweave.query.cost.CodeHeatQuery;
import dev.optweave.query.cost.CostTableQuery;
import dev.optweave.query.cost.FlameQuery;
import dev.optweave.query.cost.FunctionCostsQuery;
import dev.optweave.query.cost.HottestLoopsQuery;
import dev.optweave.query.cost.ProfileOverviewQuery;
import dev.optweave.query.cost.ProfileQuery;
import dev.optweave.query.cost.SamplesQuery;
import dev.optweave.query.cost.SourceCostsQuery;
import dev.optweave.query.diff.AlignedAssemblyQuery;
import dev.optweave.query.diff.AlignedSourceQuery;
import dev.optweave.query.diff.ChangesQuery;
import dev.optweave.query.diff.DiffFlameQuery;
import dev.optweave.query.diff.DiffQuery;
import dev.optweave.query.diff.SideBySideQuery;
import dev.optweave.query.explain.ExplainQuery;
import dev.optweave.query.flow.BlockInstructionsQuery;
import dev.optweave.query.flow.BlocksFocusQuery;
import dev.optweave.query.flow.ControlFlowQuery;
import dev.optweave.query.functions.FunctionsQuery;
import dev.optweave.query.hot.HotQuery;
import dev.optweave.query.loops.LoopsQuery;
import dev.optweave.query.notes.AttachNoteQuery;
import dev.optweave.query.notes.DeleteNoteQuery;
import dev.optweave.query.notes.NoteListQuery;
import dev.optweave.query.notes.NoteMarksQuery;
import dev.optweave.query.notes.NotesQuery;
import dev.optweave.query.notes.RenameChoicesQuery;
import dev.optweave.query.notes.RestoreNoteQuery;
import dev.optweave.query.notes.SaveNoteQuery;
import dev.optweave.query.notes.SaveRenamingQuery;
import dev.optweave.query.remarks.RemarkTableQuery;
import dev.optweave.query.remarks.RemarksQuery;
import dev.optweave.query.report.CpusQuery;
import dev.optweave.query.report.LineQuery;
import dev.optweave.query.report.LoopEstimatesQuery;
import dev.optweave.query.report.LoopReportQuery;
import dev.optweave.query.report.LoopVerdictsQuery;
import dev.optweave.query.report.SourceBadgesQuery;
import dev.optweave.query.search.SearchQuery;
import dev.optweave.query.search.WholeNameQuery;
import dev.optweave.query.selection.NextSelectedQuery;
import dev.optweave.query.selection.SelectionQuery;
import dev.optweave.query.sizes.SizesQuery;
import dev.optweave.query.source.FilesQuery;
import dev.optweave.query.source.SourceMarksQuery;
import dev.optweave.query.source.SourceQuery;
import dev.optweave.query.summary.OverviewQuery;
import dev.optweave.query.summary.SummaryQuery;
import dev.optweave.query.timeline.TimelineQuery;
import dev.optweave.query.transformed.TransformedOfferQuery;
import dev.optweave.query.transformed.TransformedQuery;
import dev.optweave.query.transformed.TransformedRangeQuery;
import dev.optweave.query.tree.TreeQuery;
import dev.optweave.query.variables.VariablesQuery;
import dev.optweave.query.where.WhereQuery;
import dev.optweave.query.workspace.ReloadQuery;
import dev.optweave.query.workspace.WorkspaceQuery;
import java.util.Map;

/** The queries by the names of their routes. */
public final class Queries {
  /** Those of the commands and of /api/v1. Their parameters and fields stay in later releases. */
  public static final Map<String, Class<? extends Query<?>>> PUBLIC =
      Map.ofEntries(
          entry("summary", SummaryQuery.class),
          entry("timeline", TimelineQuery.class),
          entry("functions", FunctionsQuery.class),
          entry("loops", LoopsQuery.class),
          entry("hot", HotQuery.class),
          entry("explain", ExplainQuery.class),
          entry("advise", AdviseQuery.class),
          entry("remarks", RemarksQuery.class),
          entry("where", WhereQuery.class),
          entry("asm", AsmQuery.class),
          entry("diff", DiffQuery.class),
          entry("notes", NotesQuery.class));

  /** Those of /ui, which change with the explorer. */
  public static final Map<String, Class<? extends Query<?>>> EXPLORER =
      Map.ofEntries(
          entry("workspace", WorkspaceQuery.class),
          entry("reload", ReloadQuery.class),
          entry("overview", OverviewQuery.class),
          entry("selection", SelectionQuery.class),
          entry("next-selected", NextSelectedQuery.class),
          entry("source", SourceQuery.class),
          entry("source-marks", SourceMarksQuery.class),
          entry("files", FilesQuery.class),
          entry("disassembly", DisassemblyQuery.class),
          entry("highlighted", HighlightedQuery.class),
          entry("instruction-help", InstructionHelpQuery.class),
          entry("control-flow", ControlFlowQuery.class),
          entry("block-instructions", BlockInstructionsQuery.class),
          entry("blocks-focus", BlocksFocusQuery.class),
          entry("call-graph", CallGraphQuery.class),
          entry("transformed", TransformedQuery.class),
          entry("transformed-offer", TransformedOfferQuery.class),
          entry("transformed-range", TransformedRangeQuery.class),
          entry("tree", TreeQuery.class),
          entry("loop-report", LoopReportQuery.class),
          entry("loop-estimates", LoopEstimatesQuery.class),
          entry("loop-verdicts", LoopVerdictsQuery.class),
          entry("cpus", CpusQuery.class),
          entry("source-badges", SourceBadgesQuery.class),
          entry("line", LineQuery.class),
          entry("remark-table", RemarkTableQuery.class),
          entry("profile", ProfileQuery.class),
          entry("source-costs", SourceCostsQuery.class),
          entry("code-costs", CodeCostsQuery.class),
          entry("code-heat", CodeHeatQuery.class),
          entry("function-costs", FunctionCostsQuery.class),
          entry("flame", FlameQuery.class),
          entry("cost-table", CostTableQuery.class),
          entry("hottest-loops", HottestLoopsQuery.class),
          entry("profile-overview", ProfileOverviewQuery.class),
          entry("samples", SamplesQuery.class),
          entry("sizes", SizesQuery.class),
          entry("variables", VariablesQuery.class),
          entry("note-list", NoteListQuery.class),
          entry("note-marks", NoteMarksQuery.class),
          entry("save-note", SaveNoteQuery.class),
          entry("delete-note", DeleteNoteQuery.class),
          entry("restore-note", RestoreNoteQuery.class),
          entry("attach-note", AttachNoteQuery.class),
          entry("rename-choices", RenameChoicesQuery.class),
          entry("save-renaming", SaveRenamingQuery.class),
          entry("changes", ChangesQuery.class),
          entry("side-by-side", SideBySideQuery.class),
          entry("aligned-assembly", AlignedAssemblyQuery.class),
          entry("aligned-source", AlignedSourceQuery.class),
          entry("diff-flame", DiffFlameQuery.class),
          entry("advice", AdviceListQuery.class),
          entry("trial", TrialRequest.class),
          entry("trial-job", TrialJobQuery.class),
          entry("search", SearchQuery.class),
          entry("whole-name", WholeNameQuery.class));

  private Queries() {}
}
