package dev.optweave.core;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Picks lanes by rank (3 or 0-7), process id (p812), thread (3/815 or p812/815) or host (@n01). */
public final class LaneFilter implements Predicate<Lane> {
  private record Ranks(int first, int last) {}

  private static final Pattern RANGE = Pattern.compile("(\\d{1,9})-(\\d{1,9})");
  private static final Pattern KEY = Pattern.compile("@.*|(p-?)?\\d{1,10}(/-?\\d{1,19})?");

  private final Set<String> keys = new HashSet<>();
  private final List<Ranks> ranges = new ArrayList<>();

  /** With no items, all lanes pass. */
  public LaneFilter(List<String> items) {
    for (String item : items) {
      Matcher range = RANGE.matcher(item);
      if (range.matches()) {
        ranges.add(new Ranks(Integer.parseInt(range.group(1)), Integer.parseInt(range.group(2))));
      } else if (KEY.matcher(item).matches()) {
        keys.add(item);
      } else {
        throw new InputException(
            "'%s' names no lanes; give a rank (3), ranks (0-7), a process (p812), a thread (3/815) or a host (@n01)"
                .formatted(item));
      }
    }
  }

  @Override
  public boolean test(Lane lane) {
    return (keys.isEmpty() && ranges.isEmpty())
        || keys.contains(lane.processKey())
        || keys.contains(lane.key())
        || keys.contains(lane.hostKey())
        || keys.contains("p" + lane.pid())
        || ranges.stream().anyMatch(it -> it.first <= lane.rank() && lane.rank() <= it.last);
  }
}
