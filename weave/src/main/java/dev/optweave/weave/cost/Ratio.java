package dev.optweave.weave.cost;

import dev.optweave.profile.Event;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A measure that is derived from events: the sum of some over the sum of others, by index. */
public record Ratio(String name, List<Integer> over, List<Integer> under) {
  /** Such as cycles:u, or cpu_core/cycles/u on a processor with two kinds of core. */
  private static final Pattern PERF_NAME = Pattern.compile("(?:\\w+/)?([^:/]+).*");

  private static final List<List<String>> KNOWN =
      List.of(
          List.of("instructions/cycle", "instructions", "cycles cpu-cycles"),
          List.of("cache-misses/reference", "cache-misses", "cache-references"),
          List.of("branch-misses/branch", "branch-misses", "branches branch-instructions"),
          List.of("L1-misses/instruction", "D1mr D1mw", "Ir"),
          List.of("LL-misses/instruction", "DLmr DLmw ILmr", "Ir"),
          List.of("branch-misses/instruction", "Bcm Bim", "Ir"));

  /** Those that a profile's events allow. */
  public static List<Ratio> of(List<Event> events) {
    List<String> names = events.stream().map(Ratio::plainName).toList();
    List<Ratio> ratios = new ArrayList<>();
    for (List<String> it : KNOWN) {
      ratios.add(new Ratio(it.get(0), find(names, it.get(1)), find(names, it.get(2))));
    }
    for (String name : names.stream().distinct().filter(it -> it.contains("miss")).toList()) {
      ratios.add(new Ratio(name + "/instruction", find(names, name), find(names, "instructions")));
    }
    ratios.removeIf(ratio -> ratio.over.isEmpty() || ratio.under.isEmpty());
    return ratios;
  }

  /** Of some weights by event, such as {@code cost::self}. Null where the divisor is 0. */
  public @Nullable Double of(IntToLongFunction weights) {
    long divisor = under.stream().mapToLong(weights::applyAsLong).sum();
    return divisor == 0
        ? null
        : (double) over.stream().mapToLong(weights::applyAsLong).sum() / divisor;
  }

  private static String plainName(Event event) {
    Matcher name = PERF_NAME.matcher(event.name());
    return name.matches() ? name.group(1) : event.name();
  }

  private static List<Integer> find(List<String> names, String words) {
    List<String> wanted = Arrays.asList(words.split(" "));
    List<Integer> found = new ArrayList<>();
    for (int event = 0; event < names.size(); event++) {
      if (wanted.contains(names.get(event))) {
        found.add(event);
      }
    }
    return found;
  }
}
