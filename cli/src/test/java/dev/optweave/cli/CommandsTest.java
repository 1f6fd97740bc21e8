package dev.optweave.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.optweave.testkit.Shell;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The code is written in assembly, so that the golden files hold with any compiler. */
class CommandsTest {
  private static final String SOURCE =
      """
      void scale(float *a, long rows) {
        for (; rows; rows--)
          for (long i = 0; i < 64; i++)
            a[i] *= 2; /* \033[2J */
      }
      int one(void) { return 1; }
      """;
  private static final String ASSEMBLY =
      """
      .file 1 "scale.c"
      .globl scale, one
      .type scale, @function
      .type one, @function
      scale: .loc 1 3
      1: xor %eax, %eax
      2: .loc 1 4
         movups (%rdi,%rax,4), %xmm0
         addps %xmm0, %xmm0
         movups %xmm0, (%rdi,%rax,4)
         .loc 1 3
         add $4, %rax
         cmp $64, %rax
         jne 2b
         .loc 1 2
         dec %rsi
         jne 1b
         .loc 1 5
         ret
      .size scale, .-scale
      one: .loc 1 6
         mov $1, %eax
         ret
      .size one, .-one
      """;

  private record Outcome(int status, String out, String err) {
    JsonNode json() throws IOException {
      assertThat(status).as(err).isZero();
      return new ObjectMapper().readTree(out);
    }
  }

  private static Shell shell;

  @BeforeAll
  static void assemble(@TempDir Path folder) {
    shell = new Shell(folder);
    shell.write("scale.c", SOURCE);
    shell.write("scale.s", ASSEMBLY);
    shell.run(
        """
        as --gdwarf-4 scale.s -o scale.o
        ld -shared -Ttext=0x1000 scale.o -o app
        strip --strip-debug app -o bare
        head -c 40 app >cut
        """);
  }

