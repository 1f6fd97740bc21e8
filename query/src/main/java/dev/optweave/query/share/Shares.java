package dev.optweave.query.share;

import dev.optweave.query.hot.Measure;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.cost.Cost;
import dev.optweave.weave.cost.ModuleCosts;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Costs as shares of a profile's first event. Without a profile, each is 0. */
record Shares(@Nullable Measure measure) {
  private static final double STEPS = 1e6;

  double self(CodeModule code, Function<ModuleCosts, Cost> cost) {
    return measure == null ? 0 : self(cost.apply(measure.costs().in(code)));
  }

  double total(CodeModule code, Function<ModuleCosts, Cost> cost) {
    return measure == null
        ? 0
        : rounded(measure.totalPercent(cost.apply(measure.costs().in(code))) / 100);
  }

  double self(Cost cost) {
    return measure == null ? 0 : rounded(measure.selfPercent(cost) / 100);
  }

  double self(Pick pick) {
    return self(pick.code(), it -> it.of(pick.function()));
  }

  /** Whether no cost reaches an instruction. */
  boolean isByLineOnly() {
    return measure != null && measure.costs().isByLineOnly();
  }

  /** More digits would only make the file larger. */
  static double rounded(double share) {
    return Math.rint(share * STEPS) / STEPS;
  }
}
