package dev.optweave.query.lanes;

import java.util.ArrayList;
import java.util.List;

/**
 * The boxes of a row, as columns.
 *
 * @param left with {@code right}, in pixels
 * @param look an index into the answer's looks
 * @param id that of its event
 */
public record Slices(
    List<Integer> left,
    List<Integer> right,
    List<Integer> level,
    List<Integer> look,
    List<Long> id) {

  static Slices empty() {
    return new Slices(
        new ArrayList<>(),
        new ArrayList<>(),
        new ArrayList<>(),
        new ArrayList<>(),
        new ArrayList<>());
  }

  void add(int from, int to, int atLevel, int withLook, long ofEvent) {
    left.add(from);
    right.add(to);
    level.add(atLevel);
    look.add(withLook);
    id.add(ofEvent);
  }
}
