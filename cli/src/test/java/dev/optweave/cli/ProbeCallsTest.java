package dev.optweave.cli;

import static dev.optweave.cli.TraceBench.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.optweave.cli.TraceBench.Call;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProbeCallsTest {
  private TraceBench bench;

  @BeforeEach
  void start(@TempDir Path folder) {
    bench = new TraceBench(folder);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "g++ -O2",
        "g++ -O2 -flto -fno-pie -no-pie",
        "clang++-19 -O2",
        "clang++-19 -O2 -Qunused-arguments -fuse-ld=lld -fno-pie -no-pie"
      })
  void callsKeepTheirRegistersAndHaveTheirObjectsAndCallers(String compiler) {
    bench
        .with("calls.cpp")
        .instrument(compiler + " -Werror -c calls.cpp; " + compiler + " calls.o -o app");
    String results = bench.shell.run("g++ calls.cpp -o plain; ./plain | tail -1");
    assertThat(bench.shell.run("./app")).endsWith(results);
    assertThat(bench.shell.path("gmon.out")).doesNotExist();
    bench.record("", "./app");
    assertThat(bench.outcome.out()).endsWith(results);
    assertThat(bench.trace.problems()).isEmpty();

    List<Call> calls = bench.calls();
    assertThat(calls)
        .extracting(Call::path)
        .endsWith(
            "main;through",
            "main;through;thrower",
            "main;after",
            "main;through",
            "main;through;jumper",
            "main;after");
    assertThat(bench.listed("blend")).isEqualTo(3000);
    assertThat(bench.listed("deep")).isEqualTo(301);
    String[] objects = bench.outcome.out().split("\\s", -1);
    assertThat(calls.get(1).argument(0)).isEqualTo(Long.decode(objects[0]));
    assertThat(calls.get(2).argument(1)).isEqualTo(Long.decode(objects[1]));
    assertThat(bench.callingLine(calls.get(1).calls(), calls.get(1).id()))
        .isEqualTo("shapes[0].grow();");
  }

  @Test
  void fortransInternalProceduresAreCallsToo() {
    bench.shell.write(
        "nested.f90",
        """
        subroutine outer(n)
          call inner()
          call inner()
        contains
          subroutine inner()
            n = n + 1
          end subroutine
        end subroutine
        n = 40
        call outer(n)
        print "(i0)", n
        end
        """);
    bench.instrument("gfortran nested.f90 -o app");
    bench.record("", "./app");
    assertThat(bench.outcome.out()).isEqualTo("42\n");
    assertThat(bench.calls())
        .extracting(it -> it.path().split(";").length)
        .containsExactly(1, 2, 3, 4, 4);
    Call inner = bench.calls().getLast();
    assertThat(bench.callingLine(inner.calls(), inner.id())).isEqualTo("call inner()");
  }

  @Test
  void theCompilersOwnHooksAreServedAsWell() {
    bench.with("calls.cpp").shell.run("g++ -O2 -g -finstrument-functions calls.cpp -o app");
    bench.record("", "./app");
    assertThat(bench.calls()).extracting(Call::path).endsWith("main;through;jumper", "main;after");
    assertThat(bench.listed("deep")).isEqualTo(301);
  }

  @Test
  void throttlingShowsAndLosesNoCount() {
    buildFates();
    bench.record("", "./app 3000000 return");
    Events marks = bench.trace.lane(0).marks();
    assertThat(bench.outcome.err()).contains("throttled 1 ", "--no-throttle");
    assertThat(rows(marks, row -> marks.kind(row) + " " + bench.name((int) marks.key(row))))
        .containsExactly("THROTTLED step");
    assertThat(bench.listed("step") + bench.unlisted("step")).isEqualTo(3000000);
    bench.record("--no-throttle", "./app 30000 return");
    assertThat(bench.listed("step")).isEqualTo(30000);
  }

  @Test
  void annotationsNeedNoProbe() {
    buildFates();
    bench.shell.run(
        "gcc -std=gnu89 -Wall -Wextra -Werror -c -x c optweave.h -o c.o;"
            + " clang++-19 -Wall -Wextra -pedantic -Werror -c -x c++ fates.c;"
            + " gcc -Wall -Werror -DOPTWEAVE_DISABLE -c fates.c");
    assertThat(bench.shell.run("./app 5 return")).isEqualTo("5 1 0\n");
    bench.record("", "./app 5 return");
    LaneTrace lane = bench.trace.lane(0);
    assertThat(lane.metadata()).isEqualTo(Map.of("steps", "5", "fate", "return"));
    assertThat(lane.spans()).singleElement().satisfies(it -> assertThat(it.size()).isOne());
    assertThat(lane.spans().getFirst().start(0))
        .isLessThanOrEqualTo(lane.calls().level(1).start(0));
    assertThat(lane.spans().getFirst().end(0)).isGreaterThanOrEqualTo(lane.calls().level(1).end(4));
  }

  @Test
  void aCrashOrAKillLosesNothing() {
    buildFates();
    for (Map.Entry<String, Integer> fate : Map.of("kill", 137, "crash", 139).entrySet()) {
      bench.record("", "./app 5000 " + fate.getKey());
      assertThat(bench.outcome.status()).isEqualTo(fate.getValue());
      assertThat(bench.outcome.err()).contains("crashed, was killed");
      assertThat(bench.listed("step")).isEqualTo(5000);
      assertThat(bench.trace.problems()).isEqualTo(Map.of(Problem.UNENDED_CALL, 2L));
    }
    bench.record("", "./app 1 exit");
    assertThat(bench.outcome.status()).isEqualTo(3);
    assertThat(bench.trace.warnings()).isEmpty();
  }

  @Test
  void aCallThatHangsLastsUntilTheKill() {
    buildFates();
    for (String script : List.of("exec ./app 0 hang", "./app 0 hang; exit 1")) {
      bench.recordScript("", script);
      Call meet = bench.calls().get(1);
      assertThat(meet.calls().end(meet.id()) - meet.calls().start(meet.id()))
          .isGreaterThanOrEqualTo(300_000_000);
    }
  }

  @Test
  void childrenOtherProgramsAndLibrariesAreFollowed() {
    buildFates();
    bench.record("", "./app 0 fork");
    assertThat(
            bench.trace.lanes().stream()
                .map(it -> bench.calls(it).stream().map(Call::path).toList()))
        .containsExactly(
            List.of("main", "main;meet", "main;meet;step", "main;meet;step"), List.of("step"));
    assertThat(bench.trace.warnings()).isEmpty();

    bench.record("", "./app 2 exec");
    assertThat(bench.trace.lanes()).hasSize(1);
    assertThat(bench.listed("step")).isEqualTo(2 + 7);
    assertThat(bench.trace.warnings()).isEmpty();

    bench.instrument(
        "for n in first second; do echo \"void $n(void) {}\" >$n.c; gcc -shared -fPIC $n.c -o $n.so; done");
    bench.record("", "./app 0 load");
    assertThat(bench.calls()).extracting(Call::name).endsWith("first", "call_library", "second");
  }

  @Test
  void aLimitStopsTheTracingAndNotTheProgram() {
    buildFates();
    bench.record("--no-throttle --trace-limit 200K", "./app 100000 return");
    assertStopped("--trace-limit");
    assertThat(
            Long.valueOf(
                bench.shell.run("cat " + bench.traceFolder() + "/*.events | wc -c").strip()))
        .isBetween(150L << 10, 200L << 10);
    bench.recordScript("--no-throttle", "ulimit -f 200; exec ./app 100000 return");
    assertStopped("ulimit -f");
  }

  @Test
  void soDoesAFullDisk() {
    String script =
        "mkdir -p small; unshare -rm sh -ec 'mount -t tmpfs -o size=256k none small; %s'";
    assumeTrue(bench.shell.run(script.formatted("echo works") + " || true").contains("works"));
    buildFates();
    bench.recordScript(
        "--no-throttle",
        script.formatted(
            "OPTWEAVE_TRACE=$PWD/small ./app 100000 return; echo room >small/output; cp small/*.events $OPTWEAVE_TRACE"));
    assertStopped("disk was full");
  }

  @Test
  void mistakenOptionsAreRefused() {
    Map.of(
            "--no-throttle",
            "goes with --trace",
            "--trace --trace-ranks 3-1",
            "such as 0-3,7",
            "--trace --trace-ranks 1,",
            "such as 0-3,7",
            "--trace --mpicc absent",
            "no such MPI compiler",
            "--trace --trace-limit 5",
            "64K or more",
            "--trace --trace-limit lots",
            "64K or more")
        .forEach(
            (options, remedy) ->
                assertThat(
                        bench
                            .bench
                            .run(("record -o none " + options + " -- true").split(" "))
                            .err())
                    .contains(remedy));
  }

  @Test
  void theProbeCompilesWithoutAWarning() {
    String flags = " -fsyntax-only -std=gnu11 -Wall -Wextra -Werror ";
    Path probe = Path.of("../probe").toAbsolutePath();
    for (String compiler : List.of("gcc", "clang-19", "aarch64-linux-gnu-gcc")) {
      assertThat(bench.shell.run(compiler + flags + probe + "/trace/*.c 2>&1")).isEmpty();
    }
    for (String compiler : List.of("mpicc.openmpi", "mpicc.mpich -cc=clang-19")) {
      assertThat(bench.shell.run(compiler + flags + "-c " + probe + "/trace/mpi/*.c 2>&1"))
          .isEmpty();
    }
  }

  private void buildFates() {
    bench.with("fates.c", "optweave.h").instrument("gcc -O2 fates.c -o app -ldl");
  }

  private void assertStopped(String cause) {
    assertThat(bench.outcome.out()).isEqualTo("100000 1 0\n");
    assertThat(bench.outcome.status()).isZero();
    assertThat(bench.outcome.err()).contains("stopped early", cause);
    assertThat(bench.trace.problems()).containsOnlyKeys(Problem.STOPPED);
    assertThat(bench.listed("step")).isPositive().isEqualTo(100000 - bench.unlisted("step"));
  }
}
