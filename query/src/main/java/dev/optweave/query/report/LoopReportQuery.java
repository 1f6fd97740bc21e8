package dev.optweave.query.report;

import dev.optweave.binary.flow.Function;
import dev.optweave.binary.induction.Stream;
import dev.optweave.compiler.remarks.Cause;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.query.Query;
import dev.optweave.query.explain.Disagreement;
import dev.optweave.query.explain.InstanceRow;
import dev.optweave.query.explain.Reason;
import dev.optweave.query.explain.Testimony;
import dev.optweave.query.words.Name;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.anatomy.ArrayUse;
import dev.optweave.weave.anatomy.Finding;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Selection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of the loop that a selection is about, apart from its estimates and its
 * relatives.
 *
 * @param instance the key of a loop that was picked in the report, which then stays on it
 */
public record LoopReportQuery(Selection selection, @Nullable String instance)
    implements Query<LoopReportQuery.LoopReportAnswer> {
  static final int MOST_ENTRIES = 100;
  private static final int MOST_TEXTS = 4;

  /** Without a report, it offers the loops of the function that the selection lies in. */
  public record LoopReportAnswer(
      @Nullable LoopReport report,
      @Nullable String offeredFrom,
      List<LoopEntry> offered,
      int notOffered) {}

  /**
   * The report on one instance.
   *
   * @param function its number, for asking for estimates
   * @param reasons why it is not vectorized, the best first
   */
  public record LoopReport(
      LoopEntry loop,
      int function,
      boolean hasRecords,
      List<ReportReason> reasons,
      List<Disagreement> disagreements,
      List<NestSketch.NestBox> nest,
      int loopsLeftOut,
      List<ReportArray> arrays,
      List<ReportFinding> findings) {}

  /** A cause in a word and in plain words, with the compiler's own texts. */
  public record ReportReason(String cause, String meaning, List<String> texts) {}

  public record ReportArray(
      @Nullable String name,
      Stream.Pattern access,
      @Nullable Long strideBytes,
      boolean reads,
      boolean writes,
      @Nullable String prefetch,
      @Nullable Proof proof) {}

  public record ReportFinding(InstanceRow.Basis basis, String text, @Nullable Proof proof) {}

  @Override
  public LoopReportAnswer answer(Workspace workspace) {
    CodeModule code = workspace.explore(selection.module());
    SelectedLoops loops = new SelectedLoops(workspace, selection);
    LoopInstance current = instance == null ? loops.main() : LoopInstance.withKey(code, instance);
    if (current != null) {
      return new LoopReportAnswer(report(loops, current), null, List.of(), 0);
    }
    Function function = loops.function();
    List<LoopInstance> all = function == null ? List.of() : loops.in(function);
    Comparator<LoopInstance> order =
        Comparator.comparing((LoopInstance it) -> it.report().isSystemCode())
            .thenComparingInt(it -> it.anatomy().scope())
            .thenComparingInt(it -> it.position().line());
    return new LoopReportAnswer(
        null,
        function == null ? null : Name.of(code.names().of(function)).brief(),
        all.stream().sorted(order).limit(MOST_ENTRIES).map(LoopEntry::of).toList(),
        Math.max(0, all.size() - MOST_ENTRIES));
  }

  private static LoopReport report(SelectedLoops loops, LoopInstance current) {
    CodeModule code = current.report().code();
    Testimony testimony = current.report().testimony();
    NestSketch sketch = new NestSketch(current, loops.in(current.function()));
    return new LoopReport(
        LoopEntry.of(current),
        current.function().index(),
        testimony.exists(),
        reasons(current),
        testimony.disagreements(),
        sketch.boxes(),
        sketch.leftOut(),
        current.anatomy().arrays().stream().map(use -> array(code, use)).toList(),
        findings(current));
  }

  static ReportArray array(CodeModule code, ArrayUse use) {
    return new ReportArray(
        use.name(),
        use.pattern(),
        use.strideBytes() == 0 ? null : use.strideBytes(),
        use.reads(),
        use.writes(),
        use.prefetch(),
        Proof.of(code, use.rows()));
  }

  static List<ReportReason> reasons(LoopInstance instance) {
    Map<Cause, List<String>> texts = new LinkedHashMap<>();
    for (Reason reason : instance.report().testimony().reasons()) {
      if (explainsVerdict(instance, reason)) {
        texts
            .computeIfAbsent(reason.cause(), _ -> new ArrayList<>())
            .add(Name.of(reason.text()).text());
      }
    }
    return texts.entrySet().stream()
        .map(
            it ->
                new ReportReason(
                    Badge.word(it.getKey()),
                    it.getKey().plainWords(),
                    it.getValue().stream().limit(MOST_TEXTS).toList()))
        .toList();
  }

  /** Outer loops are rarely vectorized, so that needs no explaining at the top. */
  private static boolean explainsVerdict(LoopInstance instance, Reason reason) {
    return reason.topic() == Topic.VECTORIZATION
        && instance.anatomy().verdict() != Anatomy.Verdict.OUTER;
  }

  /** What the code shows, what the compiler says it did, and what else it refused. */
  static List<ReportFinding> findings(LoopInstance instance) {
    List<ReportFinding> findings = new ArrayList<>();
    for (Finding finding : instance.anatomy().findings()) {
      Proof proof = Proof.of(instance.report().code(), finding.rows());
      findings.add(new ReportFinding(InstanceRow.Basis.INFERRED, finding.text(), proof));
    }
    Testimony testimony = instance.report().testimony();
    testimony.findings().forEach(finding -> findings.add(recorded(finding.text())));
    testimony.reasons().stream()
        .filter(reason -> !explainsVerdict(instance, reason) && Testimony.isTelling(reason.text()))
        .limit(MOST_TEXTS)
        .forEach(reason -> findings.add(recorded(reason.text())));
    return findings;
  }

  private static ReportFinding recorded(String text) {
    return new ReportFinding(InstanceRow.Basis.RECORDED, Name.of(text).text(), null);
  }
}
