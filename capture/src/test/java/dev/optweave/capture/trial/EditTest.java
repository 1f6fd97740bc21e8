package dev.optweave.capture.trial;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.capture.build.Scratch;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EditTest {
  private static final String MARK = "\357\273\277";

  @Property(tries = 40, seed = "7")
  void patchMakesOfAFileWhatTheCopyHolds(
      @ForAll @Size(min = 1, max = 4) Set<@IntRange(min = 1, max = 20) Integer> changed,
      @ForAll @IntRange(max = 31) int form)
      throws IOException {
    String end = (form & 1) == 0 ? "\n" : "\r\n";
    String other = (form & 2) == 0 ? "caf\303\251" : "caf\351";
    List<String> before = new ArrayList<>();
    List<String> after = new ArrayList<>();
    List<Edit.Line> lines = new ArrayList<>();
    for (int number = 1; number <= 20; number++) {
      String old = changed.contains(number) ? "\tline " + number : other;
      List<String> now =
          !changed.contains(number)
              ? List.of(old)
              : (form & 4) == 0 ? List.of("#pragma", old) : List.of("other " + number);
      before.add(old);
      after.addAll(now);
      if (changed.contains(number)) {
        lines.add(new Edit.Line(number, old, now));
      }
    }
    String start = (form & 8) == 0 ? "" : MARK;
    String last = (form & 16) == 0 ? end : "";
    try (Scratch scratch = Scratch.in(Path.of(System.getProperty("java.io.tmpdir")))) {
      Shell shell = new Shell(scratch.path().toRealPath());
      Path file =
          Files.writeString(
              shell.path("a b.c"), start + String.join(end, before) + last, ISO_8859_1);
      Edit edit = Edit.of(file, file, lines);
      shell.write("change", edit.patch(shell.folder()));
      shell.run("patch -p1 -F0 <change");
      assertThat(Files.readAllBytes(file)).isEqualTo(edit.edited());
      assertThat(Files.readString(file, ISO_8859_1).lines())
          .containsExactlyElementsOf((start + String.join(end, after)).lines().toList());
      assertThat(edit.moved(20)).isEqualTo(after.size());
    }
  }

  @Test
  void aLineThatHasChangedSinceGetsNoEdit(@TempDir Path folder) {
    Path file = new Shell(folder).write("a.c", "one\ntwo more\n");
    assertThat(Edit.of(file, file, List.of(new Edit.Line(2, "two", List.of("2"))))).isNull();
    assertThat(Edit.of(file, file, List.of(new Edit.Line(9, "two", List.of("2"))))).isNull();
  }
}
