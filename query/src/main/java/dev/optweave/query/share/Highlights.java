package dev.optweave.query.share;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.InputException;
import dev.optweave.core.Parallel;
import dev.optweave.query.advise.Advice;
import dev.optweave.query.cost.HotLoop;
import dev.optweave.query.explain.Report;
import dev.optweave.query.functions.FunctionsQuery;
import dev.optweave.query.hot.Measure;
import dev.optweave.query.timeline.ByFunction;
import dev.optweave.query.timeline.ByWait;
import dev.optweave.query.words.Words;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.anatomy.Dissection;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.cost.Cost;
import dev.optweave.weave.cost.Routine;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Subject;
import dev.optweave.weave.trace.TracedRun;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What stands out in a subject, and so which functions a report is to hold. */
final class Highlights {
  static final int ROWS = 8;
  private static final double LEAST_SHARE = 0.002;

  /** A loop, with its share of the profile if there is one. */
  record Loop(Report report, MachineLoop main, @Nullable Double share) {
    Pick pick() {
      return new Pick(report.code(), main.function());
    }
  }

  final Subject subject;
  final List<CodeModule> program;
  final List<Loop> loops;

  /** The costliest first. */
  final List<Map.Entry<Routine, Cost>> routines;

  final List<ByFunction.Row> traced;
  final @Nullable ByWait waits;
  private final Shares shares;

  Highlights(Subject subject, Scope scope, Shares shares) {
    this.subject = subject;
    this.shares = shares;
    program = subject.modules().stream().map(it -> it.module().get()).toList();
    TracedRun run = subject.trace();
    traced = run == null ? List.of() : ByFunction.of(run, scope, new Words(null)).rows();
    waits = run == null ? null : ByWait.of(run, scope, new Words(null));
    if (shares.measure() instanceof Measure measure) {
      loops = hottestLoops(measure);
      routines =
          measure.costs().routines().entrySet().stream()
              .filter(it -> shares.self(it.getValue()) >= LEAST_SHARE)
              .sorted(Map.Entry.comparingByValue(measure.bySelf()))
              .toList();
    } else {
      loops = run == null ? likeliestLoops() : List.of();
      routines = List.of();
    }
  }

  /** How {@link #choose} does, in words. */
  String basis() {
    return shares.measure() != null
        ? "the costliest"
        : waits != null
            ? "those of the advice, the waits and the longest calls"
            : "those of the advice and the likeliest hot loops, then the largest";
  }

  List<Pick> choose(List<Advice> advice, int most) {
    Set<Pick> picks = new LinkedHashSet<>();
    routines.stream()
        .limit(most)
        .map(it -> pick(it.getKey()))
        .filter(Objects::nonNull)
        .forEach(picks::add);
    advice.stream()
        .limit(Math.max(1, most / 2))
        .map(this::pick)
        .filter(Objects::nonNull)
        .forEach(picks::add);
    loops.forEach(it -> picks.add(it.pick()));
    if (waits != null) {
      waits.rows().stream()
          .limit(ROWS)
          .map(it -> holder(it.module(), it.file(), it.line()))
          .filter(Objects::nonNull)
          .forEach(picks::add);
      traced.stream()
          .map(it -> withSymbol(it.module(), it.symbol(), it.file()))
          .filter(Objects::nonNull)
          .limit(most)
          .forEach(picks::add);
    }
    if (shares.measure() == null && (waits == null || picks.isEmpty())) {
      largestFirst(
              program.stream()
                  .flatMap(code -> code.functions().stream().map(it -> new Pick(code, it))))
          .limit(most)
          .forEach(picks::add);
    }
    return picks.stream().limit(most).toList();
  }

  /** For each of the texts in turn, the functions whose name holds its words. */
  List<Pick> named(List<String> texts) {
    Set<Pick> picks = new LinkedHashSet<>();
    for (String words : texts) {
      List<Pick> found =
          largestFirst(
                  modules()
                      .flatMap(
                          code ->
                              FunctionsQuery.matching(code, code.functions(), words).stream()
                                  .map(it -> new Pick(code, it))))
              .sorted(Comparator.comparingDouble(it -> -shares.self(it)))
              .toList();
      if (found.isEmpty()) {
        throw new InputException(
            "%s: has no function '%s'; it may have been inlined, and functions lists the others"
                .formatted(subject.path(), words));
      }
      picks.addAll(found);
    }
    return List.copyOf(picks);
  }

