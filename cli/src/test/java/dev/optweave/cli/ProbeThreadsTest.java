package dev.optweave.cli;

import static dev.optweave.cli.TraceBench.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.optweave.cli.TraceBench.Call;
import dev.optweave.query.city.CityQuery;
import dev.optweave.query.city.CityValuesQuery;
import dev.optweave.query.diff.Compared;
import dev.optweave.trace.Events;
import dev.optweave.trace.LaneRole;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.analysis.Analysis;
import dev.optweave.trace.analysis.Wait;
import dev.optweave.trace.analysis.Waits;
import dev.optweave.trace.match.EventId;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProbeThreadsTest {
  private TraceBench bench;

  @BeforeEach
  void start(@TempDir Path folder) {
    bench = new TraceBench(folder);
  }

  @Test
  void aWaitHasTheThreadAndTheLineThatEndedIt() {
    bench.with("threads.cpp").shell.run("g++ -O1 -g threads.cpp -o app -pthread");
    bench.record("", "./app");
    assertThat(bench.trace.lanes())
        .extracting(it -> it.lane().name())
        .containsExactly("app", "other");
    LaneTrace main = bench.trace.lane(0);
    LaneTrace other = bench.trace.lane(1);
    Analysis analysis = new Analysis(bench.trace);
    assertThat(analysis.problems()).isEmpty();
    Waits waits = analysis.waits(1);
    assertThat(
            LongStream.range(0, waits.size())
                .mapToObj(waits::get)
                .map(it -> describe(it, other, main)))
        .containsSubsequence(
            "LOCK at pthread_mutex_lock(&contended); until pthread_mutex_unlock(&contended);",
            "CONDITION at while (stage != 2) changed.wait(held);"
                + " until if ((waits = stage == 1)) stage = 2, changed.notify_one();");
    assertThat(bench.calls(main)).extracting(Call::name).doesNotContain("pthread_mutex_lock");
    Call join = bench.calls(main).getLast();
    assertThat(bench.callingLine(main.calls(), join.id())).isEqualTo("other.join();");
    assertThat(EventId.lane(analysis.links().of(0, main.syncs().size() - 1))).isEqualTo(1);
    assertThat(EventId.lane(analysis.links().of(1, 0))).isEqualTo(0);
  }

  @Test
  void aWaitStandsInTheCityOnTheFunctionThatWaited() {
    bench.with("threads.cpp").shell.run("g++ -O1 -g threads.cpp -o app -pthread");
    bench.record("", "./app");
    Workspace workspace = bench.bench.workspace("run1");
    Compared none = new Compared(null, null, null);
    Scope other = new Scope(null, List.of(bench.trace.lane(1).lane().key()), null);
    String packed = new CityValuesQuery(other, "waiting", none).answer(workspace).values();
    ByteBuffer nanos =
        ByteBuffer.wrap(Base64.getDecoder().decode(packed)).order(ByteOrder.LITTLE_ENDIAN);
    Map<String, Float> waiting = new HashMap<>();
    for (String name : new CityQuery(null, none).answer(workspace).names()) {
      waiting.merge(name, nanos.getFloat(), Float::sum);
    }
    waiting.values().removeIf(it -> it == 0);

    Waits waits = new Analysis(bench.trace).waits(1);
    long waited = LongStream.range(0, waits.size()).map(it -> waits.get(it).nanos()).sum();
    assertThat(waiting).hasSize(1);
    assertThat(waiting)
        .allSatisfy(
            (name, value) -> {
              assertThat(name).contains("operator()");
              assertThat(value).isCloseTo((float) waited, withinPercentage(0.01));
            });
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcc", "clang-19"})
  void openMpHasItsRegionsBarriersTasksAndLocks(String compiler) {
    bench.with("openmp.c").shell.run(compiler + " -O2 -g -fopenmp openmp.c -o app");
    bench.bench.environment.put("OMP_WAIT_POLICY", "passive");
    bench.record("", "./app");
    assertThat(bench.outcome.out()).isEqualTo((435 + 15000) + " 28\n");
    assertThat(new Analysis(bench.trace).problems()).isEmpty();
    assertThat(bench.trace.lanes())
        .extracting(LaneTrace::role)
        .containsExactly(LaneRole.THREAD, LaneRole.WORKER, LaneRole.WORKER);
    assertThat(bench.listed("omp parallel")).isEqualTo(2 * 3);
    assertThat(bench.listed("omp task")).isEqualTo(5 + 4);
    assertThat(bench.listed("omp taskwait")).isOne();
    assertThat(bench.listed("omp critical")).isPositive();
    assertThat(bench.calls())
        .allMatch(it -> it.path().startsWith("omp parallel") && it.name().startsWith("omp "));
    assertThat(bench.trace.sites())
        .extracting(it -> it.returnAddress().file().name())
        .containsOnly("app");
    List<List<String>> barriers =
        bench.trace.lanes().stream().map(it -> barriers(it.syncs())).toList();
    assertThat(barriers.getFirst()).hasSizeGreaterThanOrEqualTo(3);
    assertThat(barriers).containsOnly(barriers.getFirst());
  }

  @Test
  void plugInsKeepTheirOwnRuntimes() {
    bench.shell.write(
        "plug.c",
        """
        int sum(void) {
          int all = 0;
        #pragma omp parallel for num_threads(2) reduction(+ : all)
          for (int i = 0; i < 10; i++) all += i;
          return all;
        }
        """);
    bench.shell.write(
        "host.c",
        """
        #include <dlfcn.h>
        #include <stdio.h>
        int main(int count, char **words) {
          for (int i = 1; i < count; i++)
            printf("%d ", ((int (*)(void))dlsym(dlopen(words[i], RTLD_NOW), "sum"))());
        }
        """);
    bench.shell.run(
        """
        gcc host.c -o host -ldl
        gcc -fopenmp -fPIC -c plug.c
        gcc -fopenmp -shared plug.o -o gnu.so
        clang-19 -fopenmp -shared plug.o -o llvm.so
        """);
    bench.record("", "./host ./gnu.so ./llvm.so");
    assertThat(bench.outcome.out()).isEqualTo("45 45 ");
  }

  private String describe(Wait wait, LaneTrace lane, LaneTrace cause) {
    return "%s at %s until %s"
        .formatted(
            wait.kind(),
            bench.callingLine(lane.calls(), wait.call()),
            bench.callingLine(cause.calls(), wait.causeCall()));
  }

  private static List<String> barriers(Events syncs) {
    return rows(syncs, row -> syncs.kind(row) + " " + syncs.key(row)).stream()
        .filter(it -> it.startsWith("THREAD_BARRIER"))
        .toList();
  }
}
