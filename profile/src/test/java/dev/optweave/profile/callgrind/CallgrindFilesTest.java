package dev.optweave.profile.callgrind;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.core.Lane;
import dev.optweave.core.Warnings;
import dev.optweave.profile.Frames;
import dev.optweave.profile.Profile;
import dev.optweave.testkit.Fuzz;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CallgrindFilesTest {
  private static final String DUMP =
      """
      # callgrind format
      creator: callgrind-3.19.0
      pid: 7
      positions: instr line
      events: Ir Dr
      summary: 999 999

      ob=(1) /bin/app
      fl=(1) /src/x/../a.c
      fn=(1) main
      0x100 10 5 1
      fi=(2) /src/b.h
      +4 -7 3
      jfi=(3) /src/c.c
      jcnd=1/2 +40 *
      * *
      cob=(2) /lib/libc.so
      cfi=(3)
      cfn=(2) sort'2
      calls=6 0x900 50
      +2 * 70 20
      fe=(1)
      +8 +8 2 2
      fi=(2)
      cfn=(3) (below main)
      calls=1 +16 *
      * * 9

      fn=(3)
      0x11c 20 9

      totals: 19 3
      """;
  private static final List<String> COSTS =
      List.of(
          "Ir 5 /bin/app main /src/a.c:10 100",
          "Dr 1 /bin/app main /src/a.c:10 100",
          "Ir 3 /bin/app main /src/b.h:3 104",
          "Ir 2 /bin/app main /src/a.c:11 10c",
          "Dr 2 /bin/app main /src/a.c:11 10c",
          "Ir 9 /bin/app (below main) /src/a.c:20 11c");

  private final Warnings warnings = new Warnings();

  @Test
  void namesAndPositionsAreExpandedAndCallsKeptApart() throws IOException {
    Profile profile = read(DUMP);
    assertThat(costs(profile)).isEqualTo(COSTS);
    assertThat(profile.calls())
        .map(
            it ->
                "%s > %s: %s times, %s %s"
                    .formatted(
                        place(profile, it.caller()),
                        place(profile, it.callee()),
                        it.count(),
                        it.weight(0),
                        it.weight(1)))
        .containsExactly(
            "/bin/app main /src/b.h:3 106 > /lib/libc.so sort /src/c.c:50 900: 6 times, 70 20",
            "/bin/app main /src/b.h:11 10c > /bin/app (below main) /src/b.h:11 11c: 1 times, 9 0");
    assertThat(warnings.list()).isEmpty();
  }

  @Test
  void aFileSavedOnWindowsReadsTheSame() throws IOException {
    assertThat(costs(read("\uFEFF" + DUMP.strip().replace("\n", " \r\n")))).isEqualTo(COSTS);
    assertThat(warnings.list()).isEmpty();
  }

  @Test
  void aFileCutAnywhereGivesItsWholeLinesAndAWarning() throws IOException {
    for (int end = DUMP.indexOf("summary"); end < DUMP.length() - 1; end++) {
      Warnings said = new Warnings();
      List<String> costs = costs(read(DUMP.substring(0, end).getBytes(UTF_8), said));
      assertThat(costs).isEqualTo(COSTS.subList(0, costs.size()));
      assertThat(said.list()).singleElement().asString().contains("cut off");
    }
    assertThatThrownBy(() -> read(DUMP.substring(0, 40))).hasMessageContaining("no events: line");
  }

  @Test
  void damageIsCountedAndTheRestIsUsed() throws IOException {
    assertThat(costs(read(DUMP.replace("0x11c 20 9", "0x11c 20 nine"))))
        .isEqualTo(COSTS.subList(0, 5));
    assertThat(String.join("\n", warnings.list()))
        .contains("1 lines can't be read", "the first is line 30", "not the sum of its costs");
  }

  @Test
  void theEmptyFileOfARunStandsForItsThreadsWhoseEventsMayDiffer(@TempDir Path folder) {
    Shell shell = new Shell(folder);
    shell.write("out-01", "pid: 7\nthread: 1\nevents: Ir\nfn=(1) f\n1 4\n");
    shell.write("out-02", "pid: 7\nthread: 2\nevents: Dr Ir\nfn=(1) g\n1 . 6\nevents: Dr\n2 8");
    shell.write("other-01", "pid: 8\nevents: Ir\nfn=h\n1 100\n");
    Profile profile = CallgrindFiles.read(shell.write("out", ""), warnings);
    assertThat(profile.lanes()).map(Lane::key).containsExactly("p7/1", "p7/2");
    assertThat(costs(profile))
        .map(it -> it.substring(0, 8))
        .containsExactly("Ir 4 - f", "Ir 6 - g", "Dr 8 - g");
    assertThat(CallgrindFiles.read(folder, warnings).lanes()).hasSize(3);
    assertThat(CallgrindFiles.recognises(shell.write("a.c", "int main() {}\n"))).isFalse();
  }

  @Test
  void noDamageGivesMoreThanAMessage(@TempDir Path folder) {
    Fuzz.Reader<Path> reader =
        file -> {
          Profile profile = CallgrindFiles.read(file, warnings);
          assertThat(IntStream.range(0, profile.size())).allMatch(it -> profile.weight(it) > 0);
        };
    Fuzz.rounds(300).file(new Shell(folder).write("callgrind.out", DUMP), reader);
  }

  private Profile read(String text) throws IOException {
    Profile profile = read(text.getBytes(UTF_8), warnings);
    assertThat(profile.hasTimes()).isFalse();
    return profile;
  }

  private static Profile read(byte[] bytes, Warnings said) throws IOException {
    Path file = Files.write(Files.createTempFile("callgrind", ".out"), bytes);
    try {
      return CallgrindFiles.read(file, said);
    } finally {
      Files.delete(file);
    }
  }

  private static List<String> costs(Profile profile) {
    return IntStream.range(0, profile.size())
        .mapToObj(
            it ->
                "%s %s %s"
                    .formatted(
                        profile.events().get(profile.event(it)).name(),
                        profile.weight(it),
                        place(profile, profile.stacks().frame(profile.stack(it)))))
        .toList();
  }

  private static String place(Profile profile, int frame) {
    Frames frames = profile.frames();
    Frames.Name name = Objects.requireNonNull(frames.name(frame));
    String file = frames.file(frame) < 0 ? "-" : frames.files().get(frames.file(frame)).path();
    return "%s %s %s:%s %x"
        .formatted(file, name.function(), name.sourceFile(), name.line(), name.address());
  }
}
