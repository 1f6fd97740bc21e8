package dev.optweave.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.core.TimeWindow;
import dev.optweave.query.hot.HotQuery;
import dev.optweave.query.hot.HotQuery.Grouping;
import dev.optweave.query.summary.TraceSummary;
import dev.optweave.query.timeline.ByWait;
import dev.optweave.query.timeline.Statistics;
import dev.optweave.query.timeline.TimelineQuery;
import dev.optweave.query.timeline.TimelineQuery.Topic;
import dev.optweave.testkit.Shell;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Trace;
import dev.optweave.trace.analysis.WaitKind;
import dev.optweave.weave.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each digest must answer as its source does on one machine. */
class JobTest {
  @TempDir static Path folder;

  private static List<String> statuses;

  @BeforeAll
  static void digestEverything() throws IOException {
    Shell shell = new Shell(folder);
    shell.run(
        """
        mpicc.openmpi -g -O1 -pthread '%s' -o exchange
        XDG_CACHE_HOME=$PWD XDG_DATA_HOME=$PWD '%s' %s -cp '%s' dev.optweave.cli.Main record --trace --sampler timer \\
          --mpicc mpicc.openmpi -o run -- mpirun.openmpi --allow-run-as-root --oversubscribe --bind-to none --mca pml ob1 \\
          --mca btl self,vader --mca oob_tcp_if_include lo --mca mpi_yield_when_idle 1 -n 5 ./exchange
        gcc -O2 '%s' -lopen-trace-format2 -o halo
        ./halo otf2 6 4200 && rm otf2/halo/4.evt
        mkdir -p chrome broken tau/MULTI__TIME tau/MULTI__CYCLES
        """
            .formatted(
                Path.of("src/test/resources/exchange.c").toAbsolutePath(),
                LocalCluster.JAVA,
                LocalCluster.QUICK,
                System.getProperty("java.class.path"),
                Path.of("../bench/halo-trace.c").toAbsolutePath()));
    for (int rank = 0; rank < 3; rank++) {
      shell.write("chrome/" + rank + ".json", chromeTrace(rank));
      shell.write("tau/MULTI__TIME/profile." + rank + ".0.0", tauProfile(rank, "TIME"));
      shell.write("tau/MULTI__CYCLES/profile." + rank + ".0.0", tauProfile(rank, "CYCLES"));
    }
    shell.write("broken/profile.0.0.0", "2 templated_functions\n");
    statuses =
        LocalCluster.submit(
            folder,
            Stream.of("run", "otf2", "chrome", "tau", "broken")
                .map(
                    it ->
                        it + ",-o," + it + ".digest,--lanes-per-task," + (it.equals("run") ? 4 : 2))
                .toList());
  }

