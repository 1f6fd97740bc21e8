package dev.optweave.trace.probe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.core.LoadedFile;
import dev.optweave.testkit.Fuzz;
import dev.optweave.trace.Calls;
import dev.optweave.trace.CodeAddress;
import dev.optweave.trace.Damage;
import dev.optweave.trace.EventKind;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Level;
import dev.optweave.trace.Problem;
import dev.optweave.trace.Trace;
import dev.optweave.trace.analysis.Analysis;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads the trace of probe-1/sample.cpp. Its addresses and build id are from nm and readelf. */
class ProbeFolderTest {
  private static final String BUILD_ID = "8469af788c6d28b3e164e2fe67bd60c0ccb367f2";
  private static final long ADD = 0x401430;
  private static final long COUNTER = 0x404070;

  @Test
  void format1StaysReadable(@TempDir Path folder) throws IOException {
    Trace trace = read(folder, sample(0));
    assertThat(new Analysis(trace).problems()).isEmpty();
    assertThat(trace.warnings()).isEmpty();
    assertThat(trace.lanes()).extracting(it -> it.lane().rank()).containsExactly(0, 0, 1);
    LaneTrace main = trace.lane(0);
    Level inMain = main.calls().level(1);
    assertThat(
            LongStream.range(0, inMain.size())
                .mapToObj(row -> trace.regions().get(inMain.region(row)).name()))
        .containsExactly(
            "MPI_Init",
            "MPI_Irecv",
            "MPI_Send",
            "MPI_Wait",
            "MPI_Bcast",
            "pthread_create",
            "pthread_join",
            "MPI_Finalize");
    assertThat(List.of(main.receives().peer(0), main.receives().tag(0))).containsExactly(1, 7);
    assertThat(main.receives().bytes(0)).isEqualTo(8);
    assertThat(main.receives().postingCall(0)).isEqualTo(Calls.id(1, 1));
    assertThat(trace.regions().get(main.spans().getFirst().region(0)).name()).isEqualTo("exchange");
    assertThat(trace.lane(2).metadata()).isEqualTo(Map.of("cells", "101"));
    assertThat(trace.lane(2).collectives().kind(0)).isEqualTo(EventKind.ONE_TO_ALL);
    assertThat(trace.lane(2).collectives().bytes(0)).isEqualTo(12);

    Level adds = trace.lane(1).calls().level(1);
    CodeAddress add = trace.regions().get(adds.region(1)).code();
    assertThat(add.file().buildId()).isEqualTo(BUILD_ID);
    assertThat(add.address()).isBetween(ADD, ADD + 14);
    assertThat(List.of(adds.argument(0, 0), adds.argument(1, 0))).containsOnly(COUNTER);
    assertThat(new ProbeFolder(folder).contents().files())
        .extracting(LoadedFile::name)
        .contains("sample");
  }

  @Test
  void aNewerFormatAndAStrangersFileAreNamed(@TempDir Path folder) throws IOException {
    byte[] newer = sample(0);
    newer[8] = 2;
    Files.writeString(folder.resolve("notes.events"), "these are not events");
    Trace trace = read(folder, newer);
    assertThat(String.join("\n", trace.warnings()))
        .contains("has format 2", "notes.events", "not a file of the probe's", "only 1 of 2 ranks");
    assertThat(trace.lane(0).problems()).containsOnlyKeys(Problem.MISSING_LANE);
  }

  @Test
  void aFileThatIsCutOffIsReadAsFarAsItGoes(@TempDir Path folder) throws IOException {
    Trace trace = read(folder, Arrays.copyOf(sample(0), 0x2030));
    assertThat(trace.lane(0).problems()).containsKeys(Problem.CUT_OFF, Problem.UNENDED_CALL);
    assertThat(trace.lane(0).calls().size()).isPositive();
    assertThat(trace.warnings()).anyMatch(it -> it.contains("is cut off"));
  }

  @Test
  void damageNeverCostsTheOtherRank(@TempDir Path folder) throws IOException {
    read(folder, sample(0));
    Fuzz.Reader<Path> reader =
        _ ->
            assertThat(Damage.askEverything(new ProbeFolder(folder).reader(_ -> 0)).lanes())
                .anyMatch(it -> "101".equals(it.metadata().get("cells")) && it.calls().size() == 7);
    assertThat(Fuzz.rounds(300).file(folder.resolve("a.events"), reader)).isZero();
  }

  private static Trace read(Path folder, byte[] first) throws IOException {
    Files.write(folder.resolve("a.events"), first);
    Files.write(folder.resolve("b.events"), sample(1));
    return Trace.read(new ProbeFolder(folder).reader(_ -> 0));
  }

  private static byte[] sample(int rank) throws IOException {
    byte[] bytes = {};
    try (InputStream in =
        ProbeFolderTest.class.getResourceAsStream("/probe-1/rank-" + rank + ".hex")) {
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        int offset = Integer.parseInt(line.split(" ", 2)[0], 16);
        byte[] row = HexFormat.of().parseHex(line.split(" ", 2)[1]);
        bytes = Arrays.copyOf(bytes, offset + row.length);
        System.arraycopy(row, 0, bytes, offset, row.length);
      }
    }
    return bytes;
  }
}
