package dev.optweave.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.optweave.cli.RecordBench.Outcome;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiffCommandTest {
  private static final String SOURCE =
      """
      void scale(float *restrict a, int *restrict b, int n) {
        for (int i = 0; i < n; i++)
          a[i] *= 3;
        for (int i = 0; i < n; i++)
          b[i] += 7;
      }
      """;
  private static final String ODD_NAME = "a|b `c` <i>[x](y) {0} @me#1.c";

  private static RecordBench bench;
  private static Shell shell;

  @BeforeAll
  static void compile(@TempDir Path folder) throws IOException {
    bench = new RecordBench(folder, folder.resolve("cache"));
    shell = bench.shell;
    shell.write("k.c", SOURCE);
    shell.write("moved/k.c", "// Moved.\n\n" + SOURCE.replace("3;\n", "3;\n\n  // And more.\n"));
    shell.write("more/k.c", SOURCE + SOURCE.replace("scale", "other").replace("7", "9"));
    shell.write("else.c", "int unrelated(int x) { return x * x; }\n");
    shell.write("odd/" + ODD_NAME, SOURCE);
    shell.write(
        "fixture.json",
        new String(
            DiffCommandTest.class.getResourceAsStream("/accepted/version-1.json").readAllBytes(),
            StandardCharsets.UTF_8));
    shell.run(
        """
        c() { out=$1; shift; gcc -shared -fPIC -o "$out" "$@"; }
        c fast -g -O3 k.c; c slow -g -O1 k.c; c slow-moved -g -O1 moved/k.c; c bare -O1 k.c
        c fast-more -g -O3 more/k.c; c slow-more -g -O1 more/k.c; c else -g -O2 else.c; c slow-odd -g -O1 odd/*.c
        gcc -c -O1 k.c; c partly -g k.o else.c; c whole -g -O3 k.c else.c
        """);
  }

  /** A word that starts with ./ names a file in the test's folder. */
  private static Outcome diff(String line) {
    return bench.run(
        Arrays.stream(("diff " + line).split(" "))
            .map(it -> it.replaceFirst("^\\./", shell.folder() + "/"))
            .toArray(String[]::new));
  }

  private static JsonNode json(String text) throws IOException {
    return new ObjectMapper().readTree(text);
  }

  @Test
  void aGateFailsOnlyOnWhatItIsAskedFor() throws IOException {
    assertThat(diff("./fast ./slow").status()).isZero();
    assertThat(diff("./fast ./fast --fail-on decisions").out())
        .contains("No changes.", "The gate passes.");
    assertThat(diff("./slow ./fast --fail-on vectorization-lost").status()).isZero();
    assertThat(diff("./slow ./fast --fail-on size-increased").status()).isEqualTo(1);
    assertThat(diff("./slow ./fast --fail-on size-increased --threshold size=5000%").status())
        .isZero();
    Outcome failed = diff("./fast ./slow-moved --fail-on vectorization-lost --json");
    assertThat(failed.status()).isEqualTo(1);
    JsonNode loops = json(failed.out()).path("loops");
    assertThat(loops.valueStream().map(it -> it.at("/old/line") + ">" + it.at("/new/line")))
        .containsExactlyInAnyOrder("2>4", "4>8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "./fast ./bare --fail-on vectorization-gained | has no debug information",
        "./bare ./bare --fail-on decisions | has no debug information",
        "./whole ./partly --fail-on spills-added | the loops of scale changed",
        "./fast ./else --fail-on decisions | little matches",
        "./fast ./slow --fail-on decisions --function typo | no function",
        "./fast ./slow --fail-on time | needs two runs",
        "./fast ./slow --fail-on vectorisation-lost | did you mean vectorization-lost",
        "./fast ./slow --threshold 5 | such as time=3",
        "./fast ./slow --fail-on time --accepted ./none | no such file"
      })
  void aGateThatCannotJudgeExitsWith2(String line, String complaint) {
    Outcome outcome = diff(line);
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err().lines().filter(it -> !it.contains("warning:")))
        .singleElement()
        .asString()
        .contains(complaint);
  }

  @Test
  void acceptedChangesSurviveMovedLinesAndCoverNoOthers() {
    String gate = " --fail-on vectorization-lost --accepted ./written.json";
    assertThat(diff("./fast ./slow --accept" + gate).status()).isZero();
    assertThat(diff("./fast ./slow-moved" + gate).out())
        .contains("The gate passes; 2 changes accepted.");
    shell.run("sed -i 's/\"reason\": \"\"/\"reason\": \"Mine.\"/' written.json");
    assertThat(diff("./fast-more ./slow-more" + gate).out())
        .contains("fails on 2 changes; 2 changes accepted");
    assertThat(diff("./fast-more ./slow-more --accept" + gate).status()).isZero();
    assertThat(shell.run("grep -c Mine. written.json; grep -c '\"change\"' written.json"))
        .isEqualTo("2\n4\n");
  }

  @Test
  void theFirstVersionOfTheFileIsRead() {
    shell.run("printf '\\357\\273\\277' >windows.json; sed 's/$/\\r/' fixture.json >>windows.json");
    for (String file : List.of("./fixture.json", "./windows.json")) {
      assertThat(diff("./fast ./slow-moved --fail-on decisions --accepted " + file).out())
          .contains("The gate passes; 2 changes accepted; 1 accepted change no longer found.");
    }
    // The function shrank by much more than was accepted.
    assertThat(
            diff("./fast ./slow --fail-on size-decreased --function scale --accepted ./fixture.json")
                .status())
        .isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "s/\"offset\": 3/\"ofset\": 3/ | :18: \"ofset\" is none of the fields",
        "s/inlining-lost/inlining-lots/ | :22: there is no change",
        "s/\"version\": 1/\"version\": 2/ | update Optweave",
        "9s/,$// | :10: not JSON"
      })
  void aDamagedFileIsRefusedWithItsLine(String edit, String complaint) {
    shell.run("sed '%s' fixture.json >damaged.json".formatted(edit));
    Outcome outcome = diff("./fast ./slow --fail-on decisions --accepted ./damaged.json");
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains("damaged.json", complaint);
  }

  @Test
  void aUsersTextStaysTextInMarkdownAndSarif() throws IOException {
    Outcome outcome =
        diff("./fast ./slow-odd --fail-on decisions --markdown - --sarif ./log.sarif");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out())
        .contains(
            "`` a\\|b `c` <i>[x](y) {0} @me#1.c:2 (was k.c:2) ``", "vectorization-lost **fails**");
    JsonNode log = json(Files.readString(shell.path("log.sarif")));
    JsonNode result = log.at("/runs/0/results/0");
    assertThat(log.path("version").asText()).isEqualTo("2.1.0");
    assertThat(result.path("level").asText()).isEqualTo("error");
    assertThat(log.at("/runs/0/tool/driver/rules/" + result.path("ruleIndex") + "/id"))
        .isEqualTo(result.path("ruleId"));
    assertThat(
            Path.of(
                URI.create(
                    result.at("/locations/0/physicalLocation/artifactLocation/uri").asText())))
        .isEqualTo(shell.path("odd/" + ODD_NAME));
  }

  @Test
  void runsRankByCostAndTwoOfOneProgramRaiseNoAlarm() throws IOException {
    String source =
        "WORK(steady) WORK(growing)\nint main(void) { steady(); for (int i = 0; i < TIMES; i++) growing(); }\n";
    bench.compile("short", source, "-DTIMES=1 -fno-ipa-icf");
    bench.compile("long", source, "-DTIMES=4 -fno-ipa-icf");
    bench.record("run-1", "--repeat 3", "./short");
    bench.record("run-2", "--repeat 3", "./short");
    bench.record("run-3", "--repeat 4", "./long");
    assertThat(diff("./run-1 ./run-2 --fail-on time").out())
        .contains("within noise", "No changes.", "The gate passes.");

    Outcome slower = diff("./run-1 ./run-3 --fail-on time --json");
    assertThat(slower.status()).isEqualTo(1);
    JsonNode functions = json(slower.out()).path("functions");
    assertThat(functions.at("/0/function").asText()).isEqualTo("growing");
    assertThat(functions.at("/0/cost/low").asDouble()).isPositive();
    assertThat(functions.at("/0/changes/0").asText()).isEqualTo("slower");
  }
}