  @Test
  void anExecutorThatHadPostedMessagesWasKilledAndItsWorkWasDoneAgain() throws IOException {
    assertThat(Files.readString(folder.resolve("log"))).contains("Lost executor", "Resubmitting");
    assertThat(statuses.subList(0, 4)).containsOnly("0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "otf2", "chrome"})
  void aTracesStatisticsAreTheSame(String trace) {
    Workspace source = open(trace);
    Workspace digest = open(trace + ".digest");
    for (Topic topic :
        List.of(
            Topic.FUNCTION,
            Topic.LANE,
            Topic.PROCESS,
            Topic.HOST,
            Topic.MESSAGE,
            Topic.WAIT,
            Topic.PLACEMENT,
            Topic.COUNTER)) {
      assertSame(new TimelineQuery(null, topic, null, null, null), source, digest);
      assertSame(new TimelineQuery(null, topic, "1-2", null, null), source, digest);
    }
    assertThat(TraceSummary.of(digest.subject(null).requireTrace()))
        .usingRecursiveComparison()
        .ignoringFields("trace.digestOf")
        .isEqualTo(TraceSummary.of(source.subject(null).requireTrace()));
    assertThat(digest.warnings()).hasSameSizeAs(source.warnings());
  }

  @Test
  void theTracesHaveWhatTheComparisonIsMeantToCover() {
    ByWait waits =
        (ByWait) new TimelineQuery(null, Topic.WAIT, null, null, null).answer(open("run.digest"));
    assertThat(waits.rows())
        .extracting(ByWait.Row::kind)
        .contains(WaitKind.LATE_SENDER, WaitKind.COLLECTIVE, WaitKind.BARRIER);
    assertThat(waits.rows()).anyMatch(row -> row.line() != null && row.causeLine() != null);
    assertThat(TraceSummary.of(open("otf2.digest").subject(null).requireTrace()).messages())
        .isEqualTo(5 * 4200);
  }

  @Test
  void aRunsSamplesAreTheSame() {
    Workspace source = open("run");
    Workspace digest = open("run.digest");
    for (Grouping by : List.of(Grouping.FUNCTION, Grouping.INSTRUCTION, Grouping.LANE)) {
      HotQuery query =
          new HotQuery(
              null,
              by,
              List.of(),
              null,
              null,
              false,
              by == Grouping.INSTRUCTION ? "exchange" : null,
              null,
              null);
      assertThat(query.answer(digest).rows())
          .containsExactlyInAnyOrderElementsOf(query.answer(source).rows());
      assertThat(query.answer(digest).events())
          .isNotEmpty()
          .isEqualTo(query.answer(source).events());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "chrome", "tau"})
  void valuesPerRankAreTheSame(String input) {
    Workspace source = open(input);
    Workspace digest = open(input + ".digest");
    assertThat(values(digest)).isNotEmpty().isEqualTo(values(source));
  }

  @Test
  void theTimelineHasTheBusyTimeAndTheCallThatFillsAStep() {
    Trace sketch = open("chrome.digest").subject(null).requireTrace().trace();
    LaneTrace lane = sketch.lane(2);
    assertThat(lane.life()).isEqualTo(new TimeWindow(2_000, 902_000));
    assertThat(
            Stream.of(100_000, 250_000, 850_000)
                .map(
                    time ->
                        sketch.regions().get(lane.calls().region(lane.calls().at(time))).name()))
        .containsExactly("step", "gemm", "step");
    assertThat(sketch.busy(lane).nanosBetween(100_000, 300_000)).isEqualTo(200_000);
  }

  @Test
  void aJobThatFailsNamesTheFileAndLeavesNothing() throws IOException {
    assertThat(statuses.getLast()).isEqualTo("2");
    assertThat(Files.readString(folder.resolve("log")))
        .contains("optweave: " + folder.toRealPath() + "/broken/profile.0.0.0: announces 2 timers");
    assertThat(folder.toFile().list())
        .noneMatch(name -> name.startsWith("broken.") || name.contains(".partial"));
  }

  private static Workspace open(String name) {
    return Workspace.open(List.of(folder.resolve(name)), Workspace.Options.DEFAULT);
  }

  /** Rows that tie may come in any order, and a digest has no critical path. */
  private static void assertSame(TimelineQuery query, Workspace source, Workspace digest) {
    assertThat(text(query.answer(digest))).as("%s", query).isEqualTo(text(query.answer(source)));
  }

  private static List<String> text(Statistics answer) {
    return Stream.of(
            answer.toString().replaceAll("criticalSeconds=[^,]*", "").split("(, )?Row\\[|\\]\\]$"))
        .map(it -> it.replaceAll("\\]$", ""))
        .sorted()
        .toList();
  }

  /** Sums of doubles differ in their last bits with the order of adding. */
  private static Map<String, List<Long>> values(Workspace workspace) {
    return workspace.subject(null).requireRanks().series().stream()
        .collect(
            Collectors.toMap(
                it -> it.key(),
                it ->
                    Arrays.stream(it.values())
                        .mapToObj(value -> Double.isNaN(value) ? -1 : Math.round(value * 1000))
                        .toList()));
  }

  private static String chromeTrace(int rank) {
    return """
        {"distributedInfo": {"rank": %1$d}, "traceEvents": [
          {"ph": "X", "name": "gemm", "pid": 7, "ts": 120%1$d, "dur": 1%1$d0},
          {"ph": "X", "name": "step", "pid": 7, "ts": 100%1$d, "dur": 900},
          {"ph": "C", "name": "bytes", "pid": 7, "ts": 1100, "args": {"value": %1$d}},
          {"ph": "C", "name": "bytes", "pid": 7, "ts": 1500, "args": {"value": 40}}]}
        """
        .formatted(rank);
  }

  /** Only rank 0 calls MPI, which a task without it must not make a difference to. */
  private static String tauProfile(int rank, String metric) {
    return """
        2 templated_functions_MULTI_%2$s
        # Name <metadata><attribute><name>cells</name><value>10%1$d</value></attribute></metadata>
        "solve()" 2 0 1%1$d 2%1$d 0 GROUP="U"
        "%3$s" 3 0 5 5 0 GROUP="U"
        0 aggregates
        1 userevents
        # eventname
        "Message size sent to node %1$d" %1$d 8 8 8 64
        """
        .formatted(rank, metric, rank == 0 ? "MPI_Send()" : "pack()");
  }
}
