package dev.optweave.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.core.InputException;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceTextTest {
  @TempDir Path folder;

  @Test
  void linesAreCountedAsCompilersCountThem() throws IOException {
    SourceText text = read("a\r\nb\rc\f\n\n__LINE__".getBytes(UTF_8));
    for (String compiler : List.of("gcc", "clang-19")) {
      assertThat(new Shell(folder).run(compiler + " -E -P a.c").strip())
          .endsWith(Integer.toString(text.lineCount()));
    }
    assertThat(List.of(0, 2, 5, 6)).map(text::line).containsExactly("", "b", "__LINE__", "");
  }

  @Test
  void encodingsGiveTheSameText() throws IOException {
    String line = "/* größe */ for (;;);\n";
    for (byte[] bytes :
        List.of(
            line.getBytes(UTF_8),
            ("\ufeff" + line).getBytes(UTF_8),
            line.getBytes(ISO_8859_1),
            line.getBytes(UTF_16))) {
      assertThat(read(bytes).text()).isEqualTo(line);
    }
    assertThat(read(line.getBytes(UTF_8)).loops().all().getFirst().column()).isEqualTo(15);
    assertThat(read(line.getBytes(ISO_8859_1)).loops().all().getFirst().column()).isEqualTo(13);
  }

  @Test
  void aFingerprintIgnoresOnlyWhiteSpace() throws IOException {
    SourceText text = read("x = 1;\n\tx=1; \nx = 2;\n".getBytes(UTF_8));
    assertThat(text.fingerprint(1))
        .isEqualTo(text.fingerprint(2))
        .isNotEqualTo(text.fingerprint(3));
  }

  @Test
  void whatIsNoSourceIsRefusedByName() {
    new Shell(folder).run("mkfifo pipe.c; truncate -s 65M huge.c; printf 'a\\0b' > binary.c");
    Map.of("pipe.c", "regular", "huge.c", "64 MiB", "binary.c", "NUL", "gone.c", "no such file")
        .forEach(
            (name, cause) ->
                assertThatThrownBy(() -> SourceText.read(folder.resolve(name)))
                    .isInstanceOf(InputException.class)
                    .hasMessageContainingAll(name, cause));
  }

  @Test
  void aStrayNulIsABlank() throws IOException {
    SourceText text = read(("x;\n".repeat(500) + "for\0(;;);").getBytes(UTF_8));
    assertThat(text.loops().all()).map(SourceLoop::line).containsExactly(501);
  }

  @Test
  void theNameGivesTheLanguage() {
    assertThat(List.of("a.c", "a.C", "c++/12.2/vector", "a.F90", "a.for", "a.S"))
        .map(name -> SourceLanguage.of(name).name())
        .containsExactly("C", "CPP", "CPP", "FORTRAN", "FORTRAN_FIXED", "OTHER");
  }

  private SourceText read(byte[] bytes) throws IOException {
    return SourceText.read(Files.write(folder.resolve("a.c"), bytes));
  }
}
