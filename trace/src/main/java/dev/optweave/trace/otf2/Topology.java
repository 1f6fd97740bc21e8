package dev.optweave.trace.otf2;

import dev.optweave.core.Lane;
import dev.optweave.core.LongList;
import dev.optweave.trace.otf2.GlobalDefinitions.Communicator;
import dev.optweave.trace.otf2.GlobalDefinitions.Location;
import dev.optweave.trace.otf2.GlobalDefinitions.LocationGroup;
import dev.optweave.trace.otf2.GlobalDefinitions.Members;
import dev.optweave.trace.otf2.GlobalDefinitions.TreeNode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Places locations in hosts, processes and world ranks. */
final class Topology {
  record Placed(Location location, Lane lane) {}

  /**
   * A communicator as one process sees it.
   *
   * @param key the same in all of its members
   * @param worldRanks null where ranks are world ranks already
   */
  record Peers(long key, @Nullable LongList worldRanks) {
    int worldRank(int rank) {
      if (worldRanks == null) {
        return Math.max(rank, -1);
      }
      return rank < 0 || rank >= worldRanks.size() ? -1 : Math.max((int) worldRanks.get(rank), -1);
    }
  }

  private static final int ALL_LOCATIONS = 4;
  private static final int SELF = 6;

  final List<Placed> lanes = new ArrayList<>();
  final Map<String, String> processNames = new HashMap<>();

  private final GlobalDefinitions global;
  private final Map<Integer, Integer> ranksByProcess = new HashMap<>();

  Topology(GlobalDefinitions global) {
    this.global = global;
    for (Members group : global.groups.values()) {
      if (group.type() == ALL_LOCATIONS && group.paradigm() == Regions.MPI) {
        for (int rank = 0; rank < group.members().size(); rank++) {
          if (global.locations.get(group.members().get(rank)) instanceof Location location) {
            ranksByProcess.put(location.group(), rank);
          }
        }
      }
    }
    List<Location> locations = new ArrayList<>(global.locations.values());
    locations.sort(
        Comparator.comparingLong((Location it) -> Integer.toUnsignedLong(rank(process(it))))
            .thenComparingInt(this::process)
            .thenComparingInt(Location::type)
            .thenComparingLong(Location::id));
    Map<Integer, Integer> threadCounts = new HashMap<>();
    for (Location location : locations) {
      int process = process(location);
      LocationGroup group = global.locationGroups.get(process);
      Lane lane =
          new Lane(
              group == null ? "" : host(group.node()),
              rank(process),
              process,
              threadCounts.merge(process, 1, Integer::sum) - 1,
              global.string(location.name()));
      lanes.add(new Placed(location, lane));
      if (group != null) {
        processNames.put(lane.processKey(), global.string(group.name()));
      }
    }
  }

  Peers peers(int communicator, int ownRank) {
    Communicator defined = global.communicators.get(communicator);
    Members group = defined == null ? null : global.groups.get(defined.group());
    if (defined == null || group == null) {
      return new Peers(communicator, new LongList());
    } else if (group.type() == SELF) {
      LongList self = new LongList();
      self.add(ownRank);
      return new Peers((ownRank + 1L) << Integer.SIZE | Integer.toUnsignedLong(communicator), self);
    }
    if (global.groups.get(defined.otherGroup()) instanceof Members other
        && Arrays.stream(group.members().toArray()).anyMatch(rank -> rank == ownRank)) {
      group = other;
    }
    return new Peers(communicator, group.holdsWorldRanks() ? null : group.members());
  }

  private int rank(int process) {
    return ranksByProcess.getOrDefault(process, -1);
  }

  /** An accelerator belongs to the process that created it. */
  private int process(Location location) {
    LocationGroup group = global.locationGroups.get(location.group());
    return group == null || group.creator() < 0 ? location.group() : group.creator();
  }

  /** The nearest node of the class "node", or else the one that holds the process. */
  private String host(int id) {
    TreeNode own = global.nodes.get(id);
    TreeNode node = own;
    for (int steps = global.nodes.size(); node != null && steps > 0; steps--) {
      if (global.string(node.className()).equals("node")) {
        return global.string(node.name());
      }
      node = global.nodes.get(node.parent());
    }
    return own == null ? "" : global.string(own.name());
  }
}
