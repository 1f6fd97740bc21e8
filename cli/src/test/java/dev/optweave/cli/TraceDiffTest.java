package dev.optweave.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.optweave.cli.RecordBench.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceDiffTest {
  /**
   * The thread ends only once the main one is asleep, so each join waits, however busy the machine.
   */
  private static final String JOINS =
      """
      #include <pthread.h>
      #include <stdio.h>
      #include <unistd.h>
      static void *work(void *unused) {
        for (char state = 'R'; state != 'S'; usleep(2000)) {
          FILE *stat = fopen("/proc/self/stat", "r");
          if (fscanf(stat, "%%*d %%*s %%c", &state) != 1) break;
          fclose(stat);
        }
        return unused;
      }
      int main(void) {
        pthread_t first, second;
        %s
        pthread_create(&second, 0, work, 0);
        pthread_join(second, 0);
      }
      """;

  @TempDir Path folder;

  @Test
  void aWaitGoesWithTheLineThatItsOwnBecame() throws IOException {
    TraceBench bench = new TraceBench(folder);
    bench.shell.write(
        "old/app.c",
        JOINS.formatted("pthread_create(&first, 0, work, 0);\n  pthread_join(first, 0);"));
    bench.shell.write("new/app.c", JOINS.formatted(""));
    bench.shell.run("for v in old new; do gcc -O2 -g -pthread $v/app.c -o $v/app; done");
    bench.record("", "old/app");
    bench.record("", "new/app");

    JsonNode trace = json(bench, "run1", "run2").get("trace");
    assertThat(
            trace
                .get("waits")
                .valueStream()
                .map(it -> it.at("/old/line").asInt() + ">" + it.at("/new/line").asInt()))
        .containsExactlyInAnyOrder("15>0", "17>16");
    assertThat(trace.at("/waitKinds/0/kind").asText()).isEqualTo("join");
    assertThat(diff(bench, "run1", "run2").out())
        .contains("wall time", "app.c:16 (was app.c:17)", "app.c:15 (old)")
        .containsPattern("2 +1 +pthread_join");
    assertThat(diff(bench, "run1", "run2", "--markdown=-").out())
        .contains("| join | `pthread_join`");
    assertThat(diff(bench, "run1", "new/app").out()).contains("Only one side has a trace");
  }

  @Test
  void tracesWithoutBinariesAreComparedByThemselves() throws IOException {
    TraceBench bench = new TraceBench(folder);
    String events =
        """
        [{"ph":"X","name":"solve","pid":1,"tid":1,"ts":0,"dur":%d},
         {"ph":"X","name":"solve","pid":2,"tid":2,"ts":0,"dur":%d}]
        """;
    bench.shell.write("old.json", events.formatted(3_000_000, 1_000_000));
    bench.shell.write("new.json", events.formatted(1_500_000, 1_500_000));

    assertThat(diff(bench, "old.json", "new.json").out())
        .containsPattern("wall time +3 s to 1.5 s \\(-50%\\)")
        .containsPattern("busy time +4 s to 3 s")
        .containsPattern("imbalance +50% to 0%")
        .contains("only their traces are compared")
        .doesNotContain("Matched", "code size");
    assertThat(json(bench, "old.json", "new.json").at("/trace/calls/0/seconds/change").asDouble())
        .isEqualTo(-1);
    assertThat(diff(bench, "old.json", "new.json", "--fail-on=time").status()).isEqualTo(2);
  }

  private Outcome diff(TraceBench bench, String old, String now, String... options) {
    return bench.bench.run(
        Stream.concat(Stream.of("diff", folder + "/" + old, folder + "/" + now), Stream.of(options))
            .toArray(String[]::new));
  }

  private JsonNode json(TraceBench bench, String old, String now) throws IOException {
    return new ObjectMapper().readTree(diff(bench, old, now, "--json").out());
  }
}
