package dev.optweave.trace;

import dev.optweave.trace.column.Column;
import dev.optweave.trace.column.Rows;
import dev.optweave.trace.column.Store;
import java.util.List;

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
    List<Column> columns = built.rows.build();
    times = columns.get(0);
    calls = columns.get(1);
    kinds = columns.get(2);
    keys = columns.get(3);
    peers = columns.get(4);
    tags = columns.get(5);
    bytes = columns.get(6);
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
    return (int) peers.get(row);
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

  static final class Builder {
    long size;

    private final Rows rows;
    private final Column.Builder nanosSincePost;
    private final Column.Builder postingCalls;

    Builder(Store store) {
      rows = new Rows(store, 7);
      nanosSincePost = store.column();
      postingCalls = store.column();
    }

    void add(long time, long call, EventKind kind, long key, int peer, int tag, long bytes) {
      int at = rows.add();
      long[] cells = rows.cells;
      cells[at] = time;
      cells[at + 1] = call;
      cells[at + 2] = kind.ordinal();
      cells[at + 3] = key;
      cells[at + 4] = peer;
      cells[at + 5] = tag;
      cells[at + 6] = bytes;
      size++;
    }

    /** Says more of the last row. */
    void posted(long nanosAgo, long call) {
      nanosSincePost.put(size - 1, nanosAgo);
      postingCalls.put(size - 1, call + 1);
    }

    Events build() {
      return size == 0 ? NONE : new Events(this);
    }
  }
}
