package dev.optweave.trace.otf2;

import dev.optweave.core.IntList;
import dev.optweave.trace.Counter;
import dev.optweave.trace.Site;
import dev.optweave.trace.TraceSink;
import dev.optweave.trace.otf2.GlobalDefinitions.MetricMember;
import dev.optweave.trace.otf2.GlobalDefinitions.RegionDefinition;
import dev.optweave.trace.otf2.GlobalDefinitions.SourceLine;
import dev.optweave.trace.otf2.Topology.Peers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Resolves the ids in one location's events, each once. */
final class References {
  record Reading(int counter, double scale) {}

  /** Local ids are small in practice. Larger ones take the slow way each time. */
  private static final int REMEMBERED_REGIONS = 1 << 20;

  private final GlobalDefinitions global;
  private final LocalDefinitions local;
  private final Topology topology;
  private final int rank;
  private final TraceSink sink;
  private final Map<Integer, Peers> peers = new HashMap<>();
  private final Map<Integer, Integer> sites = new HashMap<>();
  private final Map<Integer, List<Reading>> metrics = new HashMap<>();
  private int[] regionsPlusOne = new int[64];
  private int lastCommunicator;
  private @Nullable Peers lastPeers;

  References(
      GlobalDefinitions global,
      LocalDefinitions local,
      Topology topology,
      int rank,
      TraceSink sink) {
    this.global = global;
    this.local = local;
    this.topology = topology;
    this.rank = rank;
    this.sink = sink;
  }

  int region(int id) {
    if (id >= 0 && id < regionsPlusOne.length && regionsPlusOne[id] != 0) {
      return regionsPlusOne[id] - 1;
    }
    return firstRegion(id);
  }

  private int firstRegion(int id) {
    int region = globalRegion(local.global(LocalDefinitions.REGION, id));
    if (id >= 0 && id < REMEMBERED_REGIONS) {
      if (id >= regionsPlusOne.length) {
        regionsPlusOne = Arrays.copyOf(regionsPlusOne, id * 2);
      }
      regionsPlusOne[id] = region + 1;
    }
    return region;
  }

  int globalRegion(int id) {
    return sink.region(global.region(id));
  }

  /** Whether a region is a barrier among threads, at which each of them must arrive. */
  boolean isThreadBarrier(int id) {
    return global.regions.get(local.global(LocalDefinitions.REGION, id))
            instanceof RegionDefinition defined
        && defined.paradigm() != Regions.MPI
        && (defined.role() == 15 || defined.role() == 16);
  }

  GlobalDefinitions.@Nullable CallingContext context(int id) {
    return global.contexts.get(local.global(LocalDefinitions.CONTEXT, id));
  }

  /** The site of a call is the line that its caller's context had reached. */
  int site(GlobalDefinitions.CallingContext context) {
    GlobalDefinitions.CallingContext caller = global.contexts.get(context.parent());
    return caller == null ? TraceSink.NONE : globalSite(caller.sourceLine());
  }

  int site(int sourceLine) {
    return globalSite(local.global(LocalDefinitions.SOURCE_LINE, sourceLine));
  }

  Peers peers(int communicator) {
    if (lastPeers == null || communicator != lastCommunicator) {
      lastCommunicator = communicator;
      lastPeers = globalPeers(local.global(LocalDefinitions.COMMUNICATOR, communicator));
    }
    return lastPeers;
  }

  Peers windowPeers(int window) {
    int id = local.global(LocalDefinitions.WINDOW, window);
    return globalPeers(global.communicatorsByWindow.getOrDefault(id, -1));
  }

  /** The members of a metric class or instance; none if it is undefined. */
  List<Reading> metric(int id) {
    return metrics.computeIfAbsent(id, _ -> readings(local.global(LocalDefinitions.METRIC, id)));
  }

  private Peers globalPeers(int communicator) {
    return peers.computeIfAbsent(communicator, _ -> topology.peers(communicator, rank));
  }

  private int globalSite(int id) {
    return sites.computeIfAbsent(
        id,
        _ ->
            global.sourceLines.get(id) instanceof SourceLine place && place.line() > 0
                ? sink.site(Site.at(global.string(place.file()), place.line()))
                : TraceSink.NONE);
  }

  private List<Reading> readings(int metric) {
    IntList members =
        global.metricClasses.get(global.classesByMetricInstance.getOrDefault(metric, metric));
    List<Reading> readings = new ArrayList<>();
    for (int id : members == null ? new int[0] : members.toArray()) {
      MetricMember member = global.metricMembers.get(id);
      if (member == null) {
        return List.of();
      }
      String unit = global.string(member.unit());
      Counter counter = new Counter(global.string(member.name()), unit.equals("#") ? "" : unit);
      readings.add(new Reading(sink.counter(counter), member.scale()));
    }
    return readings;
  }
}
