package dev.optweave.trace.probe;

import dev.optweave.core.Lane;
import dev.optweave.core.Lazy;
import dev.optweave.trace.Definitions;
import dev.optweave.trace.Problem;
import dev.optweave.trace.TraceReader;
import dev.optweave.trace.TraceSink;
import dev.optweave.trace.Workers;
import dev.optweave.trace.probe.ProcessFile.Strand;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** Reads a {@link ProbeFolder} lane by lane. */
final class ProbeReader implements TraceReader, Serializable {
  /** A damaged header may claim any number of ranks. The warnings count the rest. */
  private static final int MOST_MISSING_LANES = 1000;

  private record Part(TracedProcess process, Strand strand) implements Serializable {}

  private record Identity(String host, int pid) {}

  /** It has several parts after an exec, and none if its rank's file is missing. */
  private record Source(Lane lane, List<Part> parts) implements Serializable {}

  /** Another machine gets the clocks as they were aligned here. */
  private record Copy(List<Source> sources, Definitions definitions, Deaths deaths, Clocks clocks)
      implements Serializable {
    Object readResolve() {
      return new ProbeReader(this);
    }
  }

  private final List<Source> sources;
  private final Definitions definitions;
  private final Deaths deaths;
  private final Lazy<Clocks> clocks;

  ProbeReader(
      List<TracedProcess> processes,
      ToLongFunction<String> originOfHost,
      Deaths deaths,
      List<String> warnings,
      Workers workers) {
    this.deaths = deaths;
    sources = sources(processes);
    addMissingRanks(processes);
    sources.sort(Comparator.comparing(source -> source.lane.rank(), Integer::compareUnsigned));
    Map<String, String> names = new HashMap<>();
    for (Source source : sources) {
      source.parts.forEach(
          it -> names.put(source.lane.processKey(), it.process.header().program()));
    }
    List<Lane> lanes = sources.stream().map(Source::lane).toList();
    definitions = new Definitions("Optweave trace", "optweave record", lanes, names, warnings);
    clocks = new Lazy<>(() -> new Clocks(processes, originOfHost, workers));
  }

  private ProbeReader(Copy copy) {
    sources = copy.sources;
    definitions = copy.definitions;
    deaths = copy.deaths;
    clocks = new Lazy<>(copy::clocks);
  }

  @Override
  public Definitions definitions() {
    return definitions;
  }

  @Override
  public void read(int lane, TraceSink sink) {
    List<Part> parts = sources.get(lane).parts;
    sink.problem(Problem.MISSING_LANE, parts.isEmpty() ? 1 : 0);
    for (Part part : parts) {
      ProcessFile file = part.process.file();
      boolean isFirstThread = part.strand.equals(file.strands().getFirst());
      sink.problem(Problem.CUT_OFF, isFirstThread && file.damage() != null ? 1 : 0);
      sink.clockOffset(clocks.get().correctionNanos(file.header()));
      new Replay(part.process, part.strand, clocks.get().of(file.header()), deaths, sink).run();
    }
  }

  private Object writeReplace() {
    return new Copy(sources, definitions, deaths, clocks.get());
  }

  /** A process's threads lie together, the main one first. Its last program names its rank. */
  private static List<Source> sources(List<TracedProcess> processes) {
    Map<Identity, Map<Integer, List<Part>>> byProcess = new LinkedHashMap<>();
    Map<Identity, Integer> ranks = new HashMap<>();
    for (TracedProcess process : processes) {
      Header header = process.header();
      Identity main = new Identity(header.host(), header.pid());
      ranks.merge(main, header.rank(), Math::max);
      Map<Integer, List<Part>> threads =
          byProcess.computeIfAbsent(main, _ -> new LinkedHashMap<>());
      threads.putIfAbsent(header.pid(), new ArrayList<>());
      for (Strand strand : process.file().strands()) {
        threads
            .computeIfAbsent(strand.tid(), _ -> new ArrayList<>())
            .add(new Part(process, strand));
      }
    }
    List<Source> sources = new ArrayList<>();
    byProcess.forEach(
        (main, threads) ->
            threads.forEach(
                (tid, parts) -> {
                  if (!parts.isEmpty()) {
                    int rank = ranks.getOrDefault(main, -1);
                    String name = parts.getLast().strand.name();
                    sources.add(new Source(new Lane(main.host, rank, main.pid, tid, name), parts));
                  }
                }));
    return sources;
  }

  private void addMissingRanks(List<TracedProcess> processes) {
    Set<Integer> present = sources.stream().map(it -> it.lane.rank()).collect(Collectors.toSet());
    int ranks =
        processes.stream()
            .map(TracedProcess::header)
            .filter(header -> header.tracedRanks() == header.ranks())
            .mapToInt(Header::ranks)
            .max()
            .orElse(0);
    for (int rank = 0, missing = 0; rank < ranks && missing < MOST_MISSING_LANES; rank++) {
      if (!present.contains(rank)) {
        sources.add(new Source(new Lane("", rank, 0, 0, ""), List.of()));
        missing++;
      }
    }
  }
}
