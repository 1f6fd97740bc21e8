package dev.optweave.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.core.InputException;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Random;

/** Reads seeded mutations of a file. Any exception but a refusal fails the test. */
final class Mutations {
  private static final String SYNTAX = "{}[]\"':,\\\n 09-()<#";

  private Mutations() {}

  /** Returns how many were refused or found damaged. */
  static int damagedOf(byte[] original, int rounds, Shell shell) throws IOException {
    Random random = new Random(4);
    int damaged = 0;
    for (int round = 0; round < rounds; round++) {
      byte[] bytes =
          Arrays.copyOf(
              original, round % 4 == 0 ? 1 + random.nextInt(original.length) : original.length);
      for (int change = random.nextInt(20); change >= 0; change--) {
        bytes[random.nextInt(bytes.length)] =
            (byte)
                (random.nextBoolean()
                    ? random.nextInt()
                    : SYNTAX.charAt(random.nextInt(SYNTAX.length())));
      }
      try {
        damaged +=
            RecordFiles.read(Files.write(shell.path("mutated"), bytes)).damage() == null ? 0 : 1;
      } catch (InputException e) {
        assertThat(e.getMessage()).contains("mutated: ").doesNotContain("\n");
        damaged++;
      }
    }
    return damaged;
  }
}
