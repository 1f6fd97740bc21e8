package dev.optweave.trace.probe;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.core.Cursor;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a file says of its process; see probe/trace/format.h. Times are of its monotonic clock.
 *
 * @param size the offset of the first chunk
 * @param rank -1 if it never started MPI
 * @param tracedRanks how many of the ranks were to be recorded
 * @param clock equal in the processes that share a monotonic clock
 * @param end 0 if it didn't exit
 * @param stopped when its events stopped early, or 0
 * @param unknownMpi the path of an MPI library that the probe wasn't compiled for, or ""
 */
record Header(
    long size,
    int pid,
    int rank,
    int ranks,
    int tracedRanks,
    boolean isTotalsOnly,
    long clock,
    long start,
    long wallStart,
    long end,
    long stopped,
    @Nullable String whyStopped,
    String host,
    String program,
    String unknownMpi)
    implements Serializable {

  static final int BYTES = 864;
  private static final String MAGIC = "OWEVENTS";
  private static final int VERSION = 1;
  private static final int NAME_BYTES = 256;

  static Header read(Cursor in) {
    if (!text(in, MAGIC.length()).equals(MAGIC)) {
      throw in.error("is not a file of the probe's");
    }
    long version = in.u32();
    if (version != VERSION) {
      throw in.error("has format " + version + ", which takes a newer Optweave");
    }
    long size = in.u32();
    int pid = in.s32();
    int rank = Math.max(-1, in.s32());
    int ranks = in.s32();
    int tracedRanks = in.s32();
    boolean isTotalsOnly = (in.u64() & 1) != 0;
    long clock = in.u64();
    long start = in.u64();
    long wallStart = in.u64();
    long end = in.u64();
    in.skip(Long.BYTES);
    long stopped = in.u64();
    String why = whyStopped(in.s32(), in.s32());
    return new Header(
        size,
        pid,
        rank,
        ranks,
        tracedRanks,
        isTotalsOnly,
        clock,
        start,
        wallStart,
        end,
        why == null ? 0 : stopped,
        why,
        text(in, NAME_BYTES),
        text(in, NAME_BYTES),
        text(in, NAME_BYTES));
  }

  /** A field of a fixed size, which a zero byte may end early. */
  static String text(Cursor in, int size) {
    byte[] bytes = in.bytes(size).toArray(JAVA_BYTE);
    int length = 0;
    while (length < size && bytes[length] != 0) {
      length++;
    }
    return new String(bytes, 0, length, UTF_8);
  }

  /** Such as "rank 3" or "process 812 (app)". */
  String subject() {
    return rank >= 0 ? "rank " + rank : "process " + pid + " (" + program + ")";
  }

  private static @Nullable String whyStopped(int reason, int error) {
    return switch (reason) {
      case 0 -> null;
      case 1 -> "it reached its share of --trace-limit";
      case 2 -> "the disk was full, or nearly";
      case 3 -> "its file reached the limit of ulimit -f";
      default -> "its file couldn't grow (errno " + error + ")";
    };
  }
}
