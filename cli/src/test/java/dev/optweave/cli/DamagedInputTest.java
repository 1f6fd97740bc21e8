package dev.optweave.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.core.InputException;
import dev.optweave.query.diff.Acceptances;
import dev.optweave.testkit.Fuzz;
import dev.optweave.testkit.Shell;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a reader lets pass of a damaged file must not upset the analyses and commands behind it. */
class DamagedInputTest {
  private static final String SOURCE =
      """
      float a[512], b[512];
      static inline float twice(float x) { return x * x + 3; }
      __attribute__((noipa)) void scale(int n) {
        for (int j = 0; j < 9; j++)
          for (int i = 0; i < n; i++)
            a[i] += twice(b[i]) / a[j];
      }
      __attribute__((noipa)) void pick(int n) {
        for (int i = 0; i < n; i++)
          switch (i % 7) {
            case 0: a[i]++; break; case 1: b[i]--; break; case 2: scale(i); break;
            case 3: a[i] *= 3; break; case 4: b[1] = 0; break; case 5: a[2] = i;
          }
      }
      int main(void) { pick(500); }
      """;
  private static final String TRACE =
      """
      [{"ph": "M", "pid": 1, "name": "process_name", "args": {"name": "a", "rank": 0}},
      {"ph": "M", "pid": 2, "name": "process_name", "args": {"name": "b", "rank": 1}},
      {"ph": "X", "pid": 1, "tid": 1, "name": "step", "ts": 10, "dur": 90},
      {"ph": "X", "pid": 1, "tid": 1, "name": "MPI_Send", "ts": 40, "dur": 5, "args": {"n": 8}},
      {"ph": "s", "pid": 1, "tid": 1, "name": "m", "id": 1, "ts": 41},
      {"ph": "B", "pid": 2, "tid": 2, "name": "MPI_Recv", "ts": 20},
      {"ph": "f", "pid": 2, "tid": 2, "name": "m", "id": 1, "ts": 49, "bp": "e"},
      {"ph": "E", "pid": 2, "tid": 2, "ts": 50},
      {"ph": "C", "pid": 2, "tid": 2, "name": "heap", "ts": 60, "args": {"value": 7}}]
      """;

  private static Shell shell;

