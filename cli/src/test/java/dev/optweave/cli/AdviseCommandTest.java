package dev.optweave.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kept builds are found through the environment, so each command is a process of its own. */
class AdviseCommandTest {
  private static final String KERNELS =
      """
      #include <math.h>
      #include <stdio.h>
      #ifdef STALL
      #include "pipe"
      #endif
      #ifdef __AVX__
      #error no AVX here
      #endif
      #define KERNEL __attribute__((noipa))
      KERNEL void roots(int n, double *x) {
        for (int i = 0; i < n; i++)
          x[i] = sqrt(x[i]);
      }
      KERNEL double dot(int n, const double *x) {
        double s = 0;
        for (int i = 0; i < n; i++)
          s += x[i] * x[i];
        return s;
      }
      int main(void) {
        static double x[64] = {1e8, 1, 1, 1, 1, 1, 1, 1};
        printf("%.0f\\n", dot(64, x) - 1e16);
        roots(64, x);
      }
      """;

  private static final String PHASES =
      """
      #include <stdlib.h>
      #include <time.h>
      #define KERNEL __attribute__((noipa))
      #define FOR_A_WHILE(work) for (clock_t end = clock() + CLOCKS_PER_SEC / 4; clock() < end;) work
      KERNEL void far(long n, double *restrict a, double *restrict b) { for (long i = 0; i < n; i++) a[i] += b[i]; }
      KERNEL void near(long n, double *restrict a, double *restrict b) { for (long i = 0; i < n; i++) a[i] += b[i]; }
      KERNEL void shifted(long n, double *a, double *b) { for (long i = 0; i < n; i++) a[i] = b[i] * 0.5 + 1; }
      KERNEL void cold(long n, double *a, double d) { for (long i = 0; i < n; i++) a[i] /= d; }
      void *volatile kept;
      KERNEL void churn(long n) { for (long i = 0; i < n; i++) free(kept = malloc(64 + i % 64)); }
      int main(void) {
        long n = 8 << 20;
        double *a = calloc(n, 8), *b = calloc(n, 8);
        far(n, a, b);
        FOR_A_WHILE(far(n, a, b));
        FOR_A_WHILE(for (int i = 0; i < 999; i++) near(512, a, b));
        FOR_A_WHILE(for (int i = 0; i < 99; i++) shifted(512, a + 1, a));
        FOR_A_WHILE(churn(9999));
        cold(8, a, 3);
      }
      """;

  @TempDir static Path cache;
  private final ObjectMapper json = new ObjectMapper();
  private Shell shell;

  @BeforeEach
  void start(@TempDir Path folder) {
    shell = new Shell(folder);
    shell.write(
        "optweave",
        """
        #!/bin/sh
        export XDG_DATA_HOME="$PWD/data" XDG_CACHE_HOME='%s' TMPDIR="$PWD/tmp"
        exec '%s/bin/java' -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Doptweave.web=tmp --enable-native-access=ALL-UNNAMED -cp '%s' %s "$@"
        """
            .formatted(
                cache,
                System.getProperty("java.home"),
                System.getProperty("java.class.path"),
                Main.class.getName()));
    shell.run("chmod +x optweave; mkdir tmp");
  }

  private void build(String text, String flags) {
    shell.write("k.c", text);
    shell.run("./optweave build -- gcc " + flags + " k.c -o app -lm");
  }

  private JsonNode advise(String arguments) throws IOException {
    return json.readTree(shell.run("./optweave advise --json " + arguments));
  }

  private static List<JsonNode> on(JsonNode answer, String function) {
    return answer
        .get("advice")
        .valueStream()
        .filter(it -> it.get("name").asText().equals(function))
        .toList();
  }

  @Test
  void trialsFindTheLeastChangeGoOnAfterAFailureAndHeedTheOutput() throws IOException {
    build(KERNELS, "-O2");
    shell.write("ask.c", KERNELS);
    JsonNode answer = advise("app --cpu nehalem --run ./app");
    JsonNode roots = on(answer, "roots").getFirst();
    assertThat(roots.get("flags")).hasToString("[\"-ftree-vectorize\",\"-fno-math-errno\"]");
    assertThat(roots.get("outcome").asText())
        .matches("Now 2 lanes, estimated .* cycles an element");
    assertThat(roots.at("/timing/output").asText()).isEqualTo("same");

    // In the source's order each 1 is lost beside 1e16, and in another lane it is not.
    JsonNode dot = on(answer, "dot").getFirst();
    assertThat(dot.at("/timing/output").asText()).isEqualTo("different");
    assertThat(dot.get("verified").asBoolean()).isFalse();
    shell.write("change", dot.get("patch").asText());
    assertThat(
            shell.run(
                "cmp k.c ask.c; ls tmp; patch -s -p1 <change; gcc -O2 -fopenmp-simd -fopt-info-vec -c k.c 2>&1"))
        .startsWith("k.c:1")
        .contains("loop vectorized");

    assertThat(
            shell.run(
                "cp -p ask.c k.c; touch app; ./optweave advise app --try --cpu haswell --function roots"))
        .contains("failed", "#error no AVX here");
  }

  @Test
  void aCommandThatDoesNotRunTheProgramIsRefused() {
    build(KERNELS, "-O2");
    assertThat(shell.run("./optweave advise app --run true 2>&1 || echo status $?"))
        .contains("doesn't name", "status 2")
        .hasLineCount(2);
  }

