package dev.optweave.trace.probe;

import dev.optweave.core.Cursor;
import dev.optweave.core.FormatException;
import dev.optweave.trace.probe.ProcessFile.Chunk;
import dev.optweave.trace.probe.ProcessFile.Strand;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.Arrays;

/** Decodes the tables and the events of one thread, with times of its own clock. */
final class EventStream implements AutoCloseable {
  static final int SEND = 4;
  static final int RECEIVE = 5;
  static final int POST = 6;
  static final int COMPLETE = 7;
  static final int COLLECTIVE = 8;
  static final int TRANSFER = 9;
  static final int SYNC = 10;
  static final int PHASE_BEGIN = 11;
  static final int PHASE_END = 12;
  private static final int ENTER = 1;
  private static final int ENTER_WITH_ARGUMENTS = 2;
  private static final int LEAVE = 3;
  private static final int MOST_VALUES = 8;

  interface Visitor {
    /** The call is an index into those of the tables. */
    void enter(long time, int call, long firstArgument, long secondArgument);

    void leave(long time);

    /** The values are those that probe/trace/format.h lists for the tag. They don't last. */
    void note(long time, int tag, long[] values);
  }

  final Tables tables = new Tables();
  private final ProcessFile file;
  private final Strand strand;
  private final FileChannel channel;
  private final long[] values = new long[MOST_VALUES];
  private long[] arguments = {};
  private long time;

  EventStream(ProcessFile file, Strand strand) throws IOException {
    this.file = file;
    this.strand = strand;
    channel = FileChannel.open(file.path());
  }

  /** After a {@link FormatException}, the tables have the rows before the damage. */
  void readTables() throws IOException {
    for (Chunk chunk : strand.tables()) {
      tables.add(ProcessFile.read(file.path(), channel, chunk));
    }
  }

  void readEvents(Visitor visitor) throws IOException {
    arguments = new long[2 * tables.calls.size()];
    for (Chunk chunk : strand.events()) {
      decode(ProcessFile.read(file.path(), channel, chunk), visitor);
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private void decode(Cursor in, Visitor visitor) {
    for (int tag; !in.atEnd() && (tag = in.u8()) != 0; ) {
      time += in.uleb();
      switch (tag) {
        case ENTER -> visitor.enter(time, call(in), 0, 0);
        case ENTER_WITH_ARGUMENTS -> {
          int call = call(in);
          arguments[2 * call] += zigzag(in);
          arguments[2 * call + 1] += zigzag(in);
          visitor.enter(time, call, arguments[2 * call], arguments[2 * call + 1]);
        }
        case LEAVE -> visitor.leave(time);
        default -> {
          Arrays.fill(values, 0);
          for (long i = 0, count = in.uleb(); i < count; i++) {
            values[(int) Math.min(i, MOST_VALUES - 1)] = zigzag(in);
          }
          visitor.note(time, tag, values);
        }
      }
    }
  }

  private int call(Cursor in) {
    long call = in.uleb();
    if (call < 0 || 2 * call >= arguments.length || 2 * call < 0) {
      throw in.error("an event names call " + Long.toUnsignedString(call) + ", which has no row");
    }
    return (int) call;
  }

  private static long zigzag(Cursor in) {
    long value = in.uleb();
    return value >>> 1 ^ -(value & 1);
  }
}
