package dev.optweave.trace.probe;

import dev.optweave.core.FormatException;
import dev.optweave.trace.probe.ProcessFile.Strand;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A sample of the moments at which a rank must have been ahead of, or behind, another: the nth
 * message of a channel is sent before the nth arrives, and nobody leaves a barrier before all have
 * entered it. Both ends pick the same ordinals, ever more sparsely.
 */
final class Exchanges implements EventStream.Visitor {
  /** The other collectives can return without having heard from every rank. */
  private static final Set<String> SYNCHRONIZING = Set.of("MPI_Barrier", "MPI_Allreduce");

  private static final int MOST_CHANNELS = 2000;
  private static final int SAMPLES_AN_OCTAVE = 16;
  private static final int ALL = -1;

  private record Channel(long communicator, long sender, long receiver, long tag)
      implements Serializable {}

  /** One message, or one collective. */
  record Key(Channel channel, long ordinal) implements Serializable {}

  /** Times are of the rank's own clock. */
  record Moment(Key key, long time) implements Serializable {}

  record Sample(List<Moment> departures, List<Moment> arrivals) implements Serializable {}

  private final List<Moment> departures = new ArrayList<>();
  private final List<Moment> arrivals = new ArrayList<>();
  private final TracedProcess process;
  private final List<Tables.Call> calls;
  private final Map<Channel, Long> sent = new HashMap<>();
  private final Map<Channel, Long> received = new HashMap<>();
  private int call = -1;
  private long entered;

  private Exchanges(TracedProcess process, List<Tables.Call> calls) {
    this.process = process;
    this.calls = calls;
  }

  /** There are none if several threads communicate, as each counts its own. */
  static Sample of(TracedProcess process) {
    Sample none = new Sample(List.of(), List.of());
    Exchanges found = new Exchanges(process, List.of());
    for (Strand strand : process.file().strands()) {
      try (EventStream stream = new EventStream(process.file(), strand)) {
        stream.readTables();
        Exchanges own = new Exchanges(process, stream.tables.calls);
        stream.readEvents(own);
        if (!own.isEmpty() && !found.isEmpty()) {
          return none;
        }
        found = own.isEmpty() ? found : own;
      } catch (IOException | FormatException _) {
        return none; // Reading its lanes reports this.
      }
    }
    return new Sample(found.departures, found.arrivals);
  }

  @Override
  public void enter(long time, int call, long firstArgument, long secondArgument) {
    this.call = call;
    entered = time;
  }

  @Override
  public void leave(long time) {
    call = -1;
  }

  @Override
  public void note(long time, int tag, long[] values) {
    int rank = process.header().rank();
    long launch = process.launch();
    if (tag == EventStream.SEND) {
      add(departures, sent, new Channel(launch + values[2], rank, values[0], values[1]), time);
    } else if (tag == EventStream.RECEIVE) {
      add(arrivals, received, new Channel(launch + values[2], values[0], rank, values[1]), time);
    } else if (tag == EventStream.COLLECTIVE && values[1] == 0 && synchronizes(values[3])) {
      add(departures, sent, new Channel(launch, ALL, ALL, 0), entered);
      add(arrivals, received, new Channel(launch, ALL, ALL, 0), time);
    }
  }

  private boolean synchronizes(long bytes) {
    String name = call < 0 ? "" : calls.get(call).region().name();
    return SYNCHRONIZING.contains(name) && (bytes > 0 || name.equals("MPI_Barrier"));
  }

  private boolean isEmpty() {
    return departures.isEmpty() && arrivals.isEmpty();
  }

  private static void add(
      List<Moment> moments, Map<Channel, Long> counts, Channel channel, long time) {
    if (counts.size() < MOST_CHANNELS || counts.containsKey(channel)) {
      long ordinal = counts.merge(channel, 1L, Long::sum);
      if (ordinal % Math.max(1, Long.highestOneBit(ordinal) / SAMPLES_AN_OCTAVE) == 0) {
        moments.add(new Moment(new Key(channel, ordinal), time));
      }
    }
  }
}
