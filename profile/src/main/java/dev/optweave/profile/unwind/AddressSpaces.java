package dev.optweave.profile.unwind;

import dev.optweave.core.LoadedFile;
import dev.optweave.core.Sorted;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What each process had mapped, and from when to when. Changes must come in order of time. */
public final class AddressSpaces {
  static final class Mapping {
    final long start;
    final long end;
    final long fileOffset;
    final LoadedFile file;
    private final long from;
    private long until = Long.MAX_VALUE;

    private Mapping(long start, long end, long fileOffset, LoadedFile file, long from) {
      this.start = start;
      this.end = end;
      this.fileOffset = fileOffset;
      this.file = file;
      this.from = from;
    }

    long offsetOf(long address) {
      return address - start + fileOffset;
    }

    private boolean covers(long address, long time) {
      return start <= address && address < end && from <= time && time < until;
    }

    private Mapping part(long newStart, long newEnd, long time) {
      return new Mapping(newStart, newEnd, offsetOf(newStart), file, time);
    }
  }

  /** All the mappings that one process id ever had. */
  public static final class Space {
    private final TreeMap<Long, Mapping> live = new TreeMap<>();
    private final List<Mapping> history = new ArrayList<>();
    private long[] starts = {};
    private @Nullable Mapping lastFound;

    /** The highest end among the mappings up to each, which bounds a search backwards. */
    private long[] reach = {};

    /** Call it only once all changes are in. */
    @Nullable Mapping at(long address, long time) {
      if (lastFound != null && lastFound.covers(address, time)) {
        return lastFound;
      } else if (starts.length != history.size()) {
        index();
      }
      for (int i = Sorted.floor(starts, address); i >= 0 && reach[i] > address; i--) {
        Mapping mapping = history.get(i);
        if (mapping.covers(address, time)) {
          lastFound = mapping;
          return mapping;
        }
      }
      return null;
    }

    private void index() {
      history.sort((a, b) -> Long.compare(a.start, b.start));
      starts = history.stream().mapToLong(mapping -> mapping.start).toArray();
      reach = new long[starts.length];
      for (int i = 0; i < reach.length; i++) {
        reach[i] = Math.max(history.get(i).end, i == 0 ? 0 : reach[i - 1]);
      }
    }

    private void add(Mapping mapping) {
      live.put(mapping.start, mapping);
      history.add(mapping);
    }
  }

  private final Map<Integer, Space> spaces = new HashMap<>();

  public Space of(int pid) {
    return spaces.computeIfAbsent(pid, _ -> new Space());
  }

  /** The new mapping replaces the parts of others that it overlaps. */
  public void map(int pid, long start, long size, long fileOffset, LoadedFile file, long time) {
    long end = start + size;
    if (start < 0 || end <= start) {
      return; // The kernel's half of the address space.
    }
    Space space = of(pid);
    for (Map.Entry<Long, Mapping> below = space.live.lowerEntry(end);
        below != null && below.getValue().end > start;
        below = space.live.lowerEntry(end)) {
      Mapping old = below.getValue();
      space.live.remove(old.start);
      old.until = time;
      if (old.start < start) {
        space.add(old.part(old.start, start, time));
      }
      if (old.end > end) {
        space.add(old.part(end, old.end, time));
      }
    }
    space.add(new Mapping(start, end, fileOffset, file, time));
  }

  public void fork(int parent, int child, long time) {
    clear(child, time);
    of(parent).live.values().forEach(it -> of(child).add(it.part(it.start, it.end, time)));
  }

  public void clear(int pid, long time) {
    of(pid).live.values().forEach(mapping -> mapping.until = time);
    of(pid).live.clear();
  }
}
