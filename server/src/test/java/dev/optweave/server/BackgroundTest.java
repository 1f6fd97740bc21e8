package dev.optweave.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.junit.jupiter.api.Test;

class BackgroundTest {
  @Test
  void programsOfBackgroundWorkGiveWayAndLeaveOneProcessorFree() {
    int processors = numberFrom("nproc");
    int niceness = numberFrom("nice");

    assertThat(Background.call(() -> numberFrom("nproc"))).isEqualTo(Math.max(1, processors - 1));
    assertThat(Background.call(() -> numberFrom("nice"))).isEqualTo(Math.min(19, niceness + 10));
    assertThat(numberFrom("nproc")).isEqualTo(processors);
  }

  private static int numberFrom(String program) {
    ProcessBuilder builder = new ProcessBuilder(program);
    builder.environment().keySet().removeIf(name -> name.startsWith("OMP_")); // nproc obeys them.
    try (var output = builder.start().inputReader()) {
      return Integer.parseInt(output.readLine());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
