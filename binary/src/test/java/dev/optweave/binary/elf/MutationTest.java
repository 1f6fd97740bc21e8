package dev.optweave.binary.elf;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.binary.unwind.CallFrames;
import dev.optweave.core.Cache;
import dev.optweave.core.InputException;
import dev.optweave.core.MappedFile;
import dev.optweave.core.Warnings;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.BeforeContainer;

/** Whatever is overwritten, a file is refused on opening, or else every question gets an answer. */
class MutationTest {
  private static final long[] VALUES = {0, 1, 0x7f, 0x80, -1, -2, Long.MAX_VALUE, Long.MIN_VALUE};
  private static final List<byte[]> images = new ArrayList<>();
  private static byte[] archive = {};

  @BeforeContainer
  static void build() throws IOException {
    Shell shell = Samples.shell(Files.createTempDirectory("optweave-test"));
    shell.run(
        """
        g++ -O2 -g -fPIC -c a.cpp -o x86.o
        aarch64-linux-gnu-g++ -O2 -g -gz -fPIC -c a.cpp -o arm.o
        g++ x86.o -Wl,-z,pack-relative-relocs,-z,noseparate-code,-z,norelro -o app
        objcopy --compress-debug-sections=zstd --add-gnu-debuglink=x86.o app
        llvm-objcopy-19 --strip-sections app bare
        echo nop | as -o a-name-longer-than-the-field.o
        ar qc x.a a-name* a-name*
        """);
    for (String name : List.of("x86.o", "arm.o", "app", "bare")) {
      images.add(Files.readAllBytes(shell.path(name)));
    }
    archive = Files.readAllBytes(shell.path("x.a"));
    shell.run("rm ./* && rmdir \"$PWD\"");
  }

  @Property(tries = 2000, seed = "1", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
  void aDamagedFileIsRefusedOrRead(@ForAll long seed) {
    Random random = new Random(seed);
    byte[] image = mutate(images.get(random.nextInt(images.size())), random);
    MappedFile mapped = new MappedFile(Arena.ofAuto().allocateFrom(JAVA_BYTE, image), "");
    Path path = Path.of("mutant");
    ElfFile file;
    try {
      file = new ElfFile("mutant", path, mapped, new Cache(path, 0), new Warnings());
    } catch (InputException e) {
      assertThat(e).hasMessageStartingWith("mutant: ").hasMessageNotContaining("\n");
      return;
    }
    askEverything(file);
  }

  @Property(tries = 300, seed = "1", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
  void aDamagedArchiveIsRefusedOrRead(@ForAll long seed) throws IOException {
    Path path =
        Files.write(Files.createTempFile("optweave-test", ".a"), mutate(archive, new Random(seed)));
    try {
      Archive.members(path, new Warnings())
          .forEach(member -> askEverything(member.open(new Warnings())));
    } catch (InputException e) {
      assertThat(e).hasMessageStartingWith(path.toString()).hasMessageNotContaining("\n");
    } finally {
      Files.delete(path);
    }
  }

  /** Half of the changes hit the two ends of the file, where its headers are. */
  private static byte[] mutate(byte[] original, Random random) {
    byte[] image = original.clone();
    for (int changes = 1 << random.nextInt(7); changes > 0; changes--) {
      int at =
          switch (random.nextInt(4)) {
            case 0 -> random.nextInt(Math.min(image.length, 900));
            case 1 -> image.length - 1 - random.nextInt(Math.min(image.length, 2400));
            default -> random.nextInt(image.length);
          };
      int size = 1 << random.nextInt(4);
      long value =
          random.nextBoolean() ? VALUES[random.nextInt(VALUES.length)] : random.nextInt(256);
      for (int i = 0; i < size && (at & -size) + i < image.length; i++) {
        image[(at & -size) + i] = (byte) (value >> (8 * i));
      }
    }
    return random.nextInt(20) == 0 ? Arrays.copyOf(image, random.nextInt(image.length)) : image;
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
