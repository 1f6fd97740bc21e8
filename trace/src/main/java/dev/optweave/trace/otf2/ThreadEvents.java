package dev.optweave.trace.otf2;

import dev.optweave.core.IntList;
import dev.optweave.trace.EventKind;
import dev.optweave.trace.LaneRole;
import dev.optweave.trace.TraceSink;

/** Decodes what the threads of a process do to one another. */
final class ThreadEvents {
  /** A fork doesn't name its team, so each thread is tied to the process's latest fork. */
  private static final long ANY_TEAM = 0;

  private final Records in;
  private final References references;
  private final TraceSink sink;
  private final IntList teams = new IntList();
  private boolean hasForked;

  ThreadEvents(Records in, References references, TraceSink sink) {
    this.in = in;
    this.references = references;
    this.sink = sink;
  }

  /** Returns false if the record is none of these. */
  boolean decode(int id, long now) {
    switch (id) {
      case 53 -> {
        hasForked = true;
        sink.sync(now, EventKind.TEAM_FORK, ANY_TEAM);
      }
      case 55 -> beginTeam(now);
      case 56 -> {
        if (isInTeam()) {
          teams.removeLast();
        }
      }
      case 26 -> sink.sync(now, EventKind.LOCK_ACQUIRE, in.number());
      case 27 -> sink.sync(now, EventKind.LOCK_RELEASE, in.number());
      case 57 -> sink.sync(now, EventKind.LOCK_ACQUIRE, lock());
      case 58 -> sink.sync(now, EventKind.LOCK_RELEASE, lock());
      case 59 -> sink.sync(now, EventKind.TASK_CREATE, task());
      case 60 -> sink.sync(now, EventKind.TASK_BEGIN, task());
      case 62 -> sink.sync(now, EventKind.THREAD_CREATE, thread());
      case 63 -> sink.sync(now, EventKind.THREAD_BEGIN, thread());
      case 64 -> sink.sync(now, EventKind.THREAD_JOIN, thread());
      case 65 -> sink.sync(now, EventKind.THREAD_END, thread());
      default -> {
        return false;
      }
    }
    return true;
  }

  boolean isInTeam() {
    return !teams.isEmpty();
  }

  /** A barrier among threads has no event of its own: it is a region within a team. */
  void leaving(long now, int region) {
    if (references.isThreadBarrier(region)) {
      sink.sync(now, EventKind.THREAD_BARRIER, teams.last());
    }
  }

  private void beginTeam(long now) {
    if (!hasForked) {
      sink.role(LaneRole.WORKER);
    }
    teams.add((int) references.peers(in.id()).key());
    sink.sync(now, EventKind.TEAM_BEGIN, ANY_TEAM);
  }

  private long lock() {
    return (long) in.u8() << Integer.SIZE | Integer.toUnsignedLong(in.id());
  }

  private long task() {
    in.id();
    return in.number() << Integer.SIZE | Integer.toUnsignedLong(in.id());
  }

  private long thread() {
    in.id();
    return in.number();
  }
}
