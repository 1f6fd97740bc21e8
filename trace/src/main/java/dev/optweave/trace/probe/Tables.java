package dev.optweave.trace.probe;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.optweave.core.Cursor;
import dev.optweave.core.LoadedFile;
import dev.optweave.trace.CodeAddress;
import dev.optweave.trace.Region;
import dev.optweave.trace.RegionKind;
import dev.optweave.trace.UnlistedMessages;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The rows that one thread wrote: what its events refer to, and its totals. */
final class Tables {
  static final int THREAD = 1;
  private static final int MODULE = 2;
  private static final int CALL = 3;
  private static final int TRAFFIC = 4;
  private static final int METADATA = 5;
  private static final int ROW_HEADER_BYTES = 8;
  private static final int BUILD_ID_BYTES = 36;

  /** By the probe's role, from 1. */
  private static final List<RegionKind> KINDS =
      List.of(
          RegionKind.FUNCTION,
          RegionKind.PHASE,
          RegionKind.MPI,
          RegionKind.MPI,
          RegionKind.IO,
          RegionKind.THREAD,
          RegionKind.WAIT,
          RegionKind.LOCK,
          RegionKind.WAIT,
          RegionKind.BARRIER,
          RegionKind.OPENMP,
          RegionKind.BARRIER,
          RegionKind.TASK,
          RegionKind.BARRIER,
          RegionKind.LOCK);

  /**
   * A region as called from one site. The times are of the calls that aren't listed.
   *
   * @param throttled since when, or 0
   */
  record Call(
      Region region,
      @Nullable CodeAddress site,
      long count,
      long unlisted,
      long inclusiveNanos,
      long exclusiveNanos,
      long throttled) {}

  final List<LoadedFile> modules = new ArrayList<>();
  final List<Call> calls = new ArrayList<>();
  final List<UnlistedMessages> traffic = new ArrayList<>();
  final Map<String, String> metadata = new LinkedHashMap<>();

  /** Adds the rows of the next chunk. Kinds and fields of later releases are passed over. */
  void add(Cursor chunk) {
    while (chunk.remaining() >= ROW_HEADER_BYTES) {
      int kind = chunk.s32();
      if (kind == 0) {
        return;
      }
      Cursor row = chunk.split(chunk.u32() - ROW_HEADER_BYTES);
      switch (kind) {
        case MODULE -> modules.add(module(row));
        case CALL -> calls.add(call(row));
        case TRAFFIC -> traffic.add(new UnlistedMessages((int) row.u64(), row.u64(), row.u64()));
        case METADATA -> addMetadata(row);
        default -> {}
      }
    }
  }

  private static LoadedFile module(Cursor row) {
    int size = Math.clamp(row.u32(), 0, BUILD_ID_BYTES);
    String buildId =
        HexFormat.of().formatHex(row.bytes(BUILD_ID_BYTES).toArray(JAVA_BYTE), 0, size);
    return new LoadedFile(row.string(), size == 0 ? null : buildId);
  }

  private Call call(Cursor row) {
    long role = row.u32();
    RegionKind kind =
        role >= 1 && role <= KINDS.size() ? KINDS.get((int) role - 1) : RegionKind.FUNCTION;
    row.skip(Integer.BYTES);
    int functionModule = row.s32();
    int siteModule = row.s32();
    long address = row.u64();
    CodeAddress function = address(functionModule, address);
    CodeAddress site = address(siteModule, row.u64());
    long count = row.u64();
    long unlisted = Math.max(0, count - row.u64());
    long inclusive = Math.max(0, row.u64());
    long exclusive = Math.max(0, row.u64());
    long throttled = row.u64();
    String name = row.string();
    Region region =
        function != null
            ? Region.at(function)
            : Region.named(name.isEmpty() ? "0x" + Long.toHexString(address) : name, kind);
    if (!LongStream.of(count, unlisted, inclusive, exclusive).allMatch(Tables::isPlausible)) {
      throw row.error("the totals of a call are out of range");
    }
    return new Call(region, site, count, unlisted, inclusive, exclusive, throttled);
  }

  /** Below two years of nanoseconds, so that sums don't overflow. */
  private static boolean isPlausible(long total) {
    return Math.abs((double) total) < 0x1p56;
  }

  private @Nullable CodeAddress address(int module, long address) {
    return module < 0 || module >= modules.size()
        ? null
        : new CodeAddress(modules.get(module), address);
  }

  private void addMetadata(Cursor row) {
    row.skip(Long.BYTES);
    boolean isNumber = row.u64() != 0;
    double number = Double.longBitsToDouble(row.u64());
    String name = row.string();
    if (!isNumber) {
      metadata.put(name, row.string());
    } else {
      boolean isWhole = number == Math.rint(number) && Math.abs(number) < 0x1p63;
      metadata.put(name, isWhole ? Long.toString((long) number) : Double.toString(number));
    }
  }
}
