package dev.optweave.trace.chrome;

import dev.optweave.core.IntList;
import dev.optweave.trace.chrome.Track.Step;
import dev.optweave.trace.column.Longs;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * Finds the end of each B event of a track. An E event ends the innermost open call, unless its
 * name shows that it belongs to another.
 */
final class Pairing {
  final BitSet unended = new BitSet();
  long strays;

  private final Track track;
  private final Longs times;
  private final Longs ends;
  private final IntList open = new IntList();
  private final Map<Integer, Integer> openByRegion = new HashMap<>();
  private final Map<Integer, Integer> spareBegins = new HashMap<>();
  private final Map<Integer, Long> strayTimes = new HashMap<>();

  /** Fills in the ends. The rows are in the order of their times. */
  Pairing(Track track, Longs rows, Longs times, Longs ends) {
    this.track = track;
    this.times = times;
    this.ends = ends;
    for (long at = 0; at < rows.size(); at++) {
      int row = (int) rows.get(at);
      if (track.step(row) == Step.BEGIN || track.step(row) == Step.END) {
        spareBegins.merge(track.subject(row), track.step(row) == Step.BEGIN ? 1 : -1, Integer::sum);
      }
    }
    for (long at = 0; at < rows.size(); at++) {
      int row = (int) rows.get(at);
      if (track.step(row) == Step.BEGIN) {
        begin(row);
      } else if (track.step(row) == Step.END) {
        end(track.subject(row), times.get(row));
      }
    }
  }

  private void begin(int row) {
    // The end of a call that takes no time may have been written first.
    if (strayTimes.remove(track.subject(row), times.get(row))) {
      strays--;
      ends.set(row, times.get(row));
    } else {
      open.add(row);
      openByRegion.merge(track.subject(row), 1, Integer::sum);
    }
  }

  private void end(int region, long time) {
    if (openByRegion.getOrDefault(region, 0) > 0) {
      while (track.subject(open.last()) != region) {
        unended.set(open.last());
        close(time);
      }
      close(time);
    } else if (!open.isEmpty() && (region < 0 || isMisnamed(region))) {
      spareBegins.merge(track.subject(open.last()), -1, Integer::sum);
      close(time);
    } else {
      strays++;
      strayTimes.put(region, time);
    }
  }

  /** Whether no B is meant for this E, and no E for the innermost B. */
  private boolean isMisnamed(int region) {
    return spareBegins.getOrDefault(region, 0) < 0
        && spareBegins.getOrDefault(track.subject(open.last()), 0) > 0;
  }

  private void close(long time) {
    int row = open.removeLast();
    openByRegion.merge(track.subject(row), -1, Integer::sum);
    ends.set(row, time);
  }
}
