package dev.optweave.query.lanes;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row of the timeline with what is drawn in it. The lists of ints hold the left and the right
 * edge of each run of pixels.
 *
 * @param laneKey names its lanes to a scope
 * @param lane the index of its first lane
 * @param open null if there is nothing to open
 * @param counted whether the scope names its lanes
 * @param life when the thread existed
 * @param lit where a call is open that the search or the selection matches
 */
public record DrawnTrack(
    TrackKind kind,
    String key,
    String laneKey,
    int lane,
    int threads,
    String label,
    int indent,
    int y,
    int height,
    @Nullable Boolean open,
    boolean counted,
    long unlistedCalls,
    Slices slices,
    @Nullable Curve curve,
    List<Mark> marks,
    List<Integer> life,
    List<Integer> lit,
    List<Band> waits,
    List<Integer> path) {

  public record Band(int y, List<Integer> edges) {}

  public record Mark(int x, long id, boolean throttled) {}
}