  /** A word that starts with ./ names a file in the test's folder. */
  private static Outcome run(String line, String input) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(
            new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, Map.of("COLUMNS", "100"));
    String folder = shell.folder() + "/";
    String[] words =
        Arrays.stream(line.split(" "))
            .map(word -> word.startsWith("./") ? folder + word.substring(2) : word)
            .toArray(String[]::new);
    int status = Main.run(terminal, words);
    return new Outcome(
        status,
        out.toString(UTF_8).replace(folder, "./"),
        err.toString(UTF_8).replace(folder, "./"));
  }

  private static Outcome run(String line) {
    return run(line, "");
  }

  @Test
  void remarksAreFilteredAsGccPrintsThem() throws IOException {
    shell.write(
        "r.c",
        """
      int f(int);
      void r(int *a, int n) {
        for (int i = 0; i < n; i++)
          a[i] = f(i);
        for (int i = 0; i < n; i++) a[i] *= 3;
      }
      """);
    String printed =
        shell.run("gcc -O3 -g -fopt-info-vec-optimized -fsave-optimization-record -c r.c 2>&1");
    JsonNode done = run("remarks ./r.o --topic vectorization --outcome done --json").json();
    assertThat(done.get("remarks"))
        .hasSize((int) printed.lines().count())
        .allMatch(row -> printed.contains(row.get("text").asText()));
    assertThat(run("remarks ./r.o r.c:3 --json").json().findValuesAsText("topic"))
        .containsOnly("vectorization", "inlining");
    assertThat(run("remarks ./r.o --cause call --search clobbers --function r").out())
        .containsPattern("r.c:3 +r +vectorization +refused: call +statement clobbers");
    assertThat(run("remarks ./r.o --topic vectorisation").err())
        .contains("did you mean vectorization?");
    assertThat(run("remarks ./r.o --records ./nowhere").status()).isEqualTo(2);
    assertThat(run("remarks ./app").out()).contains("optweave build");
  }

  /** With -Doptweave.update=true this rewrites the file; read the difference before keeping it. */
  @Test
  void outputIsAsInTheGoldenFile() throws IOException {
    StringBuilder transcript = new StringBuilder();
    for (String command :
        new String[] {
          "summary ./app",
          "functions ./app",
          "loops ./app",
          "where ./app 0x1006",
          "asm ./app scale:1.1"
        }) {
      for (String format : new String[] {"", " --csv", " --json"}) {
        Outcome outcome = run(command + format);
        assertThat(outcome.err()).isEmpty();
        transcript.append("$ optweave %s%s\n%s\n".formatted(command, format, outcome.out()));
      }
    }
    String text = transcript.toString().replaceAll("GNU AS [0-9.]+", "GNU AS");
    Path golden = Path.of("src/test/resources/commands.txt");
    if (Boolean.getBoolean("optweave.update")) {
      Files.writeString(golden, text);
    }
    assertThat(golden).hasContent(text);
  }

  @Test
  void functionsAreWhereNmSaysTheyAre() throws IOException {
    StringBuilder ours = new StringBuilder();
    for (JsonNode row : run("functions ./app --json --sort symbol").json().get("functions")) {
      String address = row.get("address").asText().substring(2);
      ours.append(
          "%s T %s %x\n".formatted(row.get("symbol").asText(), address, row.get("bytes").asInt()));
    }
    assertThat(ours).hasToString(shell.run("nm -gP app"));
  }

  @Test
  void topCutsTheRowsButNotTheTotal() throws IOException {
    JsonNode answer = run("loops ./app --json --top=1 --sort vectorized").json();
    assertThat(answer.get("loops").findValuesAsText("label")).containsExactly("1.1");
    assertThat(answer.get("total").asInt()).isEqualTo(2);
    assertThat(run("--jobs 1 loops --top 1 ./app").out())
        .endsWith("1 of 2 loops; --top 0 lists all.\n");
  }

  @Test
  void addressesAreReadAsEditorsSaveThem() throws IOException {
    JsonNode answer = run("where ./app --json", "\uFEFF0x1002\r\n\r\n1000\r\n").json();
    assertThat(answer.findValuesAsText("line")).containsExactly("4", "3");
  }

  @Test
  void withoutDebugInformationTheFlagIsNamed() throws IOException {
    Outcome outcome = run("loops ./bare --json");
    assertThat(outcome.err()).contains("warning: ./bare", "-g");
    assertThat(outcome.json().get("warnings")).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          loops ./scale.c               | ./scale.c
          loops ./cut                   | ./cut
          open ./absent                 | ./absent
          loops                         | BINARY
          lops ./app                    | did you mean loops?
          loops ./app --json --csv      | exclude each other
          loops ./app --jsn             | did you mean --json?
          summary ./app --top 1         | no option '--top'
          summary ./app more            | one argument too many
          loops ./app --sort --json     | --sort needs
          loops ./app --json=no         | takes no value
          loops -- --json               | --json:
          open ./app --port 65536       | --port
          asm ./app one --syntax x      | att or intel
          loops ./app --top -1          | --top
          loops ./app --sort hue        | depth
          loops ./app --source-map old  | OLD=NEW
          where ./app xyz               | xyz
          asm ./app absent              | absent
          """)
  void badInputGetsStatus2AndOneLine(String line, String named) {
    Outcome outcome = run(line);
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).contains(named).hasLineCount(1).doesNotContain("Exception");
  }

  @Test
  void debugAddsTheStackTrace() {
    assertThat(run("loops ./cut --debug").err()).contains("\tat dev.optweave");
  }

  @Test
  void everyCommandHasHelpWithExamples() {
    for (String command :
        "demo open summary functions loops where asm notes build doctor".split(" ", -1)) {
      assertThat(run("--help").out()).contains("\n  " + command + " ");
      String help = run(command + " --help").out();
      assertThat(help).contains("Examples:\n  optweave " + command);
      assertThat(help.lines()).allMatch(line -> line.length() <= 80);
    }
  }

  @Test
  void explainEstimatesCyclesForTheChosenCpu() throws IOException {
    JsonNode estimate =
        run("explain ./app scale.c:3 --cpu skylake --json").json().findValue("estimate");
    assertThat(estimate.get("cpu").asText()).isEqualTo("skylake");
    assertThat(estimate.get("flopsPerTrip").asInt()).isEqualTo(4);
    assertThat(4 * estimate.get("cyclesPerIteration").asDouble())
        .isCloseTo(estimate.get("cyclesPerTrip").asDouble(), within(0.01));
    assertThat(run("explain ./app --cpu skylake").out())
        .contains("on skylake", "assume cache hits");

    Outcome unknown = run("explain ./app --cpu skylike");
    assertThat(unknown.status()).isEqualTo(2);
    assertThat(unknown.err()).contains("near it are: skylake");
  }

  @Test
  void theDoctorSaysHowToGetWhatIsMissing() {
    Outcome withoutPath = run("doctor");
    assertThat(withoutPath.status()).isZero();
    assertThat(withoutPath.out())
        .containsPattern("Fortran compiler +missing")
        .contains("sudo apt-get install gfortran");
  }
}
