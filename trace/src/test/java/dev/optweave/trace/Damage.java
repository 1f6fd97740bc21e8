package dev.optweave.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.core.InputException;
import dev.optweave.trace.analysis.Activity;
import dev.optweave.trace.analysis.Analysis;
import dev.optweave.trace.analysis.CallTotals;
import dev.optweave.trace.analysis.Placement;
import dev.optweave.trace.analysis.Traffic;
import dev.optweave.trace.analysis.WaitTotals;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Supplier;

/** Checks that a damaged trace gives every answer, or one line that says why not. */
public final class Damage {
  private Damage() {}

  public static byte[] mutated(byte[] whole, Random random) {
    byte[] bytes =
        random.nextInt(4) == 0
            ? Arrays.copyOf(whole, 1 + random.nextInt(whole.length))
            : whole.clone();
    for (int left = 1 + random.nextInt(4); left > 0; left--) {
      bytes[random.nextInt(bytes.length)] =
          random.nextBoolean() ? (byte) random.nextInt() : whole[random.nextInt(whole.length)];
    }
    return bytes;
  }

  public static void assertReadOrRefused(Path path, Supplier<TraceReader> reader) {
    try {
      Trace trace = Trace.read(reader.get());
      Analysis analysis = new Analysis(trace);
      Slice whole = Slice.whole(trace);
      WaitTotals.of(analysis, whole);
      Placement.of(trace, Traffic.of(analysis, whole));
      analysis.criticalPath().profile(whole);
      assertThat(CallTotals.of(trace, whole).values()).allMatch(it -> it.exclusiveNanos() >= 0);
      assertThat(Activity.of(trace, whole))
          .allMatch(it -> it.busyNanos() >= 0 && it.idleNanos() >= 0);
    } catch (InputException e) {
      assertThat(e.getMessage()).startsWith(path.getParent().toString()).hasLineCount(1);
    }
  }
}
