package dev.optweave.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.testkit.Shell;
import dev.optweave.trace.analysis.Analysis;
import dev.optweave.trace.analysis.CallTotals;
import dev.optweave.trace.analysis.Traffic;
import dev.optweave.trace.analysis.WaitTotals;
import dev.optweave.trace.match.EventId;
import dev.optweave.trace.probe.ProbeFolder;
import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each trace's files are larger than the heap of the JVM that analyses them. */
class SmallHeapTest {
  private static final int HEAP_MIB = 12;

  @TempDir Path folder;

  /** Prints the calls, the matched messages, the waits and the links of a trace. */
  public static void main(String[] arguments) {
    Path path = Path.of(arguments[0]);
    Trace trace =
        Trace.read(
            TraceFiles.open(path) instanceof TraceReader reader
                ? reader
                : new ProbeFolder(path).reader(_ -> 0));
    Analysis analysis = new Analysis(trace);
    Slice all = Slice.whole(trace);
    LaneTrace last = trace.lanes().getLast();
    System.out.printf(
        "%d calls, %d matched, %d waits, %d links, %s, path of %d ns",
        CallTotals.of(trace, all).values().stream().mapToLong(CallTotals::calls).sum(),
        Traffic.of(analysis, all).stream().mapToLong(it -> it.latencies().count()).sum(),
        WaitTotals.of(analysis, all).values().stream().mapToLong(WaitTotals::count).sum(),
        LongStream.range(0, last.syncs().size())
            .filter(row -> analysis.links().of(last.index(), row) != EventId.NONE)
            .count(),
        analysis.problems(),
        LongStream.of(analysis.criticalPath().nanosByLane(all)).sum());
  }

  @Test
  void anOtf2Archive() throws IOException {
    new Shell(folder)
        .run(
            "gcc -O2 '%s' -lopen-trace-format2 -o halo && ./halo trace 2 60000"
                .formatted(Path.of("../bench/halo-trace.c").toAbsolutePath()));
    assertThat(analyse()).startsWith("480000 calls, 120000 matched, ").contains("0 links, {}");
  }

  @Test
  void aChromeTraceThatIsWrittenBackwards() throws IOException {
    try (Writer out =
        Files.newBufferedWriter(Files.createDirectory(folder.resolve("trace")).resolve("t.json"))) {
      out.write("[");
      for (int call = 300_000; call > 0; call--) {
        out.write(
            "{\"ph\":\"X\",\"name\":\"f\",\"dur\":1,\"ts\":"
                + call
                + ",\"tid\":"
                + call % 2
                + ",\"bind_id\":"
                + call / 2
                + (call % 2 == 0 ? ",\"flow_out\"" : ",\"flow_in\"")
                + ":true},");
      }
    }
    assertThat(analyse()).startsWith("300000 calls, 0 matched, 0 waits, 149999 links, {}");
  }

  @Test
  void theProbesFilesWithATagForEachMessage() throws IOException {
    Path trace = Files.createDirectory(folder.resolve("trace"));
    for (int rank = 0; rank < 2; rank++) {
      Files.write(trace.resolve(rank + ".events"), probeFile(rank, 400_000));
    }
    assertThat(analyse()).startsWith("800000 calls, 400000 matched, 400000 waits, 0 links, {}");
  }

  private String analyse() throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve("trace"))) {
      assertThat(files.mapToLong(it -> it.toFile().length()).sum()).isGreaterThan(HEAP_MIB << 20);
    }
    return new Shell(folder)
        .run(
            "'%s/bin/java' -Xmx%dm -XX:+UseSerialGC -XX:ActiveProcessorCount=2 -cp '%s' %s trace"
                .formatted(
                    System.getProperty("java.home"),
                    HEAP_MIB,
                    System.getProperty("java.class.path"),
                    SmallHeapTest.class.getName()));
  }

  /** As probe/trace/format.h has it. Rank 1 is in each receive 10 ns before rank 0 sends. */
  private static byte[] probeFile(int rank, int messages) {
    ByteBuffer out = ByteBuffer.allocate(messages * 24).order(ByteOrder.LITTLE_ENDIAN);
    out.put("OWEVENTS".getBytes(StandardCharsets.UTF_8))
        .putInt(1)
        .putInt(864)
        .putInt(rank + 1)
        .putInt(rank)
        .putInt(2)
        .putInt(2);
    out.putLong(0).putLong(1).putLong(1).putLong(1).putLong(100L * messages + 100).position(864);
    out.putInt(1).putInt(16 + 56 + 88).putLong(1);
    out.putInt(1)
        .putInt(56)
        .putInt(rank + 1)
        .putInt(0)
        .putLong(1)
        .putLong(1)
        .position(out.position() + 24);
    out.putInt(3)
        .putInt(88)
        .putLong(3)
        .putLong(-1)
        .position(out.position() + 56)
        .put("MPI_Any\0".getBytes(StandardCharsets.UTF_8));
    for (int first = 0; first < messages; first += 1000) {
      int start = out.position();
      out.putInt(2).putInt(0).putLong(1);
      for (int tag = first; tag < first + 1000; tag++) {
        out.put(new byte[] {1, (byte) (rank == 0 ? 60 : tag == 0 ? 50 : 55), 0});
        out.put(new byte[] {(byte) (4 + rank), (byte) (30 + 15 * rank), 4, (byte) (2 - 2 * rank)});
        out.put((byte) (2 * tag | 0x80)).put((byte) (tag >> 6 | 0x80)).put((byte) (tag >> 13));
        out.put(new byte[] {0, (byte) 0x80, (byte) 0x80, 1, 3, (byte) (10 - 10 * rank)});
      }
      out.putInt(start + 4, out.position() - start);
    }
    return Arrays.copyOf(out.array(), out.position());
  }
}
