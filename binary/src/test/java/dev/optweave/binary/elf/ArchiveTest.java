package dev.optweave.binary.elf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.core.InputException;
import dev.optweave.core.Warnings;
import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchiveTest {
  @TempDir Path folder;
  private final Warnings warnings = new Warnings();

  @BeforeEach
  void assemble() {
    new Shell(folder)
        .run(
            """
        mkdir lib other
        echo '.globl one; one: ret' | as -o a.o
        echo '.globl two; two: ret' | as -o 'a name longer than the field.o'
        echo '.globl three; three: ret' | as -o other/a.o
        printf odd > notes.txt
        """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"ar qc", "ar qcT", "llvm-ar-19 --format=bsd qc"})
  void membersAreListedInOrder(String ar) {
    new Shell(folder).run(ar + " lib/x.a notes.txt a.o a\\ name* other/a.o");
    Path path = folder.resolve("lib/x.a");
    assertThat(Archive.isArchive(path)).isTrue();
    List<Archive.Member> members = Archive.members(path, warnings);
    assertThat(members.stream().map(m -> m.open(warnings).symbols().getFirst().name()))
        .containsExactly("one", "two", "three");
    assertThat(members.stream().map(Archive.Member::name)).doesNotHaveDuplicates();
    assertThat(members.get(1).open(warnings).name())
        .startsWith(path + "(")
        .endsWith("a name longer than the field.o)");
    assertThat(warnings.list()).singleElement().asString().contains("notes.txt): is text");
  }

  @Test
  void aThinArchiveNamesTheMemberThatIsGone() {
    new Shell(folder).run("ar qcT x.a a.o other/a.o && rm other/a.o");
    assertThat(Archive.members(folder.resolve("x.a"), warnings)).hasSize(1);
    assertThat(warnings.list()).singleElement().asString().contains("other/a.o: no such file");
  }

  @ParameterizedTest
  @CsvSource({
    "ar qc x.a, is an empty archive",
    "ar qc x.a notes.txt, holds no ELF file",
    "ar qc y.a a.o; head -c -9 y.a > x.a, cut short"
  })
  void anArchiveWithNothingToShowIsRefused(String making, String expected) {
    new Shell(folder).run(making);
    assertThatThrownBy(() -> Archive.members(folder.resolve("x.a"), warnings))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("x.a: ", expected);
  }
}
