package dev.optweave.trace.probe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.optweave.trace.probe.Bounds.Line;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class BoundsTest {
  private static final long SECOND = 1_000_000_000;

  @Property(tries = 200, seed = "7")
  void anOffsetAndADriftAreFoundToWithinAFewLatencies(
      @ForAll int micros,
      @ForAll @IntRange(min = -200, max = 200) int perMillion,
      @ForAll long seed) {
    Line truth = new Line(micros * 1e3, perMillion * 1e-6);
    Random random = new Random(seed);
    Bounds bounds = new Bounds();
    for (long time = 0; time <= 100 * SECOND; time += SECOND) {
      bounds.atLeast(time, (long) truth.at(time) - random.nextInt(1000, 5000));
      bounds.atMost(time, (long) truth.at(time) + random.nextInt(1000, 5000));
    }
    Line found = bounds.fit();
    assertThat(found.at(0)).isCloseTo(truth.at(0), within(5000.0));
    assertThat(found.at(100 * SECOND)).isCloseTo(truth.at(100 * SECOND), within(5000.0));
  }

  @Test
  void aClockThatNothingContradictsIsLeftAlone() {
    Bounds bounds = new Bounds();
    bounds.atLeast(0, -10);
    bounds.atMost(SECOND, 9_000_000);
    assertThat(bounds.fit()).isEqualTo(Line.ZERO);
  }

  @Test
  void messagesInOneDirectionMoveItJustFarEnough() {
    Bounds bounds = new Bounds();
    bounds.atLeast(0, SECOND);
    assertThat(bounds.fit().at(0)).isBetween(1e9, 1.001e9);
  }
}