  @Nullable Pick pick(Routine routine) {
    return Pick.at(routine.image().module(), routine.address());
  }

  @Nullable Pick pick(Advice advice) {
    Pick named = withSymbol(advice.module(), advice.symbol(), advice.file());
    return named != null ? named : holder(advice.module(), advice.file(), advice.line());
  }

  /** Static functions can share a symbol, and then the file tells which is meant. */
  @Nullable Pick withSymbol(
      @Nullable String module, @Nullable String symbol, @Nullable String file) {
    if (symbol == null || !(module(module) instanceof CodeModule code)) {
      return null;
    }
    return code.names().withSymbol(symbol).stream()
        .min(
            Comparator.comparing(
                it -> file == null || code.start(it).file() != code.sources().id(file)))
        .map(it -> new Pick(code, it))
        .orElse(null);
  }

  /** The first function with code from a line. */
  @Nullable Pick holder(@Nullable String module, @Nullable String file, @Nullable Integer line) {
    if (file == null || line == null || !(module(module) instanceof CodeModule code)) {
      return null;
    }
    int id = code.sources().id(file);
    for (int index : code.fileIndex().of(id).functions()) {
      Function function = code.functions().get(index);
      Stream<Position> places =
          function.body().rows().mapToObj(code.attribution(function)::position);
      if (places.anyMatch(at -> at.file() == id && at.line() == line)) {
        return new Pick(code, function);
      }
    }
    return null;
  }

  private @Nullable CodeModule module(@Nullable String id) {
    return modules().filter(it -> it.id().equals(id)).findFirst().orElse(null);
  }

  private Stream<CodeModule> modules() {
    Stream<CodeModule> sampled =
        shares.measure() instanceof Measure it ? it.modules().stream() : Stream.of();
    return Stream.concat(program.stream(), sampled).distinct();
  }

  /** The user's own come before those of system headers. */
  private static Stream<Pick> largestFirst(Stream<Pick> picks) {
    return picks.sorted(
        Comparator.comparing(Highlights::isForeign)
            .thenComparingInt(it -> -it.function().body().size()));
  }

  private static boolean isForeign(Pick pick) {
    int file = pick.code().start(pick.function()).file();
    return file < 0 || pick.code().sources().isSystemHeader(file);
  }

  private List<Loop> hottestLoops(Measure measure) {
    List<Loop> found = new ArrayList<>();
    for (HotLoop hot : HotLoop.hottest(measure.costs(), measure.event(), ROWS)) {
      for (Anatomy anatomy : Dissection.of(hot.code(), hot.loop().function())) {
        boolean isIt =
            anatomy.parts().stream()
                .anyMatch(it -> it.shape().loop().index() == hot.loop().index());
        if (isIt && shares.self(hot.cost()) >= LEAST_SHARE) {
          found.add(new Loop(Report.of(hot.code(), anatomy), hot.loop(), shares.self(hot.cost())));
        }
      }
    }
    return found;
  }

  private List<Loop> likeliestLoops() {
    List<Loop> found = new ArrayList<>();
    for (CodeModule code : program) {
      code.analyse();
      List<Function> looping =
          code.functions().stream().filter(it -> it.loops().size() > 0).toList();
      for (List<Report> reports :
          Parallel.map(looping.size(), i -> Report.of(code, looping.get(i)))) {
        for (Report report : reports) {
          if (report.anatomy().main() instanceof Anatomy.Part main) {
            found.add(new Loop(report, main.shape().loop(), null));
          }
        }
      }
    }
    Set<Object> seen = new LinkedHashSet<>();
    return found.stream()
        .sorted(Comparator.comparing(Loop::report, Report.BY_INTEREST))
        .filter(
            it ->
                !it.main.position().isKnown()
                    || seen.add(List.of(it.report.code(), it.main.position())))
        .limit(ROWS)
        .toList();
  }
}
