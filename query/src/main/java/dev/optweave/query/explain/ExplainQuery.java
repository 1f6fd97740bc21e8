package dev.optweave.query.explain;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.InputException;
import dev.optweave.core.Parallel;
import dev.optweave.query.Listing;
import dev.optweave.query.Query;
import dev.optweave.query.asm.Target;
import dev.optweave.query.functions.FunctionsQuery;
import dev.optweave.query.hot.EventRow;
import dev.optweave.query.hot.Measure;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Words;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.selection.Focus;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The source loops, the likeliest hot spots first; with a profile, the costliest.
 *
 * @param module one archive member or library, in place of all that was opened
 * @param place FILE:LINE for the innermost loop around that line, or FILE:FIRST-LAST
 * @param function words that the function's name or symbol must hold
 * @param file words that the path of the loop's source file must hold
 * @param all also the loops of system headers
 * @param cpu to estimate all loops for; without it the first are, each for its default CPU
 * @param event with a profile: those to count, of which the first orders the rows
 */
public record ExplainQuery(
    @Nullable String module,
    @Nullable String place,
    @Nullable String function,
    @Nullable String file,
    boolean all,
    @Nullable String cpu,
    List<String> event,
    @Nullable String lanes,
    @Nullable String window)
    implements Query<ExplainQuery.Explanation> {

  public ExplainQuery(
      @Nullable String module,
      @Nullable String place,
      @Nullable String function,
      @Nullable String file,
      boolean all,
      @Nullable String cpu) {
    this(module, place, function, file, all, cpu, List.of(), null, null);
  }

  /**
   * The loops.
   *
   * @param hiddenSystemLoops how many more there are with {@code all}
   * @param unestimatedLoops how many more machine loops get an estimate with {@code cpu}
   * @param events none without a profile
   */
  public record Explanation(
      List<SourceLoopRow> loops, int hiddenSystemLoops, int unestimatedLoops, List<EventRow> events)
      implements Listing<SourceLoopRow> {
    @Override
    public List<SourceLoopRow> rows() {
      return loops;
    }
  }

  /**
   * A source loop.
   *
   * @param source the text of its line, if the file was found
   * @param instances the most telling first
   * @param reasons those of all instances
   * @param selfPercent of a profile's first event; null without one, or if no machine loop is left
   */
  public record SourceLoopRow(
      @Nullable String file,
      @Nullable Integer line,
      @Nullable String source,
      String summary,
      List<InstanceRow> instances,
      List<Reason> reasons,
      @Nullable Double selfPercent,
      @Nullable Double totalPercent) {}

  @Override
  public Explanation answer(Workspace workspace) {
    Measure measure = Measure.ifProfiled(workspace, module, event, lanes, window);
    List<CodeModule> modules = workspace.modules(module);
    if (measure != null && module == null && place instanceof String at) {
      modules = measure.firstThat(code -> !Target.lines(code, at).isEmpty(), modules);
    }
    LoopCosts costs = new LoopCosts(measure);
    List<Report> reports = new ArrayList<>();
    for (CodeModule code : modules) {
      reports.addAll(place == null ? reports(code, everywhere(code)) : reportsAt(code, place));
    }
    if (place != null && reports.isEmpty()) {
      throw new InputException(
          "%s: has no loop at %s; give FILE:LINE, as loops lists them"
              .formatted(modules.getFirst().binary().elf().path(), place));
    }
    reports.sort(costs.ofCopies().thenComparing(Report.BY_INTEREST));
    Map<Object, List<Report>> byLoop = new LinkedHashMap<>();
    Words fileWords = new Words(file);
    for (Report report : reports) {
      Place at = Place.of(report.code(), report.anatomy().position());
      if (fileWords.match(at == null ? "" : at.file())) {
        byLoop.computeIfAbsent(at == null ? byLoop.size() : at, _ -> new ArrayList<>()).add(report);
      }
    }
    boolean showsAll = all || place != null || file != null;
    List<List<Report>> shown =
        byLoop.values().stream()
            .filter(it -> showsAll || !it.getFirst().isSystemCode() || costs.matters(it))
            .sorted(costs.ofLoops())
            .toList();
    LoopEstimates estimates = new LoopEstimates(shown, cpu);
    return new Explanation(
        Parallel.map(shown.size(), i -> row(shown.get(i), estimates, costs)),
        byLoop.size() - shown.size(),
        estimates.skipped(),
        measure == null ? List.of() : measure.eventRows());
  }

  private static List<Function> everywhere(CodeModule code) {
    code.analyse();
    return code.functions();
  }

  private List<Report> reports(CodeModule code, List<Function> functions) {
    List<Function> found = FunctionsQuery.matching(code, functions, function);
    return Parallel.map(found.size(), i -> Report.of(code, found.get(i))).stream()
        .flatMap(List::stream)
        .toList();
  }

  /** The loops that start on the lines, or else the innermost one around them. */
  private List<Report> reportsAt(CodeModule code, String text) {
    List<Report> found = new ArrayList<>();
    for (Focus.Lines lines : Target.lines(code, text)) {
      int id = code.sources().id(lines.file());
      List<Function> functions =
          Arrays.stream(code.fileIndex().of(id).functions())
              .mapToObj(code.functions()::get)
              .toList();
      List<Report> inFile =
          reports(code, functions).stream()
              .filter(it -> it.anatomy().position().file() == id)
              .toList();
      int around =
          inFile.stream()
              .mapToInt(ExplainQuery::line)
              .filter(
                  line ->
                      line <= lines.first() && code.sources().endOfLoopAt(id, line) >= lines.last())
              .max()
              .orElse(lines.first());
      inFile.stream()
          .filter(
              it -> line(it) == around || (line(it) >= lines.first() && line(it) <= lines.last()))
          .forEach(found::add);
    }
    return found;
  }

  private static int line(Report report) {
    return report.anatomy().position().line();
  }

  private static SourceLoopRow row(List<Report> reports, LoopEstimates estimates, LoopCosts costs) {
    CodeModule code = reports.getFirst().code();
    Position at = reports.getFirst().anatomy().position();
    return new SourceLoopRow(
        Place.fileOf(code, at),
        Place.lineOf(at),
        Place.textOf(code, at),
        summary(reports),
        reports.stream().map(report -> InstanceRow.of(report, estimates, costs)).toList(),
        reports.stream().flatMap(it -> it.testimony().reasons().stream()).distinct().toList(),
        costs.selfPercent(costs.of(reports)),
        costs.totalPercent(costs.of(reports)));
  }

  private static String summary(List<Report> reports) {
    List<Report> loops = reports.stream().filter(it -> it.anatomy().main() != null).toList();
    long vectorized =
        loops.stream().filter(it -> it.anatomy().verdict() == Anatomy.Verdict.VECTORIZED).count();
    return vectorized == 0 || vectorized == loops.size()
        ? reports.getFirst().summary()
        : "Vectorized in %d of %d copies".formatted(vectorized, loops.size());
  }
}
