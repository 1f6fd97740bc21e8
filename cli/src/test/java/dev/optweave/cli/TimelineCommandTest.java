package dev.optweave.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.optweave.cli.RecordBench.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TimelineCommandTest {
  /** Rank 1 can't send before rank 0 has asked, and then takes its time. */
  private static final String SLOW_REPLY =
      """
      #include <mpi.h>
      #include <unistd.h>
      int main(int argc, char **argv) {
        int rank, word = 0;
        MPI_Init(&argc, &argv);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        for (int round = 0; round < 4; round++)
          if (rank == 0) {
            MPI_Sendrecv_replace(&word, 1, MPI_INT, 1, 0, 1, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
          } else {
            MPI_Recv(&word, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            usleep(50000);
            MPI_Send(&word, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
          }
        return MPI_Finalize();
      }
      """;

  private TraceBench bench;

  @BeforeEach
  void start(@TempDir Path folder) {
    bench = new TraceBench(folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"g++ -O0", "g++ -O2", "clang++-19 -O0", "clang++-19 -O2"})
  void objectsHaveTheirClassesCallsAndLives(String compiler) throws IOException {
    bench.with("objects.cpp").instrument(compiler + " objects.cpp -o app");
    bench.record("", "./app");

    List<JsonNode> objects = rows("run1", "--by", "object", "--sort", "startSeconds:asc");
    assertThat(objects)
        .map(it -> text(it, "class", "calls", "constructed", "destroyed"))
        .containsExactly(
            "Account<int> 5 true true", "Account<int> 7 true true", "Plain 3 false false");
    assertThat(objects.stream().map(it -> it.get("address")).distinct()).hasSize(1);
    assertThat(rows("run1", "--function", "statement"))
        .map(it -> text(it, "name", "calls", "line"))
        .containsExactly("Account<int>::statement() const 3 20");
  }

  @Test
  void aSlowReplyShowsInEveryTopicAndSurvivesTheExport() throws IOException {
    bench.shell.write("slow.c", SLOW_REPLY);
    bench.shell.run("mpicc.openmpi -O2 -g slow.c -o slow");
    bench.record("", TraceBench.LAUNCHERS.get("openmpi") + " -n 2 ./slow");

    JsonNode wait =
        rows("run1", "--by", "wait", "--lanes", "0", "--function", "Sendrecv").getFirst();
    assertThat(text(wait, "kind", "rank", "line", "function", "causeRank", "causeLine"))
        .isEqualTo("late-sender 0 9 main 1 13");
    assertThat(wait.get("seconds").asDouble()).isGreaterThanOrEqualTo(0.2);
    assertThat(rows("run1", "--by", "message"))
        .map(it -> text(it, "from", "to", "count", "bytes", "roundTrips"))
        .containsExactly("0 1 4 16 4", "1 0 4 16 0");
    assertThat(
            rows("run1", "--by", "critical-path", "--function", "before MPI_Send", "--lanes", "1"))
        .anyMatch(it -> it.get("line").asInt() == 13 && it.get("seconds").asDouble() >= 0.2);
    assertThat(rows("run1", "--by", "process").get(1).get("causedWaitSeconds").asDouble())
        .isGreaterThanOrEqualTo(0.2);
    for (String by :
        List.of(
            "function",
            "lane",
            "host",
            "message",
            "object",
            "wait",
            "critical-path",
            "placement",
            "counter")) {
      assertThat(run("timeline", "run1", "--by", by).out())
          .as(by)
          .isNotEmpty()
          .doesNotContain("null");
    }

    run("export", "run1", "--format", "chrome", "-o", bench.shell.path("out.json").toString());
    List<JsonNode> events =
        new ObjectMapper().readTree(bench.shell.path("out.json").toFile()).findValues("ph");
    assertThat(events).filteredOn(it -> it.asText().equals("s")).hasSize(8);
    assertThat(
            rows("out.json").stream()
                .map(it -> text(it, "name", "kind", "calls", "exclusiveSeconds")))
        .containsExactlyElementsOf(
            rows("run1").stream()
                .map(it -> text(it, "name", "kind", "calls", "exclusiveSeconds"))
                .toList());
  }

  @Test
  void aWindowNarrowsTheCountsAndFaultsAreWarnings() throws IOException {
    bench.shell.write(
        "t.json",
        """
        [{"ph": "B", "name": "=main", "ts": 0}, {"ph": "X", "name": "f", "ts": 1000, "dur": 2000},
         {"ph": "X", "name": "f", "ts": 5000, "dur": 1000}]
        """);

    assertThat(rows("t.json", "--window", "2ms:4ms"))
        .map(it -> text(it, "name", "calls", "inclusiveSeconds", "exclusiveSeconds"))
        .containsExactly("=main 1 0.002 0.001", "f 1 0.001 0.001");
    assertThat(run("summary", "t.json").err()).contains("calls that never ended: 1");
    assertThat(run("timeline", "t.json", "--csv").out())
        .startsWith("name,kind,")
        .contains("\n'=main,");
    Outcome refused =
        bench.bench.run("timeline", bench.shell.path("t.json").toString(), "--lanes", "7");
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("no lane '7'");
  }

  private Outcome run(String command, String input, String... options) {
    List<String> words = new ArrayList<>(List.of(command, bench.shell.path(input).toString()));
    words.addAll(List.of(options));
    Outcome outcome = bench.bench.run(words.toArray(String[]::new));
    assertThat(outcome.status()).as(outcome.err()).isZero();
    return outcome;
  }

  private List<JsonNode> rows(String input, String... options) throws IOException {
    String[] all = Stream.concat(Stream.of(options), Stream.of("--json")).toArray(String[]::new);
    return new ObjectMapper()
        .readTree(run("timeline", input, all).out())
        .get("rows")
        .valueStream()
        .toList();
  }

  private static String text(JsonNode row, String... fields) {
    return Stream.of(fields).map(it -> row.get(it).asText()).collect(Collectors.joining(" "));
  }
}
