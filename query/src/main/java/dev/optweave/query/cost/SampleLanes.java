package dev.optweave.query.cost;

import dev.optweave.core.Lane;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The rows of the strip of samples: all lanes, each process, and the threads of one with several.
 */
final class SampleLanes {
  /**
   * A row.
   *
   * @param key as a scope takes it; empty for all lanes
   * @param lanes the profile's numbers of those that it adds up
   */
  record Group(String key, String label, int level, List<Integer> lanes) {}

  private SampleLanes() {}

  static List<Group> of(List<Lane> lanes) {
    List<Integer> ordered =
        IntStream.range(0, lanes.size())
            .boxed()
            .sorted(
                Comparator.comparing(
                    lanes::get,
                    Comparator.comparing((Lane it) -> it.rank() < 0)
                        .thenComparingInt(Lane::rank)
                        .thenComparingInt(Lane::pid)
                        .thenComparingLong(Lane::thread)))
            .toList();
    Map<String, List<Integer>> processes = by(ordered, i -> lanes.get(i).processKey());
    List<Group> groups = new ArrayList<>();
    if (processes.size() > 1) {
      groups.add(new Group("", "All lanes", 0, ordered));
    }
    processes.forEach(
        (key, members) -> {
          Lane first = lanes.get(members.getFirst());
          String label =
              first.rank() >= 0
                  ? "Rank " + first.rank()
                  : (first.name() + " " + first.pid()).strip();
          groups.add(new Group(processes.size() > 1 ? key : "", label, 0, members));
          Map<String, List<Integer>> threads = by(members, i -> lanes.get(i).key());
          if (threads.size() > 1) {
            threads.forEach(
                (thread, same) ->
                    groups.add(
                        new Group(thread, label(lanes.get(same.getLast()), first), 1, same)));
          }
        });
    return groups;
  }

  private static String label(Lane thread, Lane first) {
    String name =
        thread.name().isEmpty() || thread.name().equals(first.name()) ? "thread" : thread.name();
    return name + " " + thread.thread();
  }

  private static Map<String, List<Integer>> by(List<Integer> lanes, Function<Integer, String> key) {
    Map<String, List<Integer>> groups = new LinkedHashMap<>();
    lanes.forEach(
        lane -> groups.computeIfAbsent(key.apply(lane), _ -> new ArrayList<>()).add(lane));
    return groups;
  }
}
