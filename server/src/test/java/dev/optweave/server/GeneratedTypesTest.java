package dev.optweave.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.query.Queries;
import dev.optweave.query.share.SharedReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class GeneratedTypesTest {
  private static final Path FILE = Path.of("../web/src/api/generated.ts");

  @Test
  void theExplorersTypesAreThoseOfTheRecords() throws IOException {
    String wanted = TypeScript.of(Queries.EXPLORER, SharedReport.class);
    if (Boolean.getBoolean("optweave.update")) {
      Files.writeString(FILE, wanted);
    }
    assertThat(FILE).as("stale: run scripts/generate-types").hasContent(wanted);
  }
}