  @Test
  void aRunIsAdvisedByItsCostsItsCpuAndItsMachine() throws IOException {
    build(PHASES, "-O3");
    shell.run("./optweave record -o run --sampler timer -- ./app");
    JsonNode measured = advise("run").at("/roofline/ceilings");
    assertThat(measured.get("gigaflops").asDouble()).isPositive();
    assertThat(cache.resolve("optweave/ceilings")).isNotEmptyDirectory();

    // The run is now from a machine whose figures leave no doubt.
    shell.run(
        """
        sed -i -e '/^measured [bgs]/d' -e 's/^cpu-caches .*/cpu-caches 65536 1048576/' \
          -e 's/^cpu-vendor .*/cpu-vendor GenuineIntel/' \
          -e 's/^cpu-flags .*/cpu-flags avx avx512f avx512bw avx512dq avx512vl/' \
          -e 's/^end$/measured gigahertz 3\\nmeasured gigaflops 96\\nmeasured scalar-gigaflops 12\\nend/' run/manifest
        sed -i 's/^end$/measured bandwidth-l1 400\\nmeasured bandwidth-memory 10\\nend/' run/manifest
        """);
    JsonNode answer = advise("run");
    assertThat(on(answer, "far"))
        .extracting(it -> it.get("kind").asText())
        .containsExactly("memory-bound");
    assertThat(on(answer, "near"))
        .extracting(it -> it.at("/flags/0").asText())
        .containsExactly("-march=x86-64-v4");
    assertThat(on(answer, "shifted"))
        .extracting(it -> it.get("kind").asText())
        .containsExactly("fallback");
    assertThat(on(answer, "churn"))
        .extracting(it -> it.get("kind").asText())
        .containsExactly("call");
    assertThat(on(answer, "cold")).isEmpty();
    assertThat(answer.get("advice").valueStream().map(it -> it.get("share").asDouble()).toList())
        .isSortedAccordingTo(Comparator.reverseOrder());
    for (JsonNode loop : answer.at("/roofline/loops")) {
      long bytes = loop.at("/site/name").asText().equals("far") ? 128 << 20 : 8192;
      assertThat(loop.get("footprintBytes").asLong()).isBetween(bytes / 4, bytes * 2);
      assertThat(loop.get("intensity").asDouble()).isEqualTo(0.0417);
    }
    assertThat(answer.at("/roofline/loops")).hasSize(2);
  }

  @Test
  void theServerRunsATrialAsAJobThatCanBeCancelled() throws Exception {
    build(KERNELS, "-O3");
    shell.run("mkfifo pipe");
    Process server =
        new ProcessBuilder("./optweave", "open", "app", "--no-browser")
            .directory(shell.folder().toFile())
            .start();
    try (HttpClient client = HttpClient.newHttpClient()) {
      Api api = new Api(client, URI.create(server.inputReader().readLine()));
      String advice = "{\"advice\": \"scalar-loop@k.c:11\"%s}";
      JsonNode plan = api.send("POST", "trials", advice.formatted(", \"dryRun\": true"));
      assertThat(plan.at("/commands/0").toString()).contains("-fno-math-errno");
      assertThat(shell.run("find tmp -name '*.o'")).isEmpty();

      assertThat(api.send("POST", "trials", advice.formatted("")).get("commands"))
          .isEqualTo(plan.get("commands"));
      JsonNode done = api.finished(1);
      assertThat(done.get("verified").asBoolean()).isTrue();
      assertThat(api.send("GET", "diff?old=app&new=trial%201", "").toString())
          .contains("vectorization-gained");

      // The compiler waits for ever to read the pipe.
      api.send("POST", "trials", advice.formatted(", \"flags\": \"-DSTALL\""));
      assertThat(api.send("POST", "trials", advice.formatted("")).get("error").asText())
          .contains("still running");
      assertThat(api.send("DELETE", "trials/2", "").get("state").asText()).isEqualTo("cancelled");

      api.send(
          "POST", "trials", "{\"module\": \"app\", \"symbol\": \"dot\", \"flags\": \"-mavx\"}");
      assertThat(api.finished(3).get("text").asText()).contains("no AVX here");
      assertThat(api.send("GET", "trials", "").has("error")).isTrue();
    } finally {
      server.destroy();
      server.waitFor();
    }
    assertThat(shell.run("ls tmp")).doesNotContain("optweave-");
  }

  private record Api(HttpClient client, URI url) {
    JsonNode send(String method, String route, String body) throws Exception {
      HttpRequest request =
          HttpRequest.newBuilder(url.resolve("/api/v1/" + route))
              .version(HttpClient.Version.HTTP_1_1)
              .header("Authorization", "Bearer " + url.getQuery().replace("token=", ""))
              .method(method, HttpRequest.BodyPublishers.ofString(body))
              .build();
      return new ObjectMapper()
          .readTree(client.send(request, HttpResponse.BodyHandlers.ofString()).body());
    }

    JsonNode finished(int id) throws Exception {
      JsonNode job = send("GET", "trials/" + id, "");
      while (job.get("state").asText().equals("running")) {
        Thread.sleep(50);
        job = send("GET", "trials/" + id, "");
      }
      return job;
    }
  }
}
