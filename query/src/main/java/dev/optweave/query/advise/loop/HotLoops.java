package dev.optweave.query.advise.loop;

import dev.optweave.binary.RowDecoder;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.isa.Operation;
import dev.optweave.core.Parallel;
import dev.optweave.query.advise.Heat;
import dev.optweave.query.advise.Situation;
import dev.optweave.query.advise.edit.LoopSyntax;
import dev.optweave.query.advise.edit.UsersFile;
import dev.optweave.query.explain.Report;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.anatomy.Finding;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.loops.MachineLoop;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Picks the inner loops to advise on. */
public final class HotLoops {
  private record Copy(Report report, double share) {}

  private record SourceLoop(CodeModule code, Position position) {}

  private static final int FEW_FUNCTIONS = 1000;

  private HotLoops() {}

  public static List<HotLoop> of(Situation situation) {
    Heat heat = situation.heat();
    List<Copy> copies = new ArrayList<>();
    for (CodeModule code : situation.modules()) {
      List<Function> functions = heat != null ? heat.loopingFunctions(code) : worthALook(code);
      Parallel.map(functions.size(), i -> Report.of(code, functions.get(i))).stream()
          .flatMap(List::stream)
          .filter(it -> isInner(it) && (heat != null || !it.isSystemCode()))
          .forEach(it -> copies.add(new Copy(it, heat == null ? 0 : share(heat, it))));
    }
    copies.sort(
        Comparator.comparingDouble((Copy it) -> -it.share)
            .thenComparing(Copy::report, Report.BY_INTEREST));
    Map<SourceLoop, List<Copy>> byLoop = new LinkedHashMap<>();
    for (Copy copy : copies) {
      SourceLoop key = new SourceLoop(copy.report.code(), copy.report.anatomy().position());
      byLoop.computeIfAbsent(key, _ -> new ArrayList<>()).add(copy);
    }
    List<Copy> chosen =
        byLoop.values().stream()
            .map(all -> heat == null ? likeliest(all) : hottest(all))
            .filter(it -> heat == null || isHot(heat, it))
            .sorted(Comparator.comparingDouble(it -> -it.share))
            .toList();
    return Parallel.map(chosen.size(), rank -> loop(situation, chosen.get(rank), rank));
  }

  /** Examining a loop is costly, so in a large module those are skipped that can't look hot. */
  private static List<Function> worthALook(CodeModule code) {
    code.analyse();
    List<Function> all = code.loops().stream().map(MachineLoop::function).distinct().toList();
    if (all.size() <= FEW_FUNCTIONS) {
      return all;
    }
    RowDecoder decoder = code.binary().decoder();
    return all.stream()
        .filter(
            function ->
                function.body().rows().noneMatch(code.instructions()::isCall)
                    || code.loops(function).stream()
                        .filter(loop -> function.loops().isInnermost(loop.index()))
                        .flatMapToInt(MachineLoop::rows)
                        .mapToObj(row -> decoder.at(row).operation())
                        .anyMatch(
                            it -> it.floatingPoint() && it.category() != Operation.Category.MOVE))
        .toList();
  }

  static boolean isInner(Report report) {
    Anatomy anatomy = report.anatomy();
    return anatomy.position().isKnown()
        && (anatomy.verdict() == Anatomy.Verdict.SCALAR
            || anatomy.verdict() == Anatomy.Verdict.VECTORIZED);
  }

  /** A loop that only drives other functions doesn't get their cost. */
  private static double share(Heat heat, Report report) {
    MachineLoop.Instance instance = main(report).shape().loop().instance();
    return calls(report).stream().allMatch(HotLoop.Call::isMath)
        ? heat.of(report.code(), instance) + heat.outsideLoops(report.code(), report.anatomy())
        : heat.own(report.code(), instance);
  }

  private static boolean isHot(Heat heat, Copy copy) {
    MachineLoop.Instance instance = main(copy.report).shape().loop().instance();
    return Math.max(copy.share, heat.of(copy.report.code(), instance)) >= Heat.WORTHWHILE;
  }

  /** Beside a vectorized copy, a scalar one is mostly for a rare case. */
  private static Copy likeliest(List<Copy> copies) {
    return copies.stream()
        .filter(it -> it.report.anatomy().verdict() == Anatomy.Verdict.VECTORIZED)
        .findFirst()
        .orElse(copies.getFirst());
  }

  private static Copy hottest(List<Copy> copies) {
    Report first = copies.getFirst().report;
    return new Copy(
        first,
        copies.stream()
            .filter(it -> it.report.anatomy().verdict() == first.anatomy().verdict())
            .mapToDouble(Copy::share)
            .sum());
  }

  private static HotLoop loop(Situation situation, Copy copy, int rank) {
    Report report = copy.report;
    CodeModule code = report.code();
    Position at = report.anatomy().position();
    boolean isMeasured = situation.heat() != null;
    boolean runsMainLoop =
        situation.heat() instanceof Heat heat
            && heat.of(code, main(report).shape().loop()) >= share(heat, report) / 2;
    return new HotLoop(
        report,
        main(report),
        situation.unit(code, report.anatomy().function()),
        isMeasured ? copy.share : null,
        rank,
        UsersFile.of(code.sources(), at.file()) instanceof UsersFile file
            ? LoopSyntax.at(file, at.line(), at.column())
            : null,
        calls(report),
        runsMainLoop ? Balance.of(situation, report, main(report)) : null);
  }

  public static List<HotLoop.Call> calls(Report report) {
    return HotLoop.finding(report, Finding.Kind.CALL).stream()
        .flatMap(finding -> finding.rows().stream())
        .map(
            row ->
                new HotLoop.Call(
                    row, report.code().code().calleeSymbol(row).replaceFirst("@.*", "")))
        .toList();
  }

  private static Anatomy.Part main(Report report) {
    return Objects.requireNonNull(report.anatomy().main());
  }
}
