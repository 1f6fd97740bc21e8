package dev.optweave.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.optweave.cli.RecordBench.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RanksCommandTest {
  private static final String PROGRAM =
      """
      #include <mpi.h>
      #include <time.h>
      #include "optweave.h"
      int main(int argc, char **argv) {
        int rank;
        MPI_Init(&argc, &argv);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        optweave_metadata_number("cells", 100 + rank);
        for (int i = 0; i <= rank; i++) MPI_Barrier(MPI_COMM_SELF);
        for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 10;) {}
        MPI_Finalize();
      }
      """;

  private TraceBench traced;

  @BeforeEach
  void start(@TempDir Path folder) {
    traced = new TraceBench(folder);
  }

  @Test
  void aRunHasItsCallsMetadataAndSamplesByRank() throws IOException {
    traced.with("optweave.h").shell.write("app.c", PROGRAM);
    traced.shell.run("mpicc.mpich -g app.c -o app -ldl");
    traced.record("--sampler timer", TraceBench.LAUNCHERS.get("mpich") + " -n 2 ./app");
    assertThat(column("calls", "run1", "--timer", "MPI_Barrier")).containsExactly(1.0, 2.0);
    assertThat(column("value", "run1", "--timer", "cells")).containsExactly(100.0, 101.0);
    assertThat(column("value", "run1", "--by", "rank")).hasSize(2).allMatch(it -> it >= 90_000);
    assertThat(column("value", "run1", "--by", "rank", "--window", "9000:9001")).containsOnly(0.0);
    assertThat(column("inclusive", "run1", "--timer", "main")).hasSize(2).allMatch(it -> it > 0);
    assertThat(json("run1", "--timer", "main").at("/place/line").asInt()).isEqualTo(4);
  }

  @Test
  void threadsAreSummedUnlessAskedForAndAMissingRankIsNamed() throws IOException {
    traced.shell.run("mkdir tau");
    for (String id : List.of("0.0.0", "0.0.1", "2.0.0")) {
      traced.shell.write(
          "tau/profile." + id,
          "1 templated_functions\n# Name\n\"solve()  \" 2 0 10 15 0 GROUP=\"U\"\n0 aggregates\n");
    }
    assertThat(column("inclusive", "tau", "--timer", "solve")).containsExactly(30.0, 15.0);
    assertThat(column("rank", "tau", "--timer", "solve()", "--threads"))
        .containsExactly(0.0, 0.0, 2.0);
    assertThat(column("rank", "tau", "--timer", "s*", "--lanes", "1-2")).containsExactly(2.0);
    assertThat(ranks("tau").out()).contains("33.3%", "Missing ranks, which are not counted: 1");
    assertThat(ranks("tau", "--timer", "solv").err()).contains("did you mean 'solve()'?");
    assertThat(ranks("tau", "--metric", "x").err()).contains("no metric 'x'; it has TIME");
  }

  private Outcome ranks(String input, String... options) {
    Stream<String> start = Stream.of("ranks", traced.shell.path(input).toString());
    return traced.bench.run(Stream.concat(start, Stream.of(options)).toArray(String[]::new));
  }

  private JsonNode json(String input, String... options) throws IOException {
    Outcome outcome =
        ranks(input, Stream.concat(Stream.of(options), Stream.of("--json")).toArray(String[]::new));
    assertThat(outcome.status()).as(outcome.err()).isZero();
    return new ObjectMapper().readTree(outcome.out());
  }

  private List<Double> column(String field, String input, String... options) throws IOException {
    return json(input, options).get("rows").findValues(field).stream()
        .map(JsonNode::asDouble)
        .toList();
  }
}
