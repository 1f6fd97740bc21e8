package dev.optweave.query.advise.trial;

import dev.optweave.binary.flow.Function;
import dev.optweave.binary.isa.Flow;
import dev.optweave.capture.trial.Edit;
import dev.optweave.query.advise.TargetCpu;
import dev.optweave.query.advise.loop.SerialSum;
import dev.optweave.query.explain.Report;
import dev.optweave.source.SourceLoop;
import dev.optweave.source.SourceText;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.estimate.Estimate;
import dev.optweave.weave.estimate.Estimates;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The code of an experiment, as one compile made it. */
public final class Specimen {
  private final CodeModule code;
  private final Experiment experiment;
  private final @Nullable Edit edit;
  private final List<Function> functions;
  private final List<@Nullable Report> nest = new ArrayList<>();

  Specimen(CodeModule code, Experiment experiment, @Nullable Edit edit) {
    this.code = code;
    this.experiment = experiment;
    this.edit = edit;
    String symbol = plain(experiment.function().symbol());
    List<Function> namesakes =
        code.functions().stream().filter(it -> plain(it.symbol()).equals(symbol)).toList();
    List<Position> places = places(experiment);
    List<Report> reports = reports(namesakes);
    boolean isThere =
        places.isEmpty() ? !namesakes.isEmpty() : find(reports, places.getFirst()) != null;
    // The function may now be inlined into another, or no longer hold what was inlined into it.
    functions = isThere ? namesakes : code.functions();
    List<Report> all = isThere || places.isEmpty() ? reports : reports(functions);
    places.forEach(place -> nest.add(find(all, place)));
  }

  /** The loop, if any of its code is left. */
  public @Nullable Report loop() {
    return nest.isEmpty() ? null : nest.getFirst();
  }

  /** The loop, then the loop statements around it. */
  public List<@Nullable Report> nest() {
    return nest;
  }

  /** How many calls of a function the experiment's function has. */
  public long callsOf(String callee) {
    return functions.stream()
        .flatMapToInt(function -> function.body().rows())
        .filter(
            row -> code.instructions().isCall(row) || code.instructions().flow(row) == Flow.JUMP)
        .filter(row -> plain(code.code().calleeSymbol(row)).equals(callee))
        .count();
  }

  /** A symbol without the suffixes of clones and stubs. */
  public static String plain(String symbol) {
    return symbol.replaceFirst(
        "(\\.(constprop|isra|part|cold|lto_priv|llvm|specialized)\\b|@).*", "");
  }

  /** Such as "now 4 lanes". */
  public static String lanes(Report report) {
    int lanes = report.anatomy().main() instanceof Anatomy.Part it ? it.width().lanes() : 0;
    return (lanes > 1 ? "now " + lanes + " lanes" : "now vectorized")
        + (SerialSum.holdsFor(report) ? " with a sum that stays serial" : "");
  }

  public static @Nullable Estimate estimate(Report report, TargetCpu cpu) {
    return report.anatomy().main() instanceof Anatomy.Part main
        ? Estimates.outcomes(
                report.code(), List.of(main.shape().loop()), cpu.modelFor(report.code()))
            .getFirst()
            .estimate()
        : null;
  }

  /** The places of an experiment's loop and of those around it, in the original. */
  static List<Position> places(Experiment experiment) {
    if (experiment.loop() == null) {
      return List.of();
    }
    Position at = experiment.loop().position();
    List<Position> places = new ArrayList<>(List.of(at));
    if (experiment.code().sources().text(at.file()) instanceof SourceText text) {
      List<SourceLoop> loops = text.loops().all();
      for (int i = text.loops().innermostAt(at.line(), at.column());
          i >= 0;
          i = loops.get(i).parent()) {
        Position outer = new Position(at.file(), loops.get(i).line(), loops.get(i).column());
        if (outer.line() < at.line()) {
          places.add(outer);
        }
      }
    }
    return places;
  }

  private List<Report> reports(List<Function> among) {
    return among.stream().flatMap(function -> Report.of(code, function).stream()).toList();
  }

  /**
   * Of several copies, it takes the one that was inlined the same way, then one with a loop left.
   */
  private @Nullable Report find(List<Report> reports, Position place) {
    String file = baseName(experiment.code(), place);
    List<String> path = path(experiment.code(), Objects.requireNonNull(experiment.loop()), true);
    return reports.stream()
        .filter(it -> it.anatomy().position().line() == moved(file, place.line()))
        .filter(it -> baseName(code, it.anatomy().position()).equals(file))
        .min(
            Comparator.comparing((Report it) -> !path(code, it.anatomy(), false).equals(path))
                .thenComparing(it -> it.anatomy().position().column() != place.column())
                .thenComparing(it -> it.anatomy().main() == null))
        .orElse(null);
  }

  private List<String> path(CodeModule module, Anatomy anatomy, boolean isOriginal) {
    Attribution attribution = module.attribution(anatomy.function());
    List<String> sites = new ArrayList<>();
    for (int scope = anatomy.scope(); scope > 0; scope = attribution.parent(scope)) {
      Position site = attribution.callSite(scope);
      String file = baseName(module, site);
      sites.add(file + ":" + (isOriginal ? moved(file, site.line()) : site.line()));
    }
    return sites;
  }

  private int moved(String file, int line) {
    return edit != null && edit.file().endsWith(file) ? edit.moved(line) : line;
  }

  private static String baseName(CodeModule module, Position position) {
    String name = position.file() < 0 ? "" : module.sources().name(position.file());
    return name.substring(name.lastIndexOf('/') + 1);
  }
}
