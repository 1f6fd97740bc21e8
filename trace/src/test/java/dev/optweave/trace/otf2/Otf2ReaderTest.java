package dev.optweave.trace.otf2;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.core.InputException;
import dev.optweave.testkit.Fuzz;
import dev.optweave.testkit.Shell;
import dev.optweave.trace.Damage;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneRole;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Problem;
import dev.optweave.trace.Region;
import dev.optweave.trace.RegionKind;
import dev.optweave.trace.Script;
import dev.optweave.trace.Site;
import dev.optweave.trace.Slice;
import dev.optweave.trace.Trace;
import dev.optweave.trace.TraceFiles;
import dev.optweave.trace.analysis.Analysis;
import dev.optweave.trace.analysis.Traffic;
import dev.optweave.trace.analysis.Wait;
import dev.optweave.trace.analysis.WaitKind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class Otf2ReaderTest {
  private static final List<String> LOCATIONS = List.of("7", "8", "3", "4294967296");
  private static final Pattern ENTER =
      Pattern.compile("^ENTER +(\\d+) +(\\d+) +Region: \"(.*)\"", Pattern.MULTILINE);

  private static Shell shell;

  @BeforeAll
  static void write(@TempDir Path folder) throws IOException {
    shell = new Shell(folder);
    try (InputStream source = Otf2ReaderTest.class.getResourceAsStream("/archive.c")) {
      Files.copy(source, shell.path("archive.c"));
    }
    shell.run("gcc archive.c -lopen-trace-format2 -o write && ./write");
  }

  @Test
  void namesAndCorrectedTimesAreThoseOfOtf2Print() {
    Trace trace = Trace.read(TraceFiles.open(shell.path("out")));
    Set<String> ours = new HashSet<>();
    for (int lane = 0; lane < LOCATIONS.size(); lane++) {
      for (String call : Script.calls(trace, lane)) {
        ours.add(LOCATIONS.get(lane) + call.substring(1, call.lastIndexOf('-')));
      }
    }
    Set<String> theirs = new HashSet<>();
    for (Matcher it = ENTER.matcher(shell.run("otf2-print out/traces.otf2")); it.find(); ) {
      theirs.add(
          it.group(1) + " " + it.group(3) + " " + (Long.parseLong(it.group(2)) - 900_000) * 2);
    }

    assertThat(shell.path("out/traces/7.evt").toFile().length()).isGreaterThan(1 << 18);
    assertThat(ours).hasSizeGreaterThan(24_000);
    assertThat(ours.equals(theirs)).isTrue();
    assertThat(trace.lanes())
        .map(it -> it.lane().key() + it.lane().hostKey())
        .containsExactly("0/0@a", "0/1@a", "1/0@a", "2/0@b");
    assertThat(new Analysis(trace).problems()).isEmpty();
  }

  @Test
  void ranksInACommunicatorBecomeWorldRanks() {
    Trace trace = Trace.read(new Otf2Reader(shell.path("out/traces.otf2")));

    assertThat(Traffic.of(new Analysis(trace), Slice.whole(trace)))
        .filteredOn(it -> it.count() > 0)
        .map(it -> "%d>%d %d %d".formatted(it.from(), it.to(), it.latencies().count(), it.bytes()))
        .containsExactly("0>1 4000 32000", "1>2 4000 64000", "2>0 4000 96000");
    assertThat(trace.lane(2).collectives().peer(0)).isEqualTo(2);
    Events transfers = trace.lane(0).transfers();
    assertThat(
            LongStream.range(0, transfers.size())
                .mapToObj(
                    row ->
                        transfers.kind(row)
                            + " "
                            + transfers.peer(row)
                            + " "
                            + transfers.bytes(row)))
        .containsExactly("PUT 2 100", "ACCUMULATE 1 4", "FILE_WRITE -1 512");
  }

  @Test
  void sitesMetricsAndThreadBarriersAreRead() {
    Trace trace = Trace.read(new Otf2Reader(shell.path("out/traces.otf2")));
    LaneTrace rank = trace.lane(2);

    assertThat(trace.sites().get(rank.calls().site(rank.receives().call(9))))
        .isEqualTo(Site.at("ring.c", 12));
    assertThat(rank.calls().site(rank.sends().call(9))).isEqualTo(-1);
    assertThat(trace.regions())
        .contains(new Region("main", RegionKind.FUNCTION, null, "ring.c", 5));
    assertThat(rank.series().getFirst().value(0)).isEqualTo(1500);
    assertThat(trace.lane(1).role()).isEqualTo(LaneRole.WORKER);
    assertThat(new Analysis(trace).waits(0).get(0))
        .extracting(Wait::kind, Wait::causeLane, Wait::nanos)
        .containsExactly(WaitKind.BARRIER, 1, 1000L);
  }

  @Test
  void aMissingAndACutFileAreReportedAndTheRestIsRead() {
    shell.run(
        "cp -r out partial && rm partial/traces/3.evt && truncate -s 300000 partial/traces/7.evt");
    Trace trace = Trace.read(TraceFiles.open(shell.path("partial")));

    assertThat(trace.problems())
        .containsEntry(Problem.MISSING_LANE, 1L)
        .containsEntry(Problem.CUT_OFF, 1L);
    assertThat(String.join("\n", trace.warnings()))
        .contains("3.evt: is missing", "7.evt: ", "cut off");
    assertThat(trace.lane(0).sends().size()).isBetween(2000L, 3999L);
    assertThat(trace.lane(3).sends().size()).isEqualTo(4000);

    shell.run("rm partial/traces.def");
    assertThatThrownBy(() -> TraceFiles.open(shell.path("partial")))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("traces.def");
  }

  @Test
  void damageGivesAnAnswerOrOneLine() {
    shell.run("cp -r out damaged && truncate -s '<1500' damaged/traces/*.evt");
    List<String> names =
        List.of(
            "traces.otf2",
            "traces.def",
            "traces/3.def",
            "traces/3.evt",
            "traces/7.evt",
            "traces/8.evt");
    Path anchor = shell.path("damaged/traces.otf2");
    for (String name : names) {
      Fuzz.rounds(100)
          .fileOf(
              anchor.getParent(),
              anchor.resolveSibling(name),
              _ -> Damage.askEverything(new Otf2Reader(anchor)));
    }
  }
}
