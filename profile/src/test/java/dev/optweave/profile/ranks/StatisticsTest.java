package dev.optweave.profile.ranks;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.optweave.core.Warnings;
import dev.optweave.profile.ranks.Correlations.CausalRole;
import dev.optweave.profile.ranks.Correlations.Correlation;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class StatisticsTest {
  @Test
  void aSpreadLeavesOutMissingRanks() {
    double[] values = {4, NaN, 1, 2, 40, 3};
    Spread spread = Spread.of(values);
    assertThat(spread).isEqualTo(new Spread(1, 2, 3, 4, 40, 10, Math.sqrt(226), 3.0, 2, 4));
    assertThat(spread.outliers(values)).containsExactly(4);
    assertThat(Spread.of(new double[] {NaN})).isNull();
  }

  /** The three patterns are orthogonal, so the correlations follow from their coefficients. */
  @Test
  void partialCorrelationIsThatOfWhatTheHeldSeriesLeaves() {
    double[] held = {1, 1, -1, -1, NaN};
    double[] x = {3 + 1, 3 - 1, -3 + 1, -3 - 1, 7};
    double[] y = {5 + 3 + 4, 5 - 3 - 4, -5 + 3 - 4, -5 - 3 + 4, NaN};
    assertThat(Pearson.of(x, y).r()).isCloseTo(18 / Math.sqrt(10 * 50), within(1e-12));
    assertThat(Pearson.partial(x, y, held).r()).isCloseTo(0.6, within(1e-12));
    assertThat(new Pearson(Math.tanh(0.196), 100).chance()).isCloseTo(0.05, within(0.001));
  }

  @Property(seed = "8", tries = 30)
  void aCauseIsToldFromItsFollowerAndFromASecondCause(@ForAll long seed) {
    Random random = new Random(seed);
    RankValuesBuilder builder = new RankValuesBuilder();
    for (int rank = 0; rank < 400; rank++) {
      double cells = 300 + 30 * random.nextGaussian();
      double depth = 40 + random.nextGaussian();
      int thread = builder.thread(rank, "0");
      builder.measured(thread, Metric.TIME);
      builder.sum("computation", thread, Metric.TIME, cells + 5 * (depth + random.nextGaussian()));
      builder.metadata("cells", rank, "" + cells);
      builder.metadata("edges", rank, "" + (3 * cells + 20 * random.nextGaussian()));
      builder.metadata("depth", rank, "" + depth);
      builder.metadata("noise", rank, "" + random.nextGaussian());
      builder.metadata("levels", rank, "0.1");
    }
    assertThat(correlations(builder))
        .extracting(it -> it.series().name(), Correlation::role)
        .containsExactlyInAnyOrder(
            tuple("cells", CausalRole.CAUSE),
            tuple("edges", CausalRole.FOLLOWER),
            tuple("depth", CausalRole.CONTRIBUTOR),
            tuple("noise", null));
  }

  @Test
  void propertiesInProportionCannotBeToldApart() {
    RankValuesBuilder builder = new RankValuesBuilder();
    for (int rank = 0; rank < 16; rank++) {
      builder.thread(rank, "0");
      builder.column("time", "", rank, 10 * rank + rank % 3);
      builder.column("wait", "", rank, 200 - 10 * rank - rank % 3);
      builder.column("cells", "", rank, rank);
      builder.column("edges", "", rank, 3 * rank);
    }
    assertThat(correlations(builder))
        .extracting(Correlation::role)
        .containsExactly(CausalRole.POSSIBLE_CAUSE, CausalRole.FOLLOWER, null);
  }

  private static List<Correlation> correlations(RankValuesBuilder builder) {
    RankValues values = builder.build(Path.of("run"), "a test", new Warnings());
    Series first = values.series().getFirst();
    return Correlations.of(values, first, first.values());
  }
}
