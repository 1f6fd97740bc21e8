package dev.optweave.query.lanes;

import dev.optweave.trace.LaneTrace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of the timeline.
 *
 * @param laneKey names its lanes to a scope
 * @param open null if there is nothing to open
 * @param lanes all of a group, else one
 * @param series which of its lane's counters it shows
 */
record Track(
    TrackKind kind,
    String key,
    String laneKey,
    String label,
    int indent,
    int y,
    int height,
    @Nullable Boolean open,
    List<LaneTrace> lanes,
    int series) {

  LaneTrace lane() {
    return lanes.getFirst();
  }

  boolean isOpen() {
    return Boolean.TRUE.equals(open);
  }
}
