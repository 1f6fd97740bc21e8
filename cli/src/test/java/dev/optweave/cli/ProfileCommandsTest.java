package dev.optweave.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.optweave.testkit.Shell;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Valgrind counts the same on any machine, and its own scripts say what the sums are. */
class ProfileCommandsTest {
  private static final String SOURCE =
      """
      #define APART __attribute__((noipa))
      float a[4096];
      static inline float twice(float x) { return x * x + 3; }
      APART void scale(int n) {
        for (int i = 0; i < n; i++)
          a[i] = twice(a[i]);
      }
      APART void walk(int depth) {
        scale(7);
        if (depth) { walk(depth - 1); walk(depth - 1); }
        __asm__ volatile("");
      }
      APART void drive(void) { walk(9); __asm__ volatile(""); }
      int main(void) { drive(); }
      """;

  private record Outcome(int status, String out, String err) {
    JsonNode json() throws IOException {
      assertThat(status).as(err).isZero();
      return new ObjectMapper().readTree(out);
    }
  }

  private static Shell shell;

  @BeforeAll
  static void simulate(@TempDir Path folder) {
    shell = new Shell(folder);
    shell.write("a.c", SOURCE);
    shell.run(
        """
        gcc -O3 -g -static -fsave-optimization-record a.c -o app
        only='--tool=callgrind --cache-sim=yes --toggle-collect=drive'
        valgrind -q $only --dump-instr=yes --collect-jumps=yes --callgrind-out-file=calls ./app
        valgrind -q $only --callgrind-out-file=lines ./app
        valgrind -q --tool=cachegrind --cachegrind-out-file=cache ./app
        sed 's|/app$|/gone|' calls >moved
        """);
  }

  /** A word that starts with ./ names a file in the test's folder. */
  private static Outcome run(String line) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    String[] words =
        Arrays.stream(line.split(" "))
            .map(word -> word.startsWith("./") ? shell.folder() + word.substring(1) : word)
            .toArray(String[]::new);
    int status = Main.run(new Terminal(InputStream.nullInputStream(), out, err, Map.of()), words);
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  private static JsonNode row(String line, String field, Object value) throws IOException {
    return run(line + " --json")
        .json()
        .get("rows")
        .valueStream()
        .filter(row -> row.get(field).asText().equals(value.toString()))
        .findFirst()
        .orElseThrow();
  }

  /** The instructions of the functions whose names match, as callgrind_annotate has them. */
  private static long annotated(String options, String names) {
    return shell
        .run("callgrind_annotate --auto=no --show=Ir --threshold=100 %s lines".formatted(options))
        .lines()
        .filter(line -> line.matches(".*a\\.c:(%s) \\[.*".formatted(names)))
        .mapToLong(line -> Long.parseLong(line.strip().split(" ", 2)[0].replace(",", "")))
        .sum();
  }

  @Test
  void aRecursiveFunctionsCostGoesToTheLineThatCallsItFromOutside() throws IOException {
    JsonNode rows = run("hot ./calls --by caller --function walk --json").json().get("rows");
    assertThat(rows).hasSize(1);
    assertThat(rows.at("/0/source").asText()).contains("walk(9)");
    assertThat(rows.at("/0/weights/Ir").asLong()).isEqualTo(annotated("", "walk|walk'2"));
    assertThat(rows.at("/0/totalWeights/Ir").asLong())
        .isEqualTo(annotated("--inclusive=yes", "walk"));
    assertThat(run("hot ./calls --by caller --function scale").out()).contains("a.c:9", "inferred");
    assertThat(run("hot ./calls --by caller").err()).contains("--function");
  }

  @ParameterizedTest
  @CsvSource({"calls", "lines", "moved"})
  void aRecursiveFunctionCountsOnceWithOrWithoutItsBinary(String file) throws IOException {
    JsonNode walk = row("hot ./" + file, "symbol", "walk");
    assertThat(walk.at("/samples/Ir").asLong()).isEqualTo(annotated("", "walk|walk'2"));
    assertThat(walk.at("/totalWeights/Ir").asLong())
        .isEqualTo(annotated("--inclusive=yes", "walk"));
    assertThat(walk.get("calls").asLong()).isEqualTo(1023);
    assertThat(row("hot --by line ./" + file, "line", 9).at("/totalWeights/Ir").asLong())
        .isGreaterThan(annotated("", "scale"));
  }

  @Test
  void inlinedCodeCanBeTakenFromItsHost() throws IOException {
    long twice = row("hot ./calls --inlined", "name", "twice").at("/samples/Ir").asLong();
    JsonNode scale = row("hot ./calls --inlined", "name", "scale");
    assertThat(twice).isEqualTo(row("hot ./lines --by line", "line", 3).at("/samples/Ir").asLong());
    assertThat(scale.at("/samples/Ir").asLong() + twice)
        .isEqualTo(scale.at("/totalSamples/Ir").asLong())
        .isEqualTo(annotated("", "scale"));
  }

