package dev.optweave.query.timeline;

import dev.optweave.core.Lane;
import dev.optweave.trace.Trace;
import dev.optweave.weave.trace.CodePlace;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The forms that the values of a trace take in rows. */
final class Values {
  private Values() {}

  static double seconds(long nanos) {
    return nanos / 1e9;
  }

  static double seconds(double nanos) {
    return Math.rint(nanos) / 1e9;
  }

  static double percent(long part, long whole) {
    return whole == 0 ? 0 : Math.rint(1e4 * (double) part / (double) whole) / 100;
  }

  static @Nullable Integer rank(int rank) {
    return rank < 0 ? null : rank;
  }

  static @Nullable String known(String text) {
    return text.isEmpty() ? null : text;
  }

  static @Nullable String module(CodePlace place) {
    return place.module() == null ? null : place.module().id();
  }

  /** What --lanes takes for a lane: the key of its process will do if it is the only thread. */
  static String key(Trace trace, int index) {
    Lane lane = trace.lane(index).lane();
    boolean shared =
        IntStream.of(index - 1, index + 1)
            .filter(other -> other >= 0 && other < trace.lanes().size())
            .anyMatch(other -> trace.lane(other).lane().processKey().equals(lane.processKey()));
    return shared ? lane.key() : lane.processKey();
  }
}
