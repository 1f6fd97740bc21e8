package dev.optweave.trace.otf2;

import static dev.optweave.trace.TraceSink.NONE;

import dev.optweave.trace.ClockCorrection;
import dev.optweave.trace.EventKind;
import dev.optweave.trace.Problem;
import dev.optweave.trace.Region;
import dev.optweave.trace.RegionKind;
import dev.optweave.trace.TraceSink;
import dev.optweave.trace.otf2.Topology.Peers;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the event file of one location into a sink. */
final class EventDecoder {
  private static final int TIME = 5;
  private static final int ENTER = 12;
  private static final int LEAVE = 13;
  private static final int SOURCE_LINE_TYPE = 20;
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  /** 73 years. A damaged time is cut to this, so that no difference of times overflows. */
  private static final long FARTHEST_NANOS = 1L << 61;

  private final Records in;
  private final References references;
  private final TraceSink sink;
  private final ThreadEvents threads;
  private final ClockCorrection clock;
  private final long firstTick;
  private final double nanosPerTick;
  private final boolean ticksAreNanos;
  private final boolean isCorrected;
  private final Map<Long, EventKind> fileOperations = new HashMap<>();
  private long now;
  private int site = NONE;

  EventDecoder(
      Records in,
      GlobalDefinitions global,
      ClockCorrection clock,
      References references,
      TraceSink sink) {
    this.in = in;
    this.clock = clock;
    this.references = references;
    this.sink = sink;
    threads = new ThreadEvents(in, references, sink);
    firstTick = global.firstTick;
    nanosPerTick = (double) NANOS_PER_SECOND / (double) global.ticksPerSecond;
    ticksAreNanos = global.ticksPerSecond == NANOS_PER_SECOND;
    isCorrected = clock.largestOffset() != 0;
    sink.clockOffset((long) ((double) clock.largestOffset() * nanosPerTick));
  }

  void read() throws IOException {
    boolean more = true;
    while (more) {
      more = readSome();
    }
  }

  /** Returns false at the end. It returns now and then, to be entered again in compiled form. */
  private boolean readSome() throws IOException {
    for (int left = 1000; left > 0; left--) {
      int id = in.next();
      if (id == TIME) {
        now = time(in.u64());
        id = in.next();
      }
      if (id == ENTER) {
        sink.enter(now, references.region((int) in.number()), site, 0, 0);
        site = NONE;
      } else if (id == LEAVE) {
        int region = (int) in.number();
        if (threads.isInTeam()) {
          threads.leaving(now, region);
        }
        sink.leave(now, references.region(region));
        site = NONE;
      } else if (id == Records.END_OF_FILE) {
        return false;
      } else {
        decode(id);
      }
    }
    return true;
  }

  private void decode(int id) {
    switch (id) {
      case TIME -> now = time(in.u64());
      case 16 -> sink.sendCompleted(now, in.number());
      case 17 -> sink.posted(now, in.number());
      case 20, 21, 24, 28, 29, 30 -> in.number(); // Tests, cancellations and OTF2 1.0's OpenMP.
      default -> {
        in.begin();
        decodeSized(id);
        in.end();
      }
    }
  }

  private void decodeSized(int id) {
    site = NONE;
    switch (id) {
      case 6 -> attributes();
      case 10 -> {
        long stop = time(in.u64());
        sink.span(now, stop, sink.region(Region.named("buffer flush", RegionKind.ASYNC)), NONE);
      }
      case 11 -> {
        String name = in.u8() == 1 ? "measurement on" : "measurement off";
        sink.mark(now, sink.region(Region.named(name, RegionKind.MEASUREMENT)));
      }
      case 14, 15, 18, 19 -> message(id < 18, id % 2 == 1);
      case 23, 86 -> collective(id == 86);
      case 85 -> sink.posted(now, in.number());
      case 31 -> metric();
      case 46 -> remoteAccess(EventKind.PUT);
      case 47 -> remoteAccess(EventKind.GET);
      case 48 -> remoteAccess(EventKind.ACCUMULATE);
      case 66, 67 -> callingContext(id == 66);
      case 68 -> sink.problem(Problem.UNKNOWN_EVENT, 1); // A sample.
      case 75 -> beginFileOperation();
      case 78 -> completeFileOperation();
      default -> {
        if (id > 88) {
          sink.problem(Problem.UNKNOWN_EVENT, 1);
        } else if (!threads.decode(id, now)) {
          sink.alive(now); // The call around it says all that is shown, as for MPI_Win_lock.
        }
      }
    }
  }

