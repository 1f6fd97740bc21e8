package dev.optweave.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.optweave.cli.RecordBench.Outcome;
import dev.optweave.query.tables.FactTable;
import dev.optweave.query.tables.Schema;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TablesTest {
  private static final String SOURCE =
      """
      #define APART __attribute__((noipa))
      float a[4099];
      static inline float twice(float x) { return x * x + 3; }
      APART void scale(int n) {
        for (int i = 0; i < n; i++) a[i] = twice(a[i]);
      }
      APART void carry(int n) {
        for (int i = 1; i < n; i++) a[i] = a[i] * a[i - 1] + 1;
      }
      APART void drive(void) { scale(4099); carry(4099); __asm__ volatile(""); }
      int main(void) { drive(); }
      """;

  private static final String PING =
      """
      #include <mpi.h>
      #include <unistd.h>
      int main(int argc, char **argv) {
        int rank, words[3] = {0};
        MPI_Init(&argc, &argv);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        if (rank == 0) MPI_Sendrecv_replace(words, 3, MPI_INT, 1, 7, 1, 8, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        else {
          MPI_Recv(words, 3, MPI_INT, 0, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
          usleep(50000);
          MPI_Send(words, 2, MPI_INT, 0, 8, MPI_COMM_WORLD);
        }
        return MPI_Finalize();
      }
      """;

  private static RecordBench bench;
  private static Shell shell;

  @BeforeAll
  static void simulate(@TempDir Path folder) {
    bench = new RecordBench(folder, folder.resolve("cache"));
    shell = bench.shell;
    shell.write("a.c", SOURCE);
    shell.run(
        """
        gcc -O3 -g -fsave-optimization-record a.c -o app -Wl,-z,now
        valgrind -q --tool=callgrind --cache-sim=yes --toggle-collect=drive --dump-instr=yes \
          --callgrind-out-file=calls ./app
        """);
  }

  private static Outcome sql(String input, String... words) {
    return bench.run(
        Stream.concat(Stream.of("sql", shell.path(input).toString()), Stream.of(words))
            .toArray(String[]::new));
  }

  /** The rows as CSV, without the header. */
  private static List<String> rows(String input, String query) {
    Outcome outcome = sql(input, query, "--csv");
    assertThat(outcome.status()).as(outcome.err()).isZero();
    return outcome.out().lines().skip(1).toList();
  }

  /** The example in the docs that holds some words. */
  private static String example(String words) {
    try {
      return Pattern.compile("```sql\n(.*?)```", Pattern.DOTALL)
          .matcher(Files.readString(Path.of("../docs/share.md")))
          .results()
          .map(it -> it.group(1))
          .filter(it -> it.contains(words))
          .findFirst()
          .orElseThrow();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void theDocumentedSchemaIsThatOfTheCode() throws IOException {
    Path page = Path.of("../docs/tables.md");
    StringBuilder wanted = new StringBuilder(Files.readString(page).split("(?m)^## ", 2)[0]);
    for (FactTable<?> table : Schema.TABLES) {
      wanted.append(
          "## %s\n\n%s.\n\n| column | type | meaning |\n|---|---|---|\n"
              .formatted(table.name(), table.meaning()));
      table
          .columns()
          .forEach(
              it ->
                  wanted.append(
                      "| `%s` | %s | %s |\n".formatted(it.name(), it.type(), it.meaning())));
      wanted.append('\n');
    }
    String text = wanted.toString().stripTrailing() + "\n";
    if (Boolean.getBoolean("optweave.update")) {
      Files.writeString(page, text);
    }
    assertThat(page).as("stale: run this test with -Doptweave.update=true").hasContent(text);
  }

  @Test
  void theHotScalarLoopIsFoundAndAVectorLoopsRemainderIsNot() {
    assertThat(rows("calls", example("'scalar'")))
        .singleElement()
        .asString()
        .matches("carry,a\\.c,8,\\d\\d\\.\\d,dependence");
    assertThat(rows("calls", example("inlined_calls"))).anyMatch(it -> it.startsWith("twice,"));
    assertThat(rows("calls", example("mnemonic"))).anyMatch(it -> it.startsWith("mulps,"));
  }

  @Test
  void instructionsAreThoseOfObjdump() {
    List<String> dumped =
        shell
            .run(
                "objdump --disassemble=carry --no-show-raw-insn app | awk '/^ +[0-9a-f]+:/ { sub(\":\", \"\", $1); print \"0x\" $1 }'")
            .lines()
            .toList();
    assertThat(
            rows(
                "app",
                "SELECT i.address FROM instructions i JOIN functions USING (function_id) WHERE name = 'carry'"))
        .isNotEmpty()
        .isEqualTo(dumped);
  }

  @Test
  void anExportAddsUpToValgrindsTotalAndItsIdsJoin() {
    Outcome export =
        bench.run(
            "export",
            shell.path("calls").toString(),
            "--format",
            "parquet",
            "-o",
            shell.path("it's [out]").toString());
    assertThat(export.out()).as(export.err()).contains("loops.parquet").doesNotContain("waits");
    assertThat(shell.path("it's [out]").toFile().list())
        .containsExactlyInAnyOrderElementsOf(
            Schema.TABLES.stream().map(it -> it.name() + ".parquet").toList());
    String total = shell.run("awk '/^(summary|totals):/ { print $2; exit }' calls").strip();
    assertThat(
            rows(
                "it's [out]",
                """
                SELECT sum(weight) FROM samples JOIN stacks USING (stack_id, frame_id)
                  JOIN frames USING (frame_id) JOIN functions USING (function_id) WHERE event = 'Ir'
                UNION ALL SELECT sum(self_weight) FROM function_costs JOIN source_copies USING (function_id)
                  JOIN source_functions USING (source_function_id) WHERE main_event
                UNION ALL SELECT sum(self_weight) FROM line_costs WHERE main_event
                UNION ALL SELECT sum(self_weight) FROM instruction_costs WHERE main_event
                """))
        .containsExactly(total, total, total, total);
    assertThat(
            rows("it's [out]", "SELECT callee FROM source_calls WHERE caller = 'drive' ORDER BY 1"))
        .containsExactly("carry", "scale");
    assertThat(
            rows(
                "it's [out]",
                "SELECT DISTINCT loop_line FROM remarks WHERE topic = 'vectorization' AND outcome = 'done'"))
        .containsExactly("5");
  }

  @Test
  void aTracesMessagesAndWaitsJoinItsCalls(@TempDir Path folder) {
    TraceBench traced = new TraceBench(folder);
    traced.shell.write("ping.c", PING);
    traced.shell.run("mpicc.openmpi -O2 -g ping.c -o ping");
    traced.record("", TraceBench.LAUNCHERS.get("openmpi") + " -n 2 ./ping");
    String run = folder.resolve("run1").toString();
    assertThat(
            rows(
                run,
                """
                SELECT m.rank, to_rank, tag, bytes, m.line, s.name, r.name FROM messages m
                JOIN trace_calls s USING (lane, call_id)
                JOIN trace_calls r ON (r.lane, r.call_id) = (to_lane, receive_call_id) ORDER BY tag
                """))
        .containsExactly(
            "0,1,7,12,7,MPI_Sendrecv_replace,MPI_Recv", "1,0,8,8,11,MPI_Send,MPI_Sendrecv_replace");
    assertThat(rows(run, example("waits")))
        .anyMatch(it -> it.startsWith("0,1,late-sender,MPI_Sendrecv_replace,"));
  }

  @Test
  void aMeshsBlocksJoinTheValuesOfTheirRanks() {
    shell.write("path.graph", "4 3\n2\n1 3\n2 4\n3\n");
    shell.write("halves", "0\n0\n0\n1\n");
    shell.write("ranks.csv", "rank,computation\n0,30\n1,10\n");
    shell.write("path.mpas", "mesh = path.graph\n[one]\npartition = halves\nvalues = ranks.csv\n");
    assertThat(rows("path.mpas", example("mesh_blocks")))
        .containsExactly("one,0,3,1,30.0", "one,1,1,3,10.0");
    assertThat(rows("path.mpas", "SELECT block, neighbours FROM mesh_cells"))
        .containsExactly("0,1", "0,2", "0,2", "1,1");
  }

  @Test
  void jsonKeepsTypesAndTablesKeepTextHarmless() throws IOException {
    String query =
        "SELECT 1 AS a, [2.5] AS a, {'k': NULL} AS s, '=1' || chr(27) AS t FROM range(3)";
    JsonNode json = new ObjectMapper().readTree(sql("app", query, "--json", "--top", "2").out());
    assertThat(json.get("total").asInt()).isEqualTo(3);
    assertThat(json.get("rows")).hasSize(2);
    assertThat(json.at("/rows/1"))
        .hasToString("{\"a\":1,\"a_1\":[2.5],\"s\":{\"k\":null},\"t\":\"=1\\u001B\"}");
    assertThat(sql("app", query).out()).contains("=1\\x1b");
    assertThat(sql("app", query, "--csv").out()).contains(",'=1\\x1b");
  }

  @Test
  void onlyTheTablesThatAQueryNamesAreMade() {
    assertThat(
            rows(
                "app",
                "SELECT max(loops) > 0, (SELECT list(table_name) FROM duckdb_tables() WHERE estimated_size > 0) FROM \"Functions\""))
        .containsExactly("true,\"[\"\"functions\"\"]\"");
    assertThat(sql("app", "FROM waits").err()).contains("has no rows for the table waits");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "FROM lops | Did you mean \"loops\"",
        "SELECT nam FROM functions | (line 1, at: nam FROM functions)",
        "SELEC 1 | syntax error",
        "; | the query is empty",
        "SELECT name::INT FROM functions | Conversion Error"
      })
  void aBadQueryGetsOneLine(String query, String words) {
    Outcome outcome = sql("app", query);
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).hasLineCount(1).contains(words).doesNotContain("Exception");
  }
}
