package dev.optweave.cli;

import static dev.optweave.cli.TraceBench.LAUNCHERS;
import static dev.optweave.cli.TraceBench.rows;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Problem;
import dev.optweave.trace.Trace;
import dev.optweave.trace.UnlistedMessages;
import dev.optweave.trace.analysis.Analysis;
import dev.optweave.trace.probe.ProbeFolder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProbeMpiTest {
  private static final String MPICH = LAUNCHERS.get("mpich");
  private TraceBench bench;

  @BeforeEach
  void start(@TempDir Path folder) {
    bench = new TraceBench(folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void everyKindOfCallHasItsPeersBytesAndLine(String mpi) {
    bench.with("messages.c").shell.run("mpicc." + mpi + " -O1 -g -w messages.c -o app");
    bench.record("", LAUNCHERS.get(mpi) + " -n 3 ./app");
    assertThat(bench.outcome.out()).isEqualTo("from 0 tag 2\n");
    assertSound();
    int[] tags = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 12, 13, 14, 15, 16};
    assertThat(messages(bench.rank(0).sends())).isEqualTo(ofInts(2, tags));
    assertThat(messages(bench.rank(2).receives())).isEqualTo(ofInts(0, tags));
    assertThat(bench.rank(0).sendCompletions().size()).isEqualTo(9 + 2);
    Events sends = bench.rank(0).sends();
    assertThat(rows(sends, row -> "" + sends.key(row)).subList(13, 17)).doesNotHaveDuplicates();

    Events all = bench.rank(2).collectives();
    assertThat(rows(all, row -> all.kind(row) + " " + all.peer(row) + " " + all.bytes(row)))
        .containsSequence(
            "ONE_TO_ALL 2 20",
            "BARRIER -1 0",
            "ALL_TO_ALL -1 24",
            "ALL_TO_ONE 2 12",
            "ONE_TO_ALL 2 24",
            "ALL_TO_ALL -1 84",
            "SCAN -1 8");
    Events moved = bench.rank(2).transfers();
    assertThat(rows(moved, row -> moved.kind(row) + " " + moved.peer(row) + " " + moved.bytes(row)))
        .containsExactly(
            "PUT 0 12", "GET 1 16", "ACCUMULATE 1 20", "FILE_WRITE -1 24", "FILE_READ -1 24");
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void fortransThreeBindingsHaveTheUsersLines(String mpi) {
    bench.with("bindings.f90", "optweave.f90");
    bench.shell.run("mpif90." + mpi + " -O1 -g optweave.f90 bindings.f90 -o app -ldl");
    bench.record("", LAUNCHERS.get(mpi) + " -n 2 ./app");
    assertThat(bench.outcome.out()).isEqualTo("3\n");
    assertSound();
    assertThat(messages(bench.rank(1).receives())).isEqualTo(ofInts(0, 1, 2, 3));
    assertThat(bench.listed("MPI_Allreduce")).isEqualTo(2);
    assertThat(bench.rank(1).metadata())
        .isEqualTo(Map.of("cells", "101", "step", "0.5", "mesh", "coarse"));
    assertThat(bench.name(bench.rank(1).spans().getFirst().region(0))).isEqualTo("exchange");
    assertThat(bench.shell.run(LAUNCHERS.get(mpi) + " -n 2 ./app")).isEqualTo("3\n");
  }

  @Test
  void theTableOfCallsAgreesWithTheStandardsPrototypes() throws IOException {
    String header = bench.shell.run("echo '#include <mpi.h>' | mpicc.mpich -E -P -x c -");
    Map<Character, String> types =
        Map.ofEntries(
            entry('c', "MPI_Comm \\w+"),
            entry('C', "MPI_Comm \\*\\w+"),
            entry('y', "MPI_Win \\w+"),
            entry('Y', "MPI_Win \\*\\w+"),
            entry('h', "MPI_File \\w+"),
            entry('H', "MPI_File \\*\\w+"),
            entry('x', "(const )?void \\*(send)?buf(fer)?"),
            entry('n', "int (send|target_|recv)?count"),
            entry('d', "MPI_Datatype (sendtype|(target_)?datatype)"),
            entry('v', "const int (send|recv)counts\\[]"),
            entry('V', "const int recvcounts\\[]"),
            entry('p', "int (dest|(target_)?rank)"),
            entry('P', "int source"),
            entry('t', "int (send)?tag"),
            entry('o', "int root"),
            entry('r', "MPIO?_Request \\*request"),
            entry('f', "int \\*flag"),
            entry('s', "MPI_Status \\*status"));
    String table = Files.readString(Path.of("../probe/trace/mpi_calls.h"));
    Matcher call = Pattern.compile("(?m)^[A-Z]+\\((\\w+), \\w+, \\w+, \"(.+)\"").matcher(table);
    int calls = 0;
    for (; call.find(); calls++) {
      Matcher prototype =
          Pattern.compile("int MPI_" + call.group(1) + "\\(([^)]*)").matcher(header);
      assertThat(prototype.find()).as(call.group()).isTrue();
      String[] parameters = prototype.group(1).split(",\\s*");
      assertThat(parameters).as(call.group()).hasSize(call.group(2).length());
      for (int i = 0; i < parameters.length; i++) {
        assertThat(parameters[i])
            .as(call.group())
            .matches(types.getOrDefault(call.group(2).charAt(i), ".*"));
      }
    }
    assertThat(calls).isGreaterThan(150);
  }

  @Test
  void optionsLeaveOutRanksOrEvents() {
    buildRing();
    bench.record("--trace-ranks 2,1-2", MPICH + " -n 3 ./app");
    assertThat(bench.trace.lanes()).extracting(it -> it.lane().rank()).containsExactly(1, 2);
    assertThat(bench.trace.warnings()).isEmpty();

    bench.record("--totals-only", MPICH + " -n 2 ./app");
    assertThat(bench.calls()).isEmpty();
    assertThat(bench.unlisted("MPI_Sendrecv")).isEqualTo(40);
    assertThat(bench.rank(0).unlistedMessages()).containsExactly(new UnlistedMessages(1, 20, 160));
  }

  @Test
  void aScriptMayStartBothKindsOfMpiAndOneMayBeLoadedPrivately() {
    buildRing();
    bench.shell.write(
        "host.c",
        """
        #include <dlfcn.h>
        int main(int count, char **words) {
          return ((int (*)(int, char **))dlsym(dlopen("./ring.so", RTLD_NOW), "ring"))(count, words);
        }
        """);
    bench.shell.run(
        "mpicc.openmpi -g -shared -fPIC -Dmain=ring ring.c -o ring.so; gcc host.c -o host -ldl");
    bench.recordScript("", MPICH + " -n 2 ./app && " + LAUNCHERS.get("openmpi") + " -n 2 ./host");
    assertThat(bench.trace.lanes())
        .extracting(it -> it.receives().size())
        .containsExactly(20L, 20L, 20L, 20L);
    assertSound();
  }

  @Test
  void whatIsMissingIsSaid() throws IOException {
    bench.record("", MPICH + " -n 2 true");
    assertThat(bench.outcome.err()).contains("saw no MPI call; the program may not use MPI");

    buildRing();
    bench.record("--mpicc mpicc.openmpi", MPICH + " -n 2 ./app");
    assertThat(bench.outcome.status()).isZero();
    assertThat(bench.outcome.err()).contains("libmpich.so", "--mpicc");
    assertThat(bench.listed("MPI_Sendrecv")).isEqualTo(40);

    bench.record("", MPICH + " -n 2 ./app");
    Files.delete(fileOf(bench.rank(1)));
    bench.read();
    assertThat(bench.rank(1).problems()).containsOnlyKeys(Problem.MISSING_LANE);
    assertThat(bench.trace.warnings()).anyMatch(it -> it.contains("only 1 of 2 ranks"));
    assertThat(bench.rank(0).sends().size()).isEqualTo(20);
  }

  @Test
  void aPreparedRunTracesWithoutTheCacheOrACompiler() {
    buildRing();
    bench.bench.run("record", "--trace", "--prepare", "-o", bench.shell.path("run").toString());
    assertThat(bench.shell.run("cat run/wrap")).doesNotContainPattern("probe-cache\\S*\\.so");
    bench.shell.run(MPICH + " -n 2 env PATH=/nowhere run/wrap ./app");
    assertThat(
            bench.bench.run("record", "--finish", "-o", bench.shell.path("run").toString()).err())
        .contains("traced 44 calls on 2 threads");
    Trace trace =
        Trace.read(new ProbeFolder(bench.shell.path("run/repeat-1/trace")).reader(_ -> 0));
    assertThat(trace.lanes()).extracting(it -> it.receives().size()).containsExactly(20L, 20L);
  }

  @Test
  void messagesCorrectAHostWhoseWallClockIsWrong() throws IOException {
    buildRing();
    bench.record("", MPICH + " -n 2 ./app");
    long truth = bench.rank(1).sends().time(9) - bench.rank(0).sends().time(9);
    long roundTrip = bench.rank(0).receives().time(10) - bench.rank(0).sends().time(9);
    ByteBuffer file =
        ByteBuffer.wrap(Files.readAllBytes(fileOf(bench.rank(1)))).order(LITTLE_ENDIAN);
    int clock = 40;
    int wallStart = 56;
    long hour = 3_600_000_000_000L;
    file.putLong(clock, 1).putLong(wallStart, file.getLong(wallStart) + hour);
    Files.write(fileOf(bench.rank(1)), file.array());
    bench.read();
    assertSound();
    long found = bench.rank(1).sends().time(9) - bench.rank(0).sends().time(9);
    assertThat(Math.abs(found - truth)).isLessThanOrEqualTo(roundTrip);
    assertThat(bench.rank(1).clockOffsetNanos() - bench.rank(0).clockOffsetNanos())
        .isBetween(-hour - roundTrip - 1_000_000_000, -hour + roundTrip + 1_000_000_000);
  }

  @Test
  void aRankInATimeNamespaceIsAligned() {
    String shifted = "unshare --time --monotonic 5000 --fork";
    assumeTrue(bench.shell.run(shifted + " echo works || true").contains("works"));
    buildRing();
    bench.record("", MPICH + " -n 1 ./app : -n 1 " + shifted + " ./app");
    assertSound();
    assertThat(bench.rank(1).receives().size()).isEqualTo(20);
    assertThat(bench.trace.extent().end()).isLessThan(1000_000_000_000L);
  }

  private void buildRing() {
    bench.with("ring.c").shell.run("mpicc.mpich -O1 -g ring.c -o app");
  }

  private Path fileOf(LaneTrace lane) {
    String pattern = bench.traceFolder() + "/*-" + lane.lane().pid() + "-*.events";
    return Path.of(bench.shell.run("echo " + pattern).strip());
  }

  /** All messages match and go forward in time, and each call's line of source has its name. */
  private void assertSound() {
    assertThat(new Analysis(bench.trace).problems()).isEmpty();
    assertThat(bench.trace.warnings()).isEmpty();
    assertThat(bench.calls())
        .isNotEmpty()
        .allSatisfy(
            it -> assertThat(bench.callingLine(it.calls(), it.id())).contains(it.name() + "("));
  }

  private static List<String> messages(Events events) {
    return rows(events, row -> events.peer(row) + " " + events.tag(row) + " " + events.bytes(row));
  }

  private static List<String> ofInts(int peer, int... tags) {
    return IntStream.of(tags).mapToObj(tag -> peer + " " + tag + " " + 4 * tag).toList();
  }
}
