package dev.optweave.profile.tau;

import static java.lang.Double.NaN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.core.Warnings;
import dev.optweave.profile.ranks.Metric;
import dev.optweave.profile.ranks.RankValues;
import dev.optweave.profile.ranks.Series;
import dev.optweave.profile.ranks.Timer;
import dev.optweave.testkit.Fuzz;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * One run in each of TAU's forms: rank 0 has two threads, rank 1 is missing, and rank 2 has one.
 */
class TauFilesTest {
  private record Row(String name, String group, double calls, double exclusive, double inclusive) {}

  private static final String SOLVE = "void solve(\"x\") [{a.c} {7,1}-{9,1}]";
  private static final int[][] THREADS = {{0, 0}, {0, 1}, {2, 0}};
  private static final List<String> METRICS = List.of("PAPI_TOT_INS", "TIME");
  private static final List<Row> ROWS =
      List.of(
          new Row(".TAU application", "TAU_DEFAULT", 1, 10, 135),
          new Row(SOLVE, "TAU_USER", 4, 100, 125),
          new Row("MPI_Wait()  ", "MPI", 8, 20, 20),
          new Row("MPI_Isend() [THROTTLED]", "TAU_DISABLE", 100001, 5, 5),
          new Row(SOLVE + "   => MPI_Wait()  ", "TAU_CALLPATH|MPI", 8, 20, 20),
          new Row("[SAMPLE] solve [{a.c} {8}]", "TAU_SAMPLE", 3, 90, 90));

  @TempDir Path folder;
  private final Warnings warnings = new Warnings();

  @ParameterizedTest
  @ValueSource(strings = {"text", "xml", "xml.gz", "ppk", "ppk.gz"})
  void everyFormGivesTheSameValues(String form) throws IOException {
    Path path = write(form);
    assertThat(TauFiles.recognises(path)).isTrue();
    RankValues values = TauFiles.read(path, warnings);
    assertThat(values.metrics()).extracting(Metric::name).containsExactly("TIME", "PAPI_TOT_INS");
    assertThat(values.threads()).hasSize(3);
    assertThat(values.series().getFirst().values()).containsExactly(220, NaN, 330);
    assertThat(values.find("sum/value/TIME/MPI").values()).containsExactly(50, NaN, 75);
    assertThat(values.find("sum/value/TIME/MPI_*()").values()).containsExactly(40, NaN, 60);
    assertThat(values.find("timer/inclusive/PAPI_TOT_INS/" + SOLVE).values())
        .containsExactly(2500, NaN, 3750);
    assertThat(values.find("timer/calls//MPI_Wait()").values()).containsExactly(16, NaN, 8);
    assertThat(values.find("call_path/exclusive/TIME/" + SOLVE + " => MPI_Wait()")).isNotNull();
    assertThat(values.find("counter/total//Message size for reduce").values())
        .containsExactly(48, NaN, 24);
    assertThat(values.find("metadata/value//nCells").values()).containsExactly(300, NaN, 302);
    assertThat(values.timers()).extracting(Timer::place).contains(new Timer.Place("a.c", 7, null));
    assertThat(warnings.list()).singleElement().asString().endsWith("2 of 3 ranks; missing: 1");
  }

  @Test
  void aWrongCountOfTimersIsRefusedWithBothNumbers() throws IOException {
    Path file = write("text").resolve("MULTI__TIME/profile.2.0.0");
    Files.writeString(file, Files.readString(file).replace("6 templated", "7 templated"));
    assertThatThrownBy(() -> TauFiles.read(folder, warnings))
        .hasMessage(file + ": announces 7 timers, but holds 6");
  }

  @Test
  void aRankThatLacksOneMetricIsMissingThere() throws IOException {
    Files.delete(write("text").resolve("MULTI__PAPI_TOT_INS/profile.2.0.0"));
    RankValues values = TauFiles.read(folder, warnings);
    assertThat(values.find("sum/value/PAPI_TOT_INS/MPI").values()).containsExactly(500, NaN, NaN);
    assertThat(values.find("sum/value/TIME/MPI").values()).containsExactly(50, NaN, 75);
  }

  @Test
  void anExternalEntityIsNotRead() throws IOException {
    Path other = Files.writeString(folder.resolve("other"), "300");
    String text =
        "<profile_xml/><!DOCTYPE all [<!ENTITY e SYSTEM '%s'>]>".formatted(other.toUri())
            + merged().replace(">300<", ">&e;<");
    Path file = Files.writeString(folder.resolve("tauprofile.xml"), text);
    assertThatThrownBy(() -> TauFiles.read(file, warnings)).hasMessageEndingWith("well-formed XML");
  }

