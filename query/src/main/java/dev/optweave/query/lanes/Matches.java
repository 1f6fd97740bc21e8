package dev.optweave.query.lanes;

import dev.optweave.core.Lazy;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Level;
import dev.optweave.trace.Trace;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The calls of some regions, and those from some sites. A lane is searched when it is first shown.
 */
final class Matches {
  /** The rows of a level that match. */
  record Found(TraceEvent.Kind kind, int depth, Level level, BitSet rows) {}

  private final BitSet regions;
  private final BitSet sites;
  private final List<Lazy<List<Found>>> lanes;

  Matches(Trace trace, BitSet regions, BitSet sites) {
    this.regions = regions;
    this.sites = sites;
    lanes = trace.lanes().stream().map(lane -> new Lazy<>(() -> search(lane))).toList();
  }

  static List<Found> allCalls(LaneTrace lane) {
    return IntStream.range(0, lane.calls().depth())
        .mapToObj(
            depth -> {
              Level level = lane.calls().level(depth);
              BitSet rows = new BitSet();
              rows.set(0, (int) Math.min(level.size(), Integer.MAX_VALUE));
              return new Found(TraceEvent.Kind.CALL, depth, level, rows);
            })
        .toList();
  }

  boolean hasRegion(int region) {
    return regions.get(region);
  }

  boolean has(Level level, long row) {
    return regions.get(level.region(row))
        || (!sites.isEmpty() && level.site(row) >= 0 && sites.get(level.site(row)));
  }

  List<Found> in(LaneTrace lane) {
    return regions.isEmpty() && sites.isEmpty() ? List.of() : lanes.get(lane.index()).get();
  }

  long count(LaneTrace lane) {
    return in(lane).stream().mapToLong(found -> found.rows().cardinality()).sum();
  }

  /** The columns of a lane in which a match is open, however deep it lies. */
  List<Integer> edges(LaneTrace lane, TraceEvent.Kind kind, Viewport viewport) {
    Runs runs = new Runs(viewport);
    for (Found found : in(lane)) {
      Level level = found.level();
      int row = found.rows().nextSetBit((int) level.firstEndingAfter(viewport.start() - 1));
      while (found.kind() == kind && row >= 0 && level.start(row) < viewport.end()) {
        long covered = runs.cover(level.start(row), level.end(row));
        row = found.rows().nextSetBit((int) Math.max(row + 1L, level.firstEndingAfter(covered)));
      }
    }
    return runs.edges();
  }

  private List<Found> search(LaneTrace lane) {
    return Stream.of(TraceEvent.Kind.CALL, TraceEvent.Kind.SPAN)
        .<Found>mapMulti(
            (kind, found) -> {
              List<Level> levels = TraceEvent.levels(lane, kind);
              for (int depth = 0; depth < levels.size(); depth++) {
                found.accept(new Found(kind, depth, levels.get(depth), search(levels.get(depth))));
              }
            })
        .filter(found -> !found.rows().isEmpty())
        .toList();
  }

  private BitSet search(Level level) {
    BitSet rows = new BitSet();
    for (int row = 0; row < Math.min(level.size(), Integer.MAX_VALUE); row++) {
      if (has(level, row)) {
        rows.set(row);
      }
    }
    return rows;
  }
}
