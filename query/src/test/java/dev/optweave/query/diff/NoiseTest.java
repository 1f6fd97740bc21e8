package dev.optweave.query.diff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NoiseTest {
  private static final Noise ALONE = new Noise(1, 5, 1, 1);

  private static Measure judge(Noise noise, double[] old, double[] now) {
    return noise.judge(Amounts.Unit.SECONDS, new Noise.Series(old, 0), new Noise.Series(now, 0));
  }

  @ParameterizedTest
  @CsvSource({
    "0.05,1,12.706",
    "0.05,2,4.303",
    "0.05,5,2.571",
    "0.01,8,3.355",
    "0.001,4,8.610",
    "0.05,120,1.980"
  })
  void quantilesAreThoseOfTheTables(double risk, int degrees, double t) {
    assertThat(Noise.quantile(risk, degrees)).isCloseTo(t, within(0.001));
  }

  @Test
  void anIntervalIsStudents() {
    // Both sides' logarithms have a deviation of log 2, which gives 4 degrees of freedom.
    Measure measure = judge(ALONE, new double[] {1, 2, 4}, new double[] {30, 60, 120});
    assertThat(measure.low())
        .isCloseTo(70 / Math.pow(2, 2.776 * Math.sqrt(2.0 / 3)) - 7 / 3.0, within(0.01));
    assertThat(measure.verdict()).isEqualTo(Measure.Verdict.INCREASED);
  }

  @Test
  void manyRowsOfChanceSeldomRaiseAnAlarm() {
    Random random = new Random(1);
    Noise noise = new Noise(40, 0, 1, 1);
    int alarms = 0;
    for (int diff = 0; diff < 100; diff++) {
      boolean isRaised = false;
      for (int row = 0; row < 40; row++) {
        Supplier<double[]> run =
            () -> DoubleStream.generate(() -> random.nextGaussian(10, 2)).limit(5).toArray();
        isRaised |= judge(noise, run.get(), run.get()).verdict() != Measure.Verdict.WITHIN_NOISE;
      }
      alarms += isRaised ? 1 : 0;
    }
    assertThat(alarms).isLessThanOrEqualTo(8);
  }

  @Test
  void fewSamplesThatAgreeByLuckProveNothing() {
    Measure measure =
        ALONE.judge(
            Amounts.Unit.SECONDS,
            new Noise.Series(new double[] {2, 2, 2}, 6),
            new Noise.Series(new double[] {3, 3, 3}, 9));
    assertThat(measure.verdict()).isEqualTo(Measure.Verdict.WITHIN_NOISE);
  }

  @Test
  void aSingleRunOrASlowerMachineRaisesNoAlarm() {
    assertThat(judge(ALONE, new double[] {1}, new double[] {3}).verdict())
        .isEqualTo(Measure.Verdict.UNREPEATED);
    double[] old = {1, 1.01, 0.99};
    double[] now = {1.3, 1.31, 1.29};
    assertThat(judge(ALONE, old, now).verdict()).isEqualTo(Measure.Verdict.INCREASED);
    assertThat(judge(new Noise(1, 5, 1, 1.3), old, now).verdict())
        .isEqualTo(Measure.Verdict.WITHIN_NOISE);
  }
}
