package dev.optweave.query.lanes;

import java.util.List;

/**
 * How far the tree of lanes is open, and how tall its rows are.
 *
 * @param unfolding down to which nodes it is open, but for the keys in the two lists
 * @param lanes the only lanes to show, as a scope names them; none for all
 */
public record LaneLayout(
    Unfolding unfolding,
    List<String> opened,
    List<String> closed,
    int rowHeight,
    List<String> lanes) {

  public enum Unfolding {
    HOSTS,
    PROCESSES,
    THREADS,
    STACKS
  }
}
