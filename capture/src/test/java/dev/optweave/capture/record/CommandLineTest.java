package dev.optweave.capture.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineTest {
  @Test
  void theWrapperGoesBeforeTheProgramOfEachRank(@TempDir Path folder) {
    new Shell(folder).run("mkdir bin; touch app bin/node bin/ssh bin/env; chmod +x app bin/*");
    for (String expected :
        List.of(
            "W ./app -n 2",
            "mpirun -n 4 W ./app node",
            "/opt/mpi/bin/mpirun --map-by node --mca plm_rsh_agent ssh -np 4 W ./app",
            "mpirun --oversubscribe W env A=1 ./app",
            "mpiexec.hydra -launcher ssh -genv A node -env B=1 -n 1 W ./app 1 : -n 3 W ./app 2",
            "srun -N2 --cpu-bind=cores -J node -l W ./app",
            "W mpirun --app file",
            "W mpirun -n 2 ./missing node",
            "W mpirun -n 1 ./app : -n 1 ./missing")) {
      List<String> words = List.of(expected.replace("W ", "").split(" "));
      CommandLine command = new CommandLine(words, folder, Map.of("PATH", folder + "/bin"));
      assertThat(String.join(" ", command.wrapped(List.of("W")))).isEqualTo(expected);
    }
  }
}
