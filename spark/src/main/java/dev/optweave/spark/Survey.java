package dev.optweave.spark;

import dev.optweave.core.TimeWindow;
import dev.optweave.trace.Calls;
import dev.optweave.trace.Glossary;
import dev.optweave.trace.Region;
import dev.optweave.trace.Site;
import dev.optweave.trace.Trace;
import dev.optweave.trace.analysis.Arrival;
import dev.optweave.trace.analysis.Finalizing;
import dev.optweave.trace.match.Channels;
import java.io.Serializable;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What all tasks must agree on before they can compare their events: what the lanes name, how long
 * they last, and which ranks have events.
 *
 * @param extent null if there are no events
 */
record Survey(
    Glossary glossary,
    @Nullable TimeWindow extent,
    Set<Integer> tracedRanks,
    @Nullable Finalize last)
    implements Serializable {
  /** A call of MPI_Finalize. */
  record Finalize(int lane, long time, Region region, @Nullable Site site)
      implements Serializable {}

  static Survey of(Group group) {
    Trace trace = group.trace;
    Finalize last = null;
    if (Finalizing.last(trace) instanceof Arrival arrival) {
      Calls calls = trace.lane(arrival.lane()).calls();
      int site = calls.site(arrival.call());
      last =
          new Finalize(
              group.global(arrival.lane()),
              arrival.time(),
              trace.regions().get(calls.region(arrival.call())),
              site < 0 ? null : trace.sites().get(site));
    }
    return new Survey(
        new Glossary(trace.regions(), trace.sites(), trace.counters()),
        trace.lanes().stream().anyMatch(lane -> lane.life() != null) ? trace.extent() : null,
        Channels.tracedRanks(trace).stream()
            .map(it -> it.getFirst().lane().rank())
            .collect(Collectors.toSet()),
        last);
  }

  Survey plus(Survey other) {
    Set<Integer> ranks = new HashSet<>(tracedRanks);
    ranks.addAll(other.tracedRanks);
    return new Survey(
        new Glossary(
            union(glossary.regions(), other.glossary.regions()),
            union(glossary.sites(), other.glossary.sites()),
            union(glossary.counters(), other.glossary.counters())),
        Stream.concat(Stream.ofNullable(extent), Stream.ofNullable(other.extent))
            .reduce(
                (a, b) ->
                    new TimeWindow(Math.min(a.start(), b.start()), Math.max(a.end(), b.end())))
            .orElse(null),
        ranks,
        Stream.concat(Stream.ofNullable(last), Stream.ofNullable(other.last))
            .max(Comparator.comparingLong(Finalize::time).thenComparingInt(it -> -it.lane))
            .orElse(null));
  }

  /** With numbers that don't depend on which task ended first. */
  Survey sorted() {
    return new Survey(
        new Glossary(
            sorted(glossary.regions()), sorted(glossary.sites()), sorted(glossary.counters())),
        extent,
        tracedRanks,
        last);
  }

  @Nullable Arrival lastToFinalize() {
    return last == null
        ? null
        : new Arrival(
            last.lane,
            last.time,
            ForeignCall.of(
                glossary.regions().indexOf(last.region),
                last.site == null ? -1 : glossary.sites().indexOf(last.site)));
  }

  private static <T> List<T> union(List<T> some, List<T> more) {
    return Stream.concat(some.stream(), more.stream()).distinct().toList();
  }

  private static <T> List<T> sorted(List<T> values) {
    return values.stream()
        .map(it -> Map.entry(it.toString(), it))
        .sorted(Map.Entry.comparingByKey())
        .map(Map.Entry::getValue)
        .toList();
  }
}