  @Test
  void aLoopHasItsVerdictAndOneCostInEveryCommand() throws IOException {
    JsonNode loop = row("hot ./calls --by loop", "line", 5);
    double percent = loop.get("selfPercent").asDouble();
    assertThat(loop.at("/loop/verdict").asText()).isEqualTo("vectorized");
    assertThat(percent).isPositive();
    assertThat(run("loops ./calls --function scale --json").json().at("/loops/0/selfPercent"))
        .isEqualTo(loop.get("selfPercent"));
    assertThat(run("explain ./calls a.c:5 --json").json().at("/loops/0/selfPercent"))
        .isEqualTo(loop.get("selfPercent"));
    JsonNode remark = run("remarks ./calls --topic vectorization --json").json().at("/remarks/0");
    assertThat(remark.get("loopLine").asInt()).isEqualTo(5);
    assertThat(remark.get("selfPercent")).isEqualTo(loop.get("selfPercent"));
    JsonNode code = run("asm ./calls scale:1 --json").json().get("instructions");
    assertThat(code.valueStream().mapToDouble(it -> it.get("selfPercent").asDouble()).sum())
        .isCloseTo(percent, within(0.01));
    // Each call has 7 iterations, of which one trip of a vector loop does 4.
    assertThat(code.findValues("samples")).allMatch(it -> it.get("Ir").asLong() == 1023);
    assertThat(run("hot ./cache --by loop --function scale").out).contains("a.c:5", "Vectorized");
  }

  @Test
  void aSummaryHasTheTotalsAndNamesWhatIsMissing() throws IOException {
    JsonNode summary = run("summary ./moved --json").json();
    String totals = String.join(" ", summary.get("events").findValuesAsText("total"));
    assertThat("totals: " + totals).startsWith(shell.run("grep ^totals: moved").strip());
    assertThat(summary.at("/filesToFetch/0/path").asText()).endsWith("/gone");
    assertThat(summary.at("/moduleCosts/0/selfPercent").asDouble()).isGreaterThan(99);
    assertThat(run("summary ./calls --json").json().get("filesToFetch")).isEmpty();
  }

  @Test
  void foldedStacksAddUpToEachFunctionsCost() throws IOException {
    assertThat(run("export ./calls --format folded -o ./folded").status).isZero();
    List<String> lines = Files.readAllLines(shell.path("folded"));
    assertThat(lines).anyMatch(it -> it.matches(".*drive;walk;walk;scale;twice_\\[i] \\d+"));
    assertThat(weight(lines.stream())).isEqualTo(annotated("", "drive|walk|walk'2|scale"));
    assertThat(weight(lines.stream().filter(it -> it.contains(";scale"))))
        .isEqualTo(annotated("", "scale"));
  }

  @Test
  void protocReadsThePprofFile() {
    shell.write(
        "some.proto",
        """
        syntax = "proto3";
        message Sample { repeated uint64 location_id = 1; repeated int64 value = 2; }
        message Profile { repeated Sample sample = 2; repeated string string_table = 6; }
        """);
    assertThat(run("export ./calls --format pprof --event Ir -o ./p.gz").status).isZero();
    String text = shell.run("gunzip <p.gz | protoc --decode=Profile some.proto");
    assertThat(weight(text.lines().filter(it -> it.contains("value: "))))
        .isEqualTo(annotated("", "drive|walk|walk'2|scale"));
    assertThat(text).contains("string_table: \"\"\nstring_table: \"Ir\"", "\"twice\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "hot ./app | holds no profile",
        "hot ./calls --event cycles | it has Ir, Dr",
        "hot ./calls --lanes 4 | none of the lanes 4",
        "hot ./calls --window 1:2 | has no times",
        "hot ./calls --module libm.so | has no module libm.so",
        "hot ./lines --by instruction | --dump-instr=yes",
        "loops ./app --event Ir | holds no profile",
        "export ./calls -o ./out | needs --format",
        "export ./calls --format pprof -o ./calls | is what is being read",
        "export ./calls --format pprof -o ./no/out | its folder doesn't exist",
        "export ./calls --format pprof -o ./out --event x | has no event 'x'"
      })
  void whatCannotBeAnsweredIsRefusedInOneLine(String line, String why) {
    Outcome outcome = run(line);
    assertThat(outcome.status).isEqualTo(2);
    assertThat(outcome.err).contains(why).hasLineCount(1);
    assertThat(shell.path("out")).doesNotExist();
  }

  private static long weight(Stream<String> lines) {
    return lines.mapToLong(it -> Long.parseLong(it.substring(it.lastIndexOf(' ') + 1))).sum();
  }
}
