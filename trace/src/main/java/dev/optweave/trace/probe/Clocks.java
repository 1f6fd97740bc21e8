package dev.optweave.trace.probe;

import dev.optweave.trace.ClockCorrection;
import dev.optweave.trace.Workers;
import dev.optweave.trace.probe.Bounds.Line;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;

/**
 * Puts the monotonic clocks of all hosts on the run's. Their wall clocks give a first alignment.
 * Where the program's own messages and barriers contradict it, they correct it.
 */
final class Clocks implements Serializable {
  /** Enough of a host's ranks to meet its neighbours, and few enough to read twice. */
  private static final int RANKS_A_CLOCK = 8;

  private static final int WITNESSES_AT_ONCE = 1024;
  private static final long HOUR = 3_600_000_000_000L;

  private record Clock(String host, long identity) implements Serializable {
    static Clock of(Header header) {
      return new Clock(header.host(), header.clock());
    }
  }

  /** The latest departure and the earliest arrival on one clock, after the first alignment. */
  private static final class Sighting {
    long departure = Long.MIN_VALUE;
    long arrival = Long.MAX_VALUE;
  }

  private final Map<Clock, Long> shifts = new LinkedHashMap<>();
  private final Map<Clock, Line> corrections = new HashMap<>();

  /** Takes the processes in the order of their starts, of which there is at least one. */
  Clocks(List<TracedProcess> processes, ToLongFunction<String> originOfHost, Workers workers) {
    Header first =
        processes.stream()
            .map(TracedProcess::header)
            .min(Comparator.comparing(it -> sinceOrigin(it, originOfHost), Long::compareUnsigned))
            .orElseThrow();
    long firstStart = Math.max(0, sinceOrigin(first, originOfHost));
    shifts.put(Clock.of(first), firstStart - first.start());
    for (TracedProcess process : processes) {
      Header header = process.header();
      long start = firstStart + header.wallStart() - first.wallStart();
      shifts.putIfAbsent(Clock.of(header), start - header.start());
    }
    if (shifts.size() > 1) {
      correct(sightings(processes, workers));
    }
  }

  /** From the process's clock to the run's. */
  ClockCorrection of(Header header) {
    long shift = shift(header);
    Line line = corrections.getOrDefault(Clock.of(header), Line.ZERO);
    long[] times = {header.start(), header.start() + HOUR};
    long[] offsets = new long[line.drift() == 0 ? 1 : 2];
    for (int i = 0; i < offsets.length; i++) {
      offsets[i] = shift + Math.round(line.at(times[i] + shift));
    }
    return new ClockCorrection(offsets.length == 1 ? new long[] {times[0]} : times, offsets);
  }

  /** By how much messages corrected its wall clock, at its start. */
  long correctionNanos(Header header) {
    return of(header).apply(header.start()) - header.start() - shift(header);
  }

  private long shift(Header header) {
    return Objects.requireNonNull(shifts.get(Clock.of(header)));
  }

  /** Negative if the run doesn't know the host, or knows another clock of it. */
  private static long sinceOrigin(Header header, ToLongFunction<String> originOfHost) {
    long origin = originOfHost.applyAsLong(header.host());
    return origin == 0 ? Long.MIN_VALUE : header.start() - origin;
  }

  private List<Map<Clock, Sighting>> sightings(List<TracedProcess> processes, Workers workers) {
    Map<Clock, Integer> counts = new HashMap<>();
    List<TracedProcess> witnesses = new ArrayList<>();
    for (TracedProcess process :
        processes.stream().sorted(Comparator.comparingInt(it -> it.header().rank())).toList()) {
      Header header = process.header();
      if (header.rank() >= 0 && counts.merge(Clock.of(header), 1, Integer::sum) <= RANKS_A_CLOCK) {
        witnesses.add(process);
      }
    }
    Map<Exchanges.Key, Map<Clock, Sighting>> byKey = new HashMap<>();
    for (int first = 0; first < witnesses.size(); first += WITNESSES_AT_ONCE) {
      List<TracedProcess> some =
          witnesses.subList(first, Math.min(witnesses.size(), first + WITNESSES_AT_ONCE));
      List<Exchanges.Sample> samples = workers.map(some, Exchanges::of);
      for (int index = 0; index < some.size(); index++) {
        Header header = some.get(index).header();
        Exchanges.Sample exchanges = samples.get(index);
        for (Exchanges.Moment moment : exchanges.departures()) {
          Sighting seen = sighting(byKey, moment, header);
          seen.departure = Math.max(seen.departure, moment.time() + shift(header));
        }
        for (Exchanges.Moment moment : exchanges.arrivals()) {
          Sighting seen = sighting(byKey, moment, header);
          seen.arrival = Math.min(seen.arrival, moment.time() + shift(header));
        }
      }
    }
    return byKey.values().stream().filter(clocks -> clocks.size() > 1).toList();
  }

  private static Sighting sighting(
      Map<Exchanges.Key, Map<Clock, Sighting>> byKey, Exchanges.Moment moment, Header header) {
    return byKey
        .computeIfAbsent(moment.key(), _ -> new HashMap<>(2))
        .computeIfAbsent(Clock.of(header), _ -> new Sighting());
  }

  /** Sets each clock by all those that were set before it, spreading out from the first. */
  private void correct(List<Map<Clock, Sighting>> exchanges) {
    Map<Clock, List<Map<Clock, Sighting>>> byClock = new HashMap<>();
    for (Map<Clock, Sighting> exchange : exchanges) {
      exchange
          .keySet()
          .forEach(it -> byClock.computeIfAbsent(it, _ -> new ArrayList<>()).add(exchange));
    }
    Deque<Clock> open = new ArrayDeque<>(shifts.keySet());
    open.removeIf(clock -> !byClock.containsKey(clock));
    for (int passedOver = 0; !open.isEmpty(); ) {
      Clock clock = open.remove();
      Bounds bounds = bounds(clock, Objects.requireNonNull(byClock.get(clock)));
      if (corrections.isEmpty() || bounds.isTwoSided() || passedOver > open.size()) {
        corrections.put(clock, bounds.fit());
        passedOver = 0;
      } else {
        open.add(clock);
        passedOver++;
      }
    }
  }

  private Bounds bounds(Clock clock, List<Map<Clock, Sighting>> exchanges) {
    Bounds bounds = new Bounds();
    for (Map<Clock, Sighting> exchange : exchanges) {
      Sighting own = Objects.requireNonNull(exchange.get(clock));
      Sighting others = new Sighting();
      exchange.forEach(
          (other, seen) -> {
            if (corrections.get(other) instanceof Line line) {
              if (seen.departure != Long.MIN_VALUE) {
                others.departure = Math.max(others.departure, corrected(seen.departure, line));
              }
              if (seen.arrival != Long.MAX_VALUE) {
                others.arrival = Math.min(others.arrival, corrected(seen.arrival, line));
              }
            }
          });
      if (others.departure != Long.MIN_VALUE && own.arrival != Long.MAX_VALUE) {
        bounds.atLeast(own.arrival, others.departure - own.arrival);
      }
      if (others.arrival != Long.MAX_VALUE && own.departure != Long.MIN_VALUE) {
        bounds.atMost(own.departure, others.arrival - own.departure);
      }
    }
    return bounds;
  }

  private static long corrected(long time, Line line) {
    return time + Math.round(line.at(time));
  }
}
