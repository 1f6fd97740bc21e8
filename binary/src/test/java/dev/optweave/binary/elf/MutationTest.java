package dev.optweave.binary.elf;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.optweave.binary.unwind.CallFrames;
import dev.optweave.core.Cache;
import dev.optweave.core.MappedFile;
import dev.optweave.core.Warnings;
import dev.optweave.testkit.Fuzz;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever is overwritten, a file is refused on opening, or else every question gets an answer. */
class MutationTest {
  private static Shell shell;

  @BeforeAll
  static void build(@TempDir Path folder) {
    shell = Samples.shell(folder);
    shell.run(
        """
        g++ -O2 -g -fPIC -c a.cpp -o x86.o
        aarch64-linux-gnu-g++ -O2 -g -gz -fPIC -c a.cpp -o arm.o
        g++ x86.o -Wl,-z,pack-relative-relocs,-z,noseparate-code,-z,norelro -o app
        objcopy --compress-debug-sections=zstd --add-gnu-debuglink=x86.o app
        llvm-objcopy-19 --strip-sections app bare
        echo nop | as -o a-name-longer-than-the-field.o
        ar qc x.a a-name* a-name*
        ar qcT thin.a a-name* x.a
        """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"x86.o", "arm.o", "app", "bare"})
  void aDamagedFileIsRefusedOrRead(String name) throws IOException {
    Path path = Path.of("mutant");
    Fuzz.Reader<byte[]> reader =
        image -> {
          MappedFile mapped = new MappedFile(Arena.ofAuto().allocateFrom(JAVA_BYTE, image), "");
          ElfFile file = new ElfFile("mutant", path, mapped, new Cache(path, 0), new Warnings());
          assertThatNoException().isThrownBy(() -> askEverything(file));
        };
    assertThat(Fuzz.rounds(400).bytes(Files.readAllBytes(shell.path(name)), reader)).isPositive();
  }

  @ParameterizedTest
  @ValueSource(strings = {"x.a", "thin.a"})
  void aDamagedArchiveIsRefusedOrRead(String name) {
    Fuzz.Reader<Path> reader =
        path ->
            Archive.members(path, new Warnings())
                .forEach(member -> askEverything(member.open(new Warnings())));
    assertThat(Fuzz.rounds(150).file(shell.path(name), reader)).isPositive();
  }

  private static void askEverything(ElfFile file) {
    Warnings warnings = new Warnings();
    for (Section section : file.sections()) {
      assertThat(file.bytes(section).byteSize()).isIn(0L, section.size());
      file.pointerAt(section.address());
      file.importAt(section.address());
      if (section.isAllocated()) {
        assertThat(file.parse(file.format(section.address()))).isEqualTo(section.address());
      }
    }
    for (Symbol symbol : file.symbols()) {
      assertThat(symbol.section()).isBetween(0, file.sections().size() - 1);
      file.externalAt(symbol.address());
      file.format(symbol.address());
    }
    new DebugFiles(List.of()).find(file, warnings);
    file.dynamicStrings(DynamicSection.NEEDED);
    CallFrames frames = CallFrames.read(file, file, warnings);
    for (int i = 0; i < frames.size(); i++) {
      assertThat(frames.indexAt(frames.start(i))).isEqualTo(i);
      frames.startsInsideFrame(i);
      frames.frameBaseAt(frames.end(i) - 1);
      frames.landingPads(i);
    }
  }
}
