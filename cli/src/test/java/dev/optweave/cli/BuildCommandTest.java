package dev.optweave.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.testkit.Shell;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildCommandTest {
  private record Outcome(int status, String out, String err) {}

  private Shell shell;

  @BeforeEach
  void write(@TempDir Path folder) {
    shell = new Shell(folder);
    shell.write("a.c", "int main(void) { return N; }\n");
  }

  private Outcome run(String... words) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Map<String, String> environment =
        Map.of(
            "PATH", System.getenv("PATH"),
            "XDG_DATA_HOME", shell.folder() + "/data",
            "XDG_CACHE_HOME", shell.folder() + "/cache");
    int status =
        Main.run(new Terminal(InputStream.nullInputStream(), out, err, environment), words);
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  // A child that wrote to this JVM's own streams would disturb the test runner.
  private Outcome build(String script) {
    return run("build", "--", "sh", "-c", "cd " + shell.folder() + "; exec >log 2>&1; " + script);
  }

  @Test
  void theLastLineSaysWhatWasKeptOrWhyNothingWas() {
    assertThat(build("gcc -DN=1 a.c -o 'my app'").err())
        .isEqualTo(
            "optweave: kept the records of 1 source file for 1 binary; next: optweave explain '%s'\n",
            shell.path("my app"));
    assertThat(build("true").err()).contains("kept nothing", "up to date").hasLineCount(1);
    shell.run("gcc -DN=2 -c a.c");
    assertThat(build("gcc a.o").err()).contains("kept nothing", "built without optweave");
  }

  @Test
  void theCommandsStatusIsPassedOn() {
    assertThat(build("exit 42"))
        .isEqualTo(new Outcome(42, "", "optweave: sh ended with status 42; kept nothing\n"));
    Outcome missing = run("build", "--", "no-such-make");
    assertThat(missing.status()).isEqualTo(2);
    assertThat(missing.err()).contains("no-such-make: there is no such program").hasLineCount(1);
  }

  @Test
  void keptBuildsAreListedPrunedAndRemoved() {
    build("gcc -DN=1 a.c -o app; gcc -DN=2 a.c -o app; gcc -DN=3 a.c -o other");
    String id = shell.run("readelf -n app | sed -n 's/.*Build ID: //p'").strip();
    assertThat(run("build", "--list").out())
        .contains(id.substring(0, 12), "app (replaced)", "3 linked");
    assertThat(run("build", "--prune").err()).contains("removed 1 kept build ");
    assertThat(run("build", "--list", "--json").out()).contains(id, "\"total\":2");
    assertThat(run("build", "--remove", id.substring(0, 12)).status()).isZero();
    assertThat(run("build", "--remove", id).status()).isEqualTo(2);
    assertThat(run("build", "--remove", shell.folder().toString()).err()).contains("removed 1 ");
    assertThat(run("build", "--list", "--csv").out()).hasLineCount(1);
  }

  @Test
  void thePrintedFlagsMakeTheCompilerWriteRecords() {
    shell.run("mpicc -DN=1 -O2 -Werror -c a.c " + run("build", "--print-flags", "mpicc").out());
    shell.run(
        "clang-19 -DN=1 -O2 -Werror -c a.c " + run("build", "--print-flags", "clang-19").out());
    assertThat(shell.run("ls")).contains("a.c.opt-record.json.gz", "a.opt.yaml");
    assertThat(run("build", "--print-flags").out()).startsWith("-g ");
    assertThat(run("build", "--print-flags", "make").status()).isEqualTo(2);
  }
}
