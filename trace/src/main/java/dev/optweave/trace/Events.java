package dev.optweave.trace;

import dev.optweave.trace.column.Column;
import dev.optweave.trace.column.Store;

/** Instants of one sort on one lane, such as its sends, sorted by time. */
public final class Events {
  private static final EventKind[] KINDS = EventKind.values();
  static final Events NONE = new Events(new Builder(Store.standard()));

  private final Column times;
  private final Column calls;
  private final Column kinds;
  private final Column keys;
  private final Column peers;
  private final Column tags;
  private final Column bytes;
  private final Column nanosSincePost;
  private final Column postingCalls;

  private Events(Builder built) {
    times = built.times.build();
    calls = built.calls.build();
    kinds = built.kinds.build();
    keys = built.keys.build(built.size);
    peers = built.peers.build(built.size);
    tags = built.tags.build(built.size);
    bytes = built.bytes.build(built.size);
    nanosSincePost = built.nanosSincePost.build(built.size);
    postingCalls = built.postingCalls.build(built.size);
  }

  public long size() {
    return times.size();
  }

  public long time(long row) {
    return times.get(row);
  }

  /** The innermost call that was open, or {@link Calls#NONE}. */
  public long call(long row) {
    return calls.get(row);
  }

  public EventKind kind(long row) {
    return KINDS[(int) kinds.get(row)];
  }

  /** The communicator; of a completed send, the send's row; else what the kind says. */
  public long key(long row) {
    return keys.get(row);
  }

  /** The other rank, or a collective's root; or -1. */
  public int peer(long row) {
    return (int) peers.get(row) - 1;
  }

  public int tag(long row) {
    return (int) tags.get(row);
  }

  public long bytes(long row) {
    return bytes.get(row);
  }

  /** When a non-blocking receive or collective was started. For other events, their own time. */
  public long postTime(long row) {
    return time(row) - nanosSincePost.get(row);
  }

  /** The call that started it, such as an MPI_Irecv. For other events, their own call. */
  public long postingCall(long row) {
    long call = postingCalls.get(row);
    return call == 0 ? call(row) : call - 1;
  }

  /** The first row at or after a time; else the size. */
  public long firstFrom(long time) {
    return times.firstAtLeast(time);
  }

  /** Takes rows in order. What follows {@link #add} fills in the row that it added. */
  static final class Builder {
    long size;

    private final Column.Builder times;
    private final Column.Builder calls;
    private final Column.Builder kinds;
    private final Column.Builder keys;
    private final Column.Builder peers;
    private final Column.Builder tags;
    private final Column.Builder bytes;
    private final Column.Builder nanosSincePost;
    private final Column.Builder postingCalls;

    Builder(Store store) {
      times = store.column();
      calls = store.column();
      kinds = store.column();
      keys = store.column();
      peers = store.column();
      tags = store.column();
      bytes = store.column();
      nanosSincePost = store.column();
      postingCalls = store.column();
    }

    void add(long time, long call, EventKind kind, long key) {
      times.add(time);
      calls.add(call);
      kinds.add(kind.ordinal());
      keys.put(size++, key);
    }

    void data(int peer, int tag, long byteCount) {
      peers.put(size - 1, peer + 1L);
      tags.put(size - 1, tag);
      bytes.put(size - 1, byteCount);
    }

    void posted(long nanosAgo, long call) {
      nanosSincePost.put(size - 1, nanosAgo);
      postingCalls.put(size - 1, call + 1);
    }

    Events build() {
      return size == 0 ? NONE : new Events(this);
    }
  }
}
