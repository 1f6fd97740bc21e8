package dev.optweave.trace;

import dev.optweave.core.Lane;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * What is known of a trace before its events are read.
 *
 * @param format such as "OTF2"
 * @param creator the program that wrote it, or ""
 * @param lanes in the order in which they are shown: the threads of a process lie together, with
 *     the main thread first
 * @param processNames by {@link Lane#processKey}, for those that have one
 * @param warnings what was wrong with the trace as a whole, each a line that names the file
 */
public record Definitions(
    String format,
    String creator,
    List<Lane> lanes,
    Map<String, String> processNames,
    List<String> warnings)
    implements Serializable {
  /** The highest rank plus one, or 0 if there is none. */
  public int rankCount() {
    return lanes.stream().mapToInt(Lane::rank).max().orElse(-1) + 1;
  }
}