  @ParameterizedTest
  @ValueSource(strings = {"text", "xml", "ppk"})
  void damageGivesValuesOrOneLine(String form) throws IOException {
    Path path = write(form);
    Path file = form.equals("text") ? path.resolve("MULTI__PAPI_TOT_INS/profile.0.0.0") : path;
    Fuzz.Reader<Path> reader = it -> TauFiles.read(it, warnings).series().forEach(Series::values);
    assertThat(Fuzz.rounds(80).fileOf(path, file, reader)).isPositive();
  }

  private Path write(String form) throws IOException {
    if (form.equals("text")) {
      for (String metric : METRICS) {
        Path of = Files.createDirectory(folder.resolve("MULTI__" + metric));
        for (int[] id : THREADS) {
          Files.writeString(
              of.resolve("profile.%d.0.%d".formatted(id[0], id[1])), text(metric, id[0]));
        }
      }
      return folder;
    }
    Path file = folder.resolve("run");
    try (OutputStream plain = Files.newOutputStream(file);
        OutputStream out = form.endsWith(".gz") ? new GZIPOutputStream(plain) : plain) {
      out.write(form.startsWith("xml") ? merged().getBytes(UTF_8) : packed());
    }
    return file;
  }

  private static double scale(String metric, int rank) {
    return (rank + 1) * (metric.equals("TIME") ? 1 : 10);
  }

  private static String metadata(int rank) {
    return "<metadata><attribute><name>nCells</name><value>%d</value></attribute></metadata>"
        .formatted(300 + rank);
  }

  private static String text(String metric, int rank) {
    StringBuilder text = new StringBuilder("6 templated_functions_MULTI_" + metric + "\r\n");
    text.append("# Name Calls Subrs Excl Incl ProfileCalls # " + metadata(rank) + "\r\n");
    double scale = scale(metric, rank);
    for (Row row : ROWS) {
      text.append(
          "\"%s\" %s 0 %s %s 0 GROUP=\"%s\" \r\n"
              .formatted(
                  row.name, row.calls, scale * row.exclusive, scale * row.inclusive, row.group));
    }
    return text
        + "0 aggregates\r\n1 userevents\r\n# eventname\r\n\"Message size for reduce\" 3 12 4 8 224\r\n";
  }

  private static String merged() {
    StringBuilder xml = new StringBuilder("<profile_xml><definitions thread='*'>");
    METRICS.forEach(
        it ->
            xml.append(
                "<metric id='%d'><name>%s</name></metric>".formatted(METRICS.indexOf(it), it)));
    for (Row row : ROWS) {
      xml.append(
          "<event id='%d'><name><![CDATA[%s]]></name><group>%s</group></event>"
              .formatted(ROWS.indexOf(row), row.name, row.group));
    }
    xml.append(
        "<userevent id='0'><name>Message size for reduce</name></userevent></definitions></profile_xml>");
    for (int[] id : THREADS) {
      String key = id[0] + ".0." + id[1];
      xml.append(
          "\0<profile_xml><thread id='%s' node='%d' context='0' thread='%d'>%s</thread>"
              .formatted(key, id[0], id[1], metadata(id[0])));
      xml.append("<profile thread='" + key + "'><interval_data metrics='0 1 '>");
      for (Row row : ROWS) {
        xml.append("\n" + ROWS.indexOf(row) + " " + row.calls + " 0");
        for (String metric : METRICS) {
          xml.append(
              " "
                  + scale(metric, id[0]) * row.exclusive
                  + " "
                  + scale(metric, id[0]) * row.inclusive);
        }
      }
      xml.append(
          "</interval_data><atomic_data>0 3 12 4 8 224</atomic_data></profile></profile_xml>");
    }
    return xml.toString();
  }

  private static byte[] packed() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeChars("PPK");
    put(out, 2, 1, 0, 0, 0, THREADS.length);
    for (int[] id : THREADS) {
      put(out, id[0], 0, id[1], 1, "nCells", "" + (300 + id[0]));
    }
    put(out, 2, METRICS.get(0), METRICS.get(1), ROWS.size());
    for (Row row : ROWS) {
      put(out, row.group);
    }
    put(out, ROWS.size());
    for (Row row : ROWS) {
      put(out, row.name, 1, ROWS.indexOf(row));
    }
    put(out, 1, "Message size for reduce", THREADS.length);
    for (int[] id : THREADS) {
      put(out, id[0], 0, id[1], ROWS.size());
      for (Row row : ROWS) {
        put(out, ROWS.indexOf(row), row.calls, 0.0);
        for (String metric : METRICS) {
          put(out, scale(metric, id[0]) * row.exclusive, scale(metric, id[0]) * row.inclusive);
        }
      }
      put(out, 1, 0, 3, 4.0, 12.0, 8.0, 224.0);
    }
    return bytes.toByteArray();
  }

  private static void put(DataOutputStream out, Object... items) throws IOException {
    for (Object item : items) {
      switch (item) {
        case Integer whole -> out.writeInt(whole);
        case Double number -> out.writeDouble(number);
        default -> out.writeUTF(item.toString());
      }
    }
  }
}