  private long time(long tick) {
    long ticks = (isCorrected ? clock.apply(tick) : tick) - firstTick;
    long nanos = ticksAreNanos ? ticks : (long) ((double) ticks * nanosPerTick);
    return nanos > FARTHEST_NANOS
        ? FARTHEST_NANOS
        : nanos < -FARTHEST_NANOS ? -FARTHEST_NANOS : nanos;
  }

  private void attributes() {
    for (int left = in.count(); left > 0; left--) {
      in.id();
      switch (in.u8()) {
        case 1, 5 -> in.skip(1);
        case 2, 6 -> in.skip(2);
        case 9 -> in.skip(Float.BYTES);
        case 10 -> in.skip(Double.BYTES);
        case SOURCE_LINE_TYPE -> site = references.site(in.id());
        default -> in.number();
      }
    }
  }

  private void message(boolean sent, boolean hasRequest) {
    int rank = in.id();
    Peers peers = references.peers(in.id());
    int tag = in.id();
    long bytes = bytes();
    long request = hasRequest ? in.number() : NONE;
    if (sent) {
      sink.send(now, peers.worldRank(rank), peers.key(), tag, bytes, request);
    } else {
      sink.receive(now, peers.worldRank(rank), peers.key(), tag, bytes, request);
    }
  }

  private void collective(boolean hasRequest) {
    EventKind operation =
        switch (in.u8()) {
          case 0 -> EventKind.BARRIER;
          case 1, 4, 5 -> EventKind.ONE_TO_ALL;
          case 2, 3, 12 -> EventKind.ALL_TO_ONE;
          case 14, 15 -> EventKind.SCAN;
          default -> EventKind.ALL_TO_ALL;
        };
    Peers peers = references.peers(in.id());
    int root = peers.worldRank(in.id());
    long bytes = bytes();
    in.number();
    sink.collective(now, operation, peers.key(), root, bytes, hasRequest ? in.number() : NONE);
  }

  private void metric() {
    List<References.Reading> readings = references.metric(in.id());
    if (in.u8() != readings.size()) {
      sink.problem(Problem.MALFORMED_EVENT, 1);
      return;
    }
    for (References.Reading reading : readings) {
      int type = in.u8();
      long bits = in.number();
      double value = type == 10 ? Double.longBitsToDouble(bits) : (double) bits;
      sink.value(now, reading.counter(), value * reading.scale());
    }
  }

  private void remoteAccess(EventKind kind) {
    int peer = references.windowPeers(in.id()).worldRank(in.id());
    if (kind == EventKind.ACCUMULATE) {
      in.skip(1);
    }
    sink.transfer(now, kind, peer, bytes());
  }

  private void callingContext(boolean enters) {
    GlobalDefinitions.CallingContext context = references.context(in.id());
    if (context == null) {
      sink.problem(Problem.MALFORMED_EVENT, 1);
    } else if (enters) {
      sink.enter(now, references.globalRegion(context.region()), references.site(context), 0, 0);
    } else {
      sink.leave(now, references.globalRegion(context.region()));
    }
  }

  private void beginFileOperation() {
    in.id();
    int mode = in.u8();
    in.id();
    in.number();
    if (mode <= 1) {
      fileOperations.put(in.number(), mode == 0 ? EventKind.FILE_READ : EventKind.FILE_WRITE);
    }
  }

  private void completeFileOperation() {
    in.id();
    long bytes = bytes();
    if (fileOperations.remove(in.number()) instanceof EventKind kind) {
      sink.transfer(now, kind, NONE, bytes);
    }
  }

  /** A size, or 0 where it is undefined. */
  private long bytes() {
    return Math.max(in.number(), 0);
  }
}
