package dev.optweave.cli;

import static dev.optweave.cli.RecordBench.stacks;
import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.capture.run.Repeat;
import dev.optweave.capture.run.Run;
import dev.optweave.cli.RecordBench.Outcome;
import dev.optweave.testkit.Shell;
import dev.optweave.weave.subject.Subject;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordRanksTest {
  private static final String OPEN_MPI =
      "mpirun.openmpi --allow-run-as-root --oversubscribe --bind-to none --mca pml ob1"
          + " --mca btl self,vader --mca oob_tcp_if_include lo --mca mpi_yield_when_idle 1";
  private static final String MPICH =
      "mpiexec.mpich -launcher fork -hosts 127.0.0.1 -iface lo -genv UCX_TLS self,sm";

  @TempDir static Path cache;
  private RecordBench bench;
  private Shell shell;

  @BeforeEach
  void start(@TempDir Path folder) {
    bench = new RecordBench(folder, cache);
    shell = bench.shell;
    shell.write(
        "app.c",
        RecordBench.SPIN
            + """
            #include <mpi.h>
            WORK(leader) WORK(follower)
            int main(int count, char **words) {
              int rank;
              MPI_Init(&count, &words);
              MPI_Comm_rank(MPI_COMM_WORLD, &rank);
              if (rank == 0) leader(); else follower();
              if (count > 1) sleep(atoi(words[1]));
              MPI_Finalize();
            }
            """);
  }

  private void assertRanks(String folder) {
    Subject subject = bench.open(folder);
    assertThat(stacks(subject, lane -> lane.rank() == 0))
        .contains("main;leader")
        .doesNotContain("main;follower");
    assertThat(stacks(subject, lane -> lane.rank() == 1))
        .contains("main;follower")
        .doesNotContain("main;leader");
    assertThat(subject.modules().getFirst().id()).isEqualTo("app");
  }

  @Test
  void eachRankOfOpenMpiHasItsLanes() {
    shell.run("mpicc.openmpi -O2 -g app.c -o app");
    assertThat(bench.record("run", "", (OPEN_MPI + " -n 1 ./app : -n 1 app").split(" ")).err())
        .contains("of 2 ranks");
    assertRanks("run");
  }

  @Test
  void soHasEachOfMpichAlsoWhenAScriptStartsIt() {
    shell.run("mpicc.mpich -O2 -g app.c -o app");
    bench.record("run", "--sampler timer", (MPICH + " -n 2 ./app").split(" "));
    assertRanks("run");
    bench.record("script", "", "sh", "-c", MPICH + " -n 2 ./app 2");
    assertRanks("script");
  }

  @Test
  void aPreparedWrapperNeedsNoToolsAndKeepsThePinning() {
    shell.run("mpicc.mpich -O2 -g app.c -o app");
    String folder = shell.path("it's a run").toString();
    Outcome prepared =
        bench.run("record", "--prepare", "-o", folder, "--", shell.path("app").toString());
    assertThat(prepared.err()).contains("/wrap", "--finish");
    assertThat(bench.run("record", "--finish", "-o", folder).err())
        .contains("nothing has been recorded");

    String wrap = " env PATH=/nowhere \"./it's a run/wrap\" ";
    shell.run(MPICH + " -n 2" + wrap + "./app");
    String cpu = shell.run("sed -n 's/Cpus_allowed_list.*[^0-9]//p' /proc/self/status").strip();
    assertThat(
            shell.run(
                "OPTWEAVE_REPEAT=2 SLURM_STEP_ID=0 SLURM_PROCID=5 taskset -c "
                    + cpu
                    + wrap
                    + "/bin/grep Cpus_allowed_list /proc/self/status"))
        .endsWith(":\t" + cpu + "\n");
    assertRanks("it's a run");

    assertThat(bench.run("record", "--finish", "-o", folder).status()).isZero();
    shell.run("rm app");
    assertRanks("it's a run");
    Run run = bench.open("it's a run").run();
    assertThat(run.repeats().getLast().tasks()).extracting(Repeat.Task::rank).containsExactly(5);
    assertThat(shell.path("it's a run/wrap")).doesNotExist();
  }
}
