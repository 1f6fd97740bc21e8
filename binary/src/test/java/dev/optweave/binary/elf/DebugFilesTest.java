package dev.optweave.binary.elf;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.core.Warnings;
import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DebugFilesTest {
  private static final String SPLIT =
      "objcopy --only-keep-debug app app.debug && objcopy -S --add-gnu-debuglink=app.debug app";

  @TempDir Path folder;
  private final Warnings warnings = new Warnings();

  @ParameterizedTest
  @ValueSource(strings = {"sha1", "none"})
  void aLinkIsFollowedOnlyToTheSameBuild(String id) {
    Shell shell = Samples.shell(folder);
    String compile = "g++ -g a.cpp -Wl,--build-id=" + id;
    shell.run(
        compile
            + " -o app && "
            + SPLIT
            + " && mkdir .debug bin && mv app.debug .debug && ln -s ../app bin/alias");
    ElfFile binary = open("bin/alias");
    ElfFile found = finder().find(binary, warnings);
    assertThat(found.path()).isEqualTo(shell.path(".debug/app.debug"));
    assertThat(found.hasCode()).isFalse();
    assertThat(found.cursorAt(Samples.symbol(found, "main").address())).isNull();
    assertThat(finder().find(found, warnings)).isSameAs(found);
    assertThat(warnings.list()).isEmpty();

    shell.run("rm .debug/app.debug && " + compile + " -O1 -o app.debug");
    assertThat(finder().find(binary, warnings)).isSameAs(binary);
    assertThat(warnings.list())
        .hasSize(2)
        .anyMatch(w -> w.contains("app.debug: does not match"))
        .anyMatch(w -> w.contains("app.debug was not found"));
  }

  @Test
  void aBuildIdLeadsIntoADebugFolder() {
    Shell shell = Samples.shell(folder);
    shell.run(
        """
        g++ -g a.cpp -Wl,--build-id=0x12345678 -o app
        mkdir -p debug/.build-id/12
        objcopy --only-keep-debug app debug/.build-id/12/345678.debug
        strip app
        """);
    assertThat(finder().find(open("app"), warnings).path()).endsWithRaw(Path.of("12/345678.debug"));
    assertThat(warnings.list()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-5"})
  void aSupplementIsUsedOnlyIfItMatches(String flag) {
    Shell shell = Samples.shell(folder);
    String shrink = " a.cpp -o app && cp app twin && dwz " + flag + " -m common.debug app twin";
    shell.run("g++ -g" + shrink + " && cp app first");
    ElfFile first = open("first");
    assertThat(requireNonNull(finder().supplement(first, warnings)).path())
        .isEqualTo(shell.path("common.debug"));
    assertThat(warnings.list()).isEmpty();

    shell.run("rm common.debug && g++ -g -DPair=Couple" + shrink);
    assertThat(finder().supplement(first, warnings)).isNull();
    assertThat(warnings.list()).anyMatch(w -> w.contains("common.debug: does not match"));
  }

  private DebugFiles finder() {
    return new DebugFiles(List.of(folder.resolve("debug")));
  }

  private ElfFile open(String name) {
    return ElfFile.open(folder.resolve(name), warnings);
  }
}
