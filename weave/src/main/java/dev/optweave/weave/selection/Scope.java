package dev.optweave.weave.selection;

import dev.optweave.core.Lane;
import dev.optweave.core.LaneFilter;
import dev.optweave.core.TimeWindow;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The part of the selection that narrows what is counted.
 *
 * @param subject null for the first that was opened
 * @param lanes as {@link LaneFilter} takes them; none for all
 */
public record Scope(@Nullable String subject, List<String> lanes, @Nullable TimeWindow window) {
  public static Scope whole(@Nullable String subject) {
    return new Scope(subject, List.of(), null);
  }

  /** From the words of a command line or a URL, where commas separate the lanes. */
  public static Scope parse(
      @Nullable String subject, @Nullable String lanes, @Nullable String window) {
    return new Scope(
        subject,
        lanes == null ? List.of() : Arrays.stream(lanes.split(",", -1)).map(String::strip).toList(),
        window == null ? null : TimeWindow.parse(window));
  }

  public Predicate<Lane> laneFilter() {
    return new LaneFilter(lanes);
  }
}