  @BeforeAll
  static void make(@TempDir Path folder) {
    shell = new Shell(folder);
    shell.write("a.c", SOURCE);
    shell.write("trace.json", TRACE);
    shell.write("ranks.csv", "rank,time (s),cells\n0,1.5,7\n1,2.5,9\n2,2,8\n");
    shell.write("graph.info", "4 4\n2 4\n1 3\n2 4\n1 3\n");
    shell.write("graph.info.part.3", "0\n0\n1\n2\n");
    shell.write(
        "mesh.mpas",
        "version = 1\nmesh = graph.info\npartition = graph.info.part.3\nvalues = ranks.csv\n");
    shell.run(
        """
        gcc -O3 -g -fsave-optimization-record -c a.c; gcc a.o -o app; cp app old
        gzip -dc a.c.opt-record.json.gz >records.json
        mkdir arm; cd arm; aarch64-linux-gnu-gcc -O3 -g -c ../a.c; cd ..
        valgrind -q --tool=callgrind --toggle-collect=pick --dump-instr=yes --collect-jumps=yes \
          --callgrind-out-file=calls ./app
        """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          app               | loops ./app; explain ./app a.c:5; asm ./app pick; diff ./old ./app
          arm/a.o           | loops ./arm/a.o; explain ./arm/a.o a.c:5; asm ./arm/a.o pick
          a.c               | explain ./app a.c:5; advise ./calls
          records.json      | remarks ./app --records ./records.json; explain ./app a.c:5 --records ./records.json
          calls             | summary ./calls; hot ./calls --by loop; advise ./calls; export ./calls --format pprof -o ./out
          trace.json        | summary ./trace.json; timeline ./trace.json --by wait; ranks ./trace.json; export ./trace.json --format chrome -o ./out
          ranks.csv         | ranks ./ranks.csv; summary ./mesh.mpas
          graph.info.part.3 | summary ./mesh.mpas; ranks ./mesh.mpas
          graph.info        | summary ./mesh.mpas; partition ./graph.info 2 --effort 1 -o ./parts
          """)
  void commandsAnswerOrRefuse(String file, String lines) {
    Fuzz.rounds(5)
        .fileOf(
            Path.of(""),
            shell.path(file),
            _ -> List.of(lines.split("; ")).forEach(DamagedInputTest::run));
  }

  @ParameterizedTest
  @CsvSource({"app", "arm/a.o"})
  void damagedCodeAndItsDescriptionAreAnalysed(String file) {
    List<Fuzz.Part> parts =
        shell
            .run(
                "objdump -h "
                    + file
                    + " | awk '$2 ~ /text|rodata|eh_frame$|debug_[ilr]/ { print $6, $3 }'")
            .lines()
            .map(line -> line.split(" ", -1))
            .map(it -> new Fuzz.Part(Integer.parseInt(it[0], 16), Integer.parseInt(it[1], 16)))
            .toList();
    Fuzz.rounds(8)
        .within(parts)
        .fileOf(
            Path.of(""),
            shell.path(file),
            _ ->
                List.of("loops ./%s", "explain ./%s a.c:5", "explain ./%s a.c:9", "asm ./%s pick")
                    .forEach(it -> run(it.formatted(file))));
  }

  @Test
  void damagedAcceptedChangesAreRefusedOrUsed() {
    shell.run(
        "cp "
            + Path.of("src/test/resources/accepted/version-1.json").toAbsolutePath()
            + " accepted.json");
    assertThat(Fuzz.rounds(100).file(shell.path("accepted.json"), Acceptances::read)).isPositive();
  }

  @Test
  void damagedCommandLinesAreRefusedOrRun() {
    for (String line :
        List.of(
            "timeline ./trace.json --by lane --lanes 0-1,p2 --window 10us:1ms --top 5",
            "asm ./app a.c:6 --syntax intel")) {
      int options = line.indexOf(' ', line.indexOf("./")) + 1;
      assertThat(
              Fuzz.rounds(40)
                  .text(line.substring(options), it -> run(line.substring(0, options) + it)))
          .isPositive();
    }
  }

  /** The files are holes, so that a reader which went on would meet gigabytes. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ranks.csv  | ranks ./big/ranks.csv                                                 | 256 M
          graph.info | summary ./big/graph.info                                              | 1 GiB
          mesh.mpas  | summary ./big/mesh.mpas                                               | too large
          trace.json | diff ./old ./app --fail-on size-increased --accepted ./big/trace.json | 32 MiB
          trace.json | notes ./app --notes ./big/trace.json                                  | 32 MiB
          """)
  void aFilePastItsLimitIsRefusedUnread(String file, String line, String why) {
    shell.run(
        "mkdir -p big; cd big; cp ../%s .; yes '' | head -9000 >>%<s; truncate -s 3G %<s"
            .formatted(file));
    assertThatThrownBy(() -> run(line))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(why);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"traceEvents": [{"args": | [        | summary ./deep
          <profile_xml>             | <thread> | summary ./deep
          {"version": 1, "notes":   | [        | notes ./app --notes ./deep
          {"version": 1, "more":    | {"a":    | diff ./old ./app --fail-on size-increased --accepted ./deep
          """)
  void endlessNestingIsRefused(String start, String level, String line) {
    shell.write("deep", start + level.repeat(200_000));
    assertThatThrownBy(() -> run(line))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("deep");
  }

  /** A word that starts with ./ names a file in the test's folder. */
  private static void run(String line) {
    OutputStream nowhere = OutputStream.nullOutputStream();
    Main.dispatch(
        Arrays.stream(line.split("\\s"))
            .map(word -> word.startsWith("./") ? shell.folder() + word.substring(1) : word)
            .toArray(String[]::new),
        new Terminal(InputStream.nullInputStream(), nowhere, nowhere, Map.of()));
  }
}
