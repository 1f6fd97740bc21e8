package dev.optweave.query.explain;

import dev.optweave.query.hot.Measure;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.cost.Cost;
import dev.optweave.weave.loops.MachineLoop;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The costs in an explanation. Without a profile each is null, and all loops rank alike. */
record LoopCosts(@Nullable Measure measure) {
  /** From this percentage, a loop of a system header is no noise. */
  private static final double NOTABLE = 0.5;

  @Nullable Cost of(CodeModule code, MachineLoop loop) {
    return measure == null ? null : measure.of(code, loop);
  }

  @Nullable Cost of(Report copy) {
    return measure == null ? null : measure.of(copy.code(), copy.anatomy());
  }

  /** Of the copies of the loops that start on one line. */
  @Nullable Cost of(List<Report> copies) {
    Report first = copies.getFirst();
    if (measure == null || !first.anatomy().position().isKnown()) {
      return of(first);
    }
    List<Position> statements =
        copies.stream()
            .filter(it -> it.anatomy().main() != null)
            .map(it -> it.anatomy().position())
            .distinct()
            .toList();
    return statements.stream()
        .map(measure.costs().in(first.code())::ofSourceLoop)
        .reduce(Cost::plus)
        .orElse(null);
  }

  @Nullable Double selfPercent(@Nullable Cost cost) {
    return measure == null || cost == null ? null : measure.selfPercent(cost);
  }

  @Nullable Double totalPercent(@Nullable Cost cost) {
    return measure == null || cost == null ? null : measure.totalPercent(cost);
  }

  boolean matters(List<Report> copies) {
    return selfPercent(of(copies)) instanceof Double self && self >= NOTABLE;
  }

  Comparator<Report> ofCopies() {
    return Comparator.comparing(it -> of(it), costliestFirst());
  }

  Comparator<List<Report>> ofLoops() {
    return Comparator.comparing(it -> of(it), costliestFirst());
  }

  private Comparator<@Nullable Cost> costliestFirst() {
    if (measure == null) {
      return (_, _) -> 0;
    }
    Cost zero = measure.costs().zero();
    return Comparator.comparing(it -> Objects.requireNonNullElse(it, zero), measure.bySelf());
  }
}
