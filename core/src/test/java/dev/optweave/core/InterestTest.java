package dev.optweave.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class InterestTest {
  @AfterEach
  void renew() {
    Interest.lastsWhile(() -> true);
  }

  @Test
  void parallelWorkStopsUnlessItIsKept() {
    Interest.lastsWhile(() -> false);

    assertThat(new Lazy<>(InterestTest::count).get()).containsExactly(0, 1, 2, 3);
    assertThatThrownBy(InterestTest::count).isInstanceOf(CancellationException.class);
  }

  private static List<Integer> count() {
    return Parallel.map(
        4,
        i -> {
          Interest.check();
          return i;
        });
  }
}
