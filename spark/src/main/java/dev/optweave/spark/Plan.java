package dev.optweave.spark;

import dev.optweave.core.Lane;
import dev.optweave.trace.Definitions;
import dev.optweave.trace.Glossary;
import dev.optweave.trace.Trace;
import dev.optweave.trace.TraceReader;
import dev.optweave.trace.TraceSink;
import dev.optweave.trace.column.Store;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which task reads which lanes. A group has whole processes, and the groups are in rank order. */
final class Plan implements Serializable {
  private final TraceReader reader;
  private final List<int[]> groups = new ArrayList<>();
  private final Map<Integer, Integer> groupsByRank = new HashMap<>();
  private final int[] groupsByLane;
  private final int tasksAtOnce;
  private transient @Nullable Definitions definitions;

  /** An executor's heap is shared by so many tasks. */
  Plan(TraceReader reader, int lanesPerGroup, int tasksAtOnce) {
    this.reader = reader;
    this.tasksAtOnce = tasksAtOnce;
    List<Lane> lanes = definitions().lanes();
    groupsByLane = new int[lanes.size()];
    Map<String, List<Integer>> processes =
        IntStream.range(0, lanes.size())
            .boxed()
            .sorted(Comparator.comparingInt(lane -> lanes.get(lane).rank()))
            .collect(
                Collectors.groupingBy(
                    lane -> lanes.get(lane).processKey(), LinkedHashMap::new, Collectors.toList()));
    List<Integer> open = new ArrayList<>();
    for (List<Integer> process : processes.values()) {
      if (open.size() >= lanesPerGroup) {
        close(open);
      }
      groupsByRank.put(lanes.get(process.getFirst()).rank(), groups.size());
      open.addAll(process);
    }
    close(open);
  }

  synchronized Definitions definitions() {
    if (definitions == null) {
      definitions = reader.definitions();
    }
    return definitions;
  }

  int groups() {
    return groups.size();
  }

  /** The group that reads a rank, or -1. */
  int groupOf(int rank) {
    return groupsByRank.getOrDefault(rank, -1);
  }

  int groupOfLane(int lane) {
    return groupsByLane[lane];
  }

  Store store() {
    return Store.oneOf(tasksAtOnce);
  }

  Group read(int group, Glossary glossary) {
    int[] lanes = groups.get(group);
    Definitions all = definitions();
    Definitions own =
        new Definitions(
            all.format(),
            all.creator(),
            Arrays.stream(lanes).mapToObj(all.lanes()::get).toList(),
            all.processNames(),
            List.of());
    TraceReader part =
        new TraceReader() {
          @Override
          public Definitions definitions() {
            return own;
          }

          @Override
          public void read(int lane, TraceSink sink) {
            reader.read(lanes[lane], sink);
          }
        };
    return new Group(group, Trace.read(part, store(), glossary), lanes);
  }

  private void close(List<Integer> lanes) {
    lanes.forEach(lane -> groupsByLane[lane] = groups.size());
    groups.add(lanes.stream().mapToInt(it -> it).sorted().toArray());
    lanes.clear();
  }
}
