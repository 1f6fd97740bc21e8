package dev.optweave.binary.unwind;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Samples;
import dev.optweave.core.Warnings;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallFramesTest {
  private static final Map<String, Integer> REGISTERS =
      Map.of("rbp", 6, "rsp", 7, "x29", 29, "sp", 31);
  private static final String FDE = "^(\\w+) \\w+ \\w+ FDE .*pc=(\\w+)\\.\\.(\\w+)";

  @TempDir Path folder;
  private final Warnings warnings = new Warnings();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "g++ -O2",
        "g++ -O0 -fuse-ld=gold",
        "clang++-19 -O2 -fuse-ld=lld",
        "aarch64-linux-gnu-g++ -O2 -mbranch-protection=standard",
        "g++ -O2 -g -fno-asynchronous-unwind-tables -fno-exceptions '-Dtry=if (x)' '-Dcatch(d)=else for (d = 1;;)'"
      })
  void rangesAndFrameBasesAgreeWithReadelf(String compiler) {
    Shell shell = Samples.shell(folder);
    String listing = shell.run(compiler + " a.cpp -o app && readelf -wF app");
    CallFrames frames = read(open("app"));
    List<MatchResult> entries = Samples.rows(listing, FDE + "((?:\\n.+)*)");
    assertThat(frames.size()).isEqualTo(entries.size());
    for (MatchResult entry : entries) {
      int i = frames.indexAt(Samples.hex(entry, 3) - 1);
      assertThat(List.of(frames.start(i), frames.end(i)))
          .containsExactly(Samples.hex(entry, 2), Samples.hex(entry, 3));
      Matcher row = Pattern.compile("\\n(\\w{16}) (?:exp|(\\w+)\\+(\\d+))").matcher(entry.group(4));
      while (row.find()) {
        FrameBase expected =
            row.group(2) == null
                ? null
                : new FrameBase(
                    requireNonNull(REGISTERS.get(row.group(2))), Long.parseLong(row.group(3)));
        assertThat(frames.frameBaseAt(Samples.hex(row, 1))).as(row.group()).isEqualTo(expected);
      }
    }
    assertThat(frames.indexAt(0)).isEqualTo(-1);
    assertThat(warnings.list()).isEmpty();
  }

  @Test
  void aColdPartStartsInsideItsFunctionsFrame() {
    Samples.shell(folder).run("g++ -O2 a.cpp -o app");
    ElfFile file = open("app");
    CallFrames frames = read(file);
    assertThat(
            frames.startsInsideFrame(
                frames.indexAt(Samples.symbol(file, "guarded.cold").address())))
        .isTrue();
    assertThat(frames.startsInsideFrame(frames.indexAt(Samples.symbol(file, "guarded").address())))
        .isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--target=aarch64-linux-gnu", "-fbasic-block-sections=all"})
  void landingPadsAreThoseThatTheCompilerLists(String flags) {
    Shell shell = Samples.shell(folder);
    String assembly =
        shell.run(
            "clang++-19 -O2 "
                + flags
                + " -S a.cpp && clang++-19 "
                + flags
                + " -Wa,-L -c a.s && cat a.s");
    ElfFile file = open("a.o");
    List<LandingPad> expected = new ArrayList<>();
    for (MatchResult row :
        Samples.rows(assembly, "Call between (\\S+) and (\\S+)\\n.*jumps to (\\S+)")) {
      long[] places = new long[3];
      Arrays.setAll(places, i -> Samples.symbol(file, row.group(i + 1)).address());
      expected.add(new LandingPad(places[0], places[1], places[2]));
    }
    CallFrames frames = read(file);
    List<LandingPad> found = new ArrayList<>();
    for (int i = 0; i < frames.size(); i++) {
      found.addAll(frames.landingPads(i));
    }
    assertThat(found).isEqualTo(expected);
    assertThat(warnings.list()).isEmpty();
  }

  @Test
  void aDamagedEntryIsSkippedAndTheRestKept() throws IOException {
    Shell shell = Samples.shell(folder);
    List<MatchResult> entries =
        Samples.rows(shell.run("g++ -O2 a.cpp -o app && readelf -wf app"), FDE);
    MatchResult victim = entries.get(3);
    Samples.patch(
        shell.path("app"),
        Samples.offset(shell, "app", ".eh_frame") + (int) Samples.hex(victim, 1) + 4,
        4,
        0x7fffffff);
    CallFrames frames = read(open("app"));
    assertThat(frames.size()).isEqualTo(entries.size() - 1);
    assertThat(frames.indexAt(Samples.hex(victim, 2))).isEqualTo(-1);
    assertThat(warnings.list()).singleElement().asString().contains("app: .eh_frame", "skipped");
  }

  private ElfFile open(String name) {
    return ElfFile.open(folder.resolve(name), warnings);
  }

  private CallFrames read(ElfFile file) {
    return CallFrames.read(file, file, warnings);
  }
}
