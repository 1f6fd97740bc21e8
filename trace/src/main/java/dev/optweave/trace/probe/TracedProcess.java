package dev.optweave.trace.probe;

import dev.optweave.trace.probe.ProcessFile.Strand;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A process among the others of its run.
 *
 * @param launch added to its communicators, to keep apart the MPI jobs that one script started
 * @param replaced when an exec started another traced program in its place, or 0
 * @param numbers of its threads that have ended, by their handle and then their end
 */
record TracedProcess(
    ProcessFile file, long launch, long replaced, Map<Long, TreeMap<Long, Long>> numbers)
    implements Serializable {
  /** The probe's numbers for communicators have fewer. */
  private static final int COMMUNICATOR_BITS = 42;

  private record Place(int ranks, int rank) {}

  private record Job(int ranks, int ordinal) {}

  private record Identity(String host, long clock, int pid) {}

  /** In the order of their starts. */
  static List<TracedProcess> of(List<ProcessFile> files) {
    List<ProcessFile> inOrder =
        files.stream().sorted(Comparator.comparingLong(it -> it.header().wallStart())).toList();
    Map<Place, Integer> seen = new HashMap<>();
    Map<Job, Long> launches = new HashMap<>();
    Map<Identity, Integer> latest = new HashMap<>();
    List<TracedProcess> processes = new ArrayList<>();
    for (ProcessFile file : inOrder) {
      Header header = file.header();
      long launch = 0;
      if (header.rank() >= 0) {
        int ordinal = seen.merge(new Place(header.ranks(), header.rank()), 1, Integer::sum);
        launch =
            launches.computeIfAbsent(new Job(header.ranks(), ordinal), _ -> (long) launches.size());
      }
      Identity identity = new Identity(header.host(), header.clock(), header.pid());
      if (latest.put(identity, processes.size()) instanceof Integer before) {
        TracedProcess old = processes.get(before);
        processes.set(before, new TracedProcess(old.file, old.launch, header.start(), old.numbers));
      }
      processes.add(new TracedProcess(file, launch << COMMUNICATOR_BITS, 0, numbers(file)));
    }
    return processes;
  }

  Header header() {
    return file.header();
  }

  /** The number of the thread that a join at this time waited for, or 0. */
  long joined(long handle, long time) {
    Map.Entry<Long, Long> ended = numbers.getOrDefault(handle, new TreeMap<>()).floorEntry(time);
    return ended == null ? 0 : ended.getValue();
  }

  private static Map<Long, TreeMap<Long, Long>> numbers(ProcessFile file) {
    Map<Long, TreeMap<Long, Long>> numbers = new HashMap<>();
    for (Strand strand : file.strands()) {
      if (strand.end() != 0) {
        numbers
            .computeIfAbsent(strand.handle(), _ -> new TreeMap<>())
            .put(strand.end(), strand.number());
      }
    }
    return numbers;
  }
}
