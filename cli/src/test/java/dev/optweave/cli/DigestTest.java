package dev.optweave.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.optweave.cli.RecordBench.Outcome;
import dev.optweave.tables.Database;
import dev.optweave.testkit.Fuzz;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A digest of format 1 opens in every release. Its tables are kept as text, and made Parquet here.
 */
class DigestTest {
  private static final Path SAMPLE = Path.of("src/test/resources/digest-1");

  @TempDir Path folder;

  @BeforeEach
  void writeTheSample() throws IOException {
    try (Database database = Database.open()) {
      for (String line : Files.readAllLines(SAMPLE.resolve("tables.txt"))) {
        String[] table = line.split(": ", 3);
        Path file = Files.createDirectory(folder.resolve(table[0])).resolve("part-0.parquet");
        database.execute(
            "COPY (FROM (VALUES %s) AS t(%s)) TO %s"
                .formatted(table[2], table[1], Database.literal(file.toString())));
      }
    }
    Files.copy(SAMPLE.resolve("digest.json"), folder.resolve("digest.json"));
  }

  @Test
  void itsTraceHasTotals() throws IOException {
    assertThat(first("timeline", "--by", "function"))
        .contains("name:solve", "file:app.c,line:3,calls:2", "inclusiveSeconds:1.1E-6");
    assertThat(first("timeline", "--by", "wait"))
        .contains(
            "kind:late-sender,rank:1",
            "rootLane:0,seconds:7.0E-7",
            "file:app.c,line:9,causeCall:MPI_Send");
    assertThat(first("timeline", "--by", "message"))
        .contains(
            "from:0,to:1,count:1,bytes:64,betweenHosts:true,matched:1,meanLatencySeconds:9.0E-8");
    assertThat(first("timeline", "--by", "lane"))
        .contains("busyPercent:90.0", "criticalSeconds:null", "cells:12");
    assertThat(first("timeline", "--by", "counter")).contains("name:memory", "mean:2.0");
    assertThat(run("summary").out()).contains("/scratch/gone", "throttled");
  }

  @Test
  void itsSamplesCountAsOftenAsTheyWereTaken() throws IOException {
    assertThat(first("hot"))
        .contains("name:solve", "samples:{cycles:30},weights:{cycles:3000}", "calls:6");
  }

  @Test
  void itsTauTablesGiveValuesPerRank() throws IOException {
    Files.copy(
        SAMPLE.resolve("tau.json"),
        folder.resolve("digest.json"),
        StandardCopyOption.REPLACE_EXISTING);
    assertThat(first("ranks", "--timer", "solve()"))
        .contains("calls:2,inclusive:15.0,exclusive:10.0");
    assertThat(first("ranks", "--timer", "halo cells")).contains("value:16.0");
    assertThat(first("ranks", "--timer", "cells")).contains("value:12.0");
  }

  @Test
  void whatItLacksIsRefusedAndNotGuessed() {
    assertRefused("no totals for a time window; open /scratch/gone", "timeline", "--window", "0:1");
    assertRefused("no critical path", "timeline", "--by", "critical-path");
    assertRefused("no objects", "timeline", "--by", "object");
    assertRefused("no events", "export", "--format", "chrome", "-o", folder + "/out.json");
  }

  @Test
  void aDamagedOrNewerDigestIsRefused() throws IOException {
    Path manifest = folder.resolve("digest.json");
    String text = Files.readString(manifest);
    Files.writeString(manifest, text.replace("\"version\": 1", "\"version\": 2"));
    assertRefused("upgrade Optweave", "timeline");
    Files.writeString(manifest, text.replace("\"source\"", "\"other\""));
    assertRefused("lacks a field", "timeline");
    Files.writeString(manifest, text.replace("\"calls\": 4", "\"calls\": 5"));
    assertRefused("calls has 4 of its 5 rows", "timeline");
    Files.writeString(manifest, text.replace("\"sites\": 1,", ""));
    assertRefused("names the site 0", "timeline");
    Files.writeString(manifest, text);
    Files.writeString(folder.resolve("waits/part-0.parquet"), "cut off");
    assertRefused("waits can't be read", "timeline");
  }

  @ParameterizedTest
  @ValueSource(strings = {"digest.json", "calls/part-0.parquet", "lanes/part-0.parquet"})
  void anyDamageGivesAnAnswerOrARefusal(String file) {
    Fuzz.rounds(8)
        .file(
            folder.resolve(file),
            _ -> {
              Outcome outcome = run("summary", "--debug");
              assertThat(outcome.status()).withFailMessage(outcome::err).isIn(0, 2);
            });
  }

  private void assertRefused(String cause, String command, String... options) {
    Outcome outcome = run(command, options);
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains(folder.toString(), cause);
  }

  /** The first row, without quotes. */
  private String first(String command, String... options) throws IOException {
    Outcome outcome =
        run(command, Stream.concat(Stream.of(options), Stream.of("--json")).toArray(String[]::new));
    assertThat(outcome.status()).as(outcome.err()).isZero();
    return new ObjectMapper().readTree(outcome.out()).at("/rows/0").toString().replace("\"", "");
  }

  private Outcome run(String command, String... options) {
    return new RecordBench(folder, folder)
        .run(
            Stream.concat(Stream.of(command, folder.toString()), Stream.of(options))
                .toArray(String[]::new));
  }
}
