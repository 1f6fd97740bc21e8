package dev.optweave.trace.otf2;

import dev.optweave.core.IntList;
import dev.optweave.core.LongList;
import dev.optweave.trace.Region;
import dev.optweave.trace.RegionKind;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The definitions that all locations share, as they are written: references are still ids. */
final class GlobalDefinitions {
  record TreeNode(int name, int className, int parent) {}

  record LocationGroup(int name, int node, int creator) {}

  record Location(long id, int name, int type, long events, int group) {}

  record RegionDefinition(int name, int file, int line, int role, int paradigm) {}

  record Members(int type, int paradigm, boolean holdsWorldRanks, LongList members) {}

  /** Only an inter-communicator has a second group. */
  record Communicator(int group, int otherGroup) {}

  record MetricMember(int name, int unit, double scale) {}

  record SourceLine(int file, int line) {}

  record CallingContext(int region, int sourceLine, int parent) {}

  private static final int UNDEFINED = -1;

  final Map<Integer, TreeNode> nodes = new HashMap<>();
  final Map<Integer, LocationGroup> locationGroups = new HashMap<>();
  final Map<Long, Location> locations = new LinkedHashMap<>();
  final Map<Integer, RegionDefinition> regions = new HashMap<>();
  final Map<Integer, Members> groups = new HashMap<>();
  final Map<Integer, Communicator> communicators = new HashMap<>();
  final Map<Integer, Integer> communicatorsByWindow = new HashMap<>();
  final Map<Integer, MetricMember> metricMembers = new HashMap<>();
  final Map<Integer, IntList> metricClasses = new HashMap<>();
  final Map<Integer, Integer> classesByMetricInstance = new HashMap<>();
  final Map<Integer, SourceLine> sourceLines = new HashMap<>();
  final Map<Integer, CallingContext> contexts = new HashMap<>();
  long ticksPerSecond;
  long firstTick;

  private final Map<Integer, String> strings = new HashMap<>();
  private final Map<Integer, Region> resolved = new ConcurrentHashMap<>();

  GlobalDefinitions(Anchor anchor) throws IOException {
    try (Records in = new Records(anchor.definitions(), anchor.definitionChunkBytes())) {
      for (int id = in.next(); id != Records.END_OF_FILE; id = in.next()) {
        in.begin();
        read(id, in);
        in.end();
      }
      if (ticksPerSecond <= 0) {
        throw in.error("the clock's resolution is not defined");
      }
    }
  }

  /** Made once, though each of many thousand locations asks. */
  Region region(int id) {
    return regions.get(id) instanceof RegionDefinition defined
        ? resolved.computeIfAbsent(id, _ -> Regions.of(defined, this))
        : Region.named("(undefined region)", RegionKind.FUNCTION);
  }

  /** A string, or "" if it is undefined. */
  String string(int id) {
    return strings.getOrDefault(id, "");
  }

  private void read(int record, Records in) {
    switch (record) {
      case 5 -> {
        ticksPerSecond = in.number();
        firstTick = in.number();
      }
      case 10 -> strings.put(in.id(), in.string());
      case 12 -> nodes.put(in.id(), new TreeNode(in.id(), in.id(), in.id()));
      case 13 -> locationGroups.put(in.id(), locationGroup(in));
      case 14 -> {
        Location location = new Location(in.number(), in.id(), in.u8(), in.number(), in.id());
        locations.put(location.id(), location);
      }
      case 15 -> regions.put(in.id(), region(in));
      case 18 -> groups.put(in.id(), group(in));
      case 19 -> metricMembers.put(in.id(), metricMember(in));
      case 20 -> metricClasses.put(in.id(), metricClass(in));
      case 21 -> classesByMetricInstance.put(in.id(), in.id());
      case 22 -> communicators.put(in.id(), new Communicator(afterName(in), UNDEFINED));
      case 24 -> communicatorsByWindow.put(in.id(), afterName(in));
      case 33 -> sourceLines.put(in.id(), new SourceLine(in.id(), in.id()));
      case 34 -> contexts.put(in.id(), new CallingContext(in.id(), in.id(), in.id()));
      case 43 -> communicators.put(in.id(), new Communicator(afterName(in), in.id()));
      default -> {}
    }
  }

  private static int afterName(Records in) {
    in.id();
    return in.id();
  }

  private static LocationGroup locationGroup(Records in) {
    int name = in.id();
    in.skip(1);
    return new LocationGroup(name, in.id(), in.hasMore() ? in.id() : UNDEFINED);
  }

  private static RegionDefinition region(Records in) {
    int name = in.id();
    in.id(); // The description.
    in.skip(1);
    int file = in.id();
    int line = in.id();
    in.id(); // The last line.
    if (!in.hasMore()) {
      return new RegionDefinition(name, file, line, 0, 0);
    }
    in.id(); // The mangled name.
    return new RegionDefinition(name, file, line, in.u8(), in.u8());
  }

  private static Members group(Records in) {
    in.id();
    in.skip(1);
    LongList members = new LongList();
    for (int left = in.count(); left > 0; left--) {
      members.add(in.number());
    }
    return in.hasMore()
        ? new Members(in.u8(), in.u8(), (in.id() & 1) != 0, members)
        : new Members(0, 0, false, members);
  }

  private static MetricMember metricMember(Records in) {
    int name = in.id();
    in.id();
    in.skip(3); // The source, mode and value type.
    double scale = Math.pow(in.u8() == 0 ? 2 : 10, (double) in.number());
    return new MetricMember(name, in.id(), scale);
  }

  private static IntList metricClass(Records in) {
    IntList members = new IntList();
    for (int left = in.u8(); left > 0; left--) {
      members.add(in.id());
    }
    return members;
  }
}
