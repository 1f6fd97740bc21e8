package dev.optweave.binary.elf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.core.Cache;
import dev.optweave.core.MappedFile;
import dev.optweave.core.Warnings;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompressedSectionTest {
  @TempDir Path folder;
  private final Warnings warnings = new Warnings();

  @ParameterizedTest
  @ValueSource(strings = {"zlib", "zlib-gnu", "zstd"})
  void aLargeSectionIsUnpackedWithOrWithoutTheCache(String method) throws IOException {
    byte[] expected = build(method, 9 << 20);
    Path cache = folder.resolve("cache");
    for (Path place : List.of(cache, cache, folder.resolve("data/no-folder"))) {
      ElfFile file = open(place);
      assertThat(Samples.section(file, ".debug_info").size()).isEqualTo(expected.length);
      MemorySegment bytes = file.bytes(Samples.section(file, ".debug_info"));
      assertThat(bytes.mismatch(MemorySegment.ofArray(expected))).isEqualTo(-1);
      assertThat(bytes.isMapped()).isEqualTo(place.equals(cache));
    }
    assertThat(cache.toFile().list()).hasSize(1);
    assertThat(warnings.list()).isEmpty();
  }

  @Test
  void aRewrittenFileDoesNotGetTheOldBytes() throws IOException {
    build("zstd", 9 << 20);
    Path object = folder.resolve("a.o");
    FileTime time = Files.getLastModifiedTime(object);
    assertThat(Samples.bytes(open(folder.resolve("cache")), ".debug_info")).hasSize(9 << 20);
    Samples.patch(object, Samples.offset(new Shell(folder), "a.o", ".debug_info") + 24, 4, 0);
    Files.setLastModifiedTime(object, time);
    assertThat(Samples.bytes(open(folder.resolve("cache")), ".debug_info").length).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "zlib, 0, 7, unknown compression method 7",
    "zlib, 8, 1000000000000, over the limit of 1032 times",
    "zlib, 8, 4999, doesn't hold the 4999 bytes",
    "zstd, 8, 5001, doesn't hold the 5001 bytes",
    "zlib, 30, 0, can't be decompressed",
    "zstd, 24, 0, can't be decompressed"
  })
  void aDamagedSectionIsSkippedAndTheRestKept(
      String method, int offset, long value, String expected) throws IOException {
    build(method, 5000);
    Samples.patch(
        folder.resolve("a.o"),
        Samples.offset(new Shell(folder), "a.o", ".debug_info") + offset,
        8,
        value);
    ElfFile file = open(folder.resolve("cache"));
    assertThat(Samples.bytes(file, ".debug_info")).isEmpty();
    assertThat(Samples.bytes(file, ".text")).containsExactly(42);
    assertThat(warnings.list()).singleElement().asString().contains("a.o: .debug_info", expected);
  }

  private byte[] build(String method, int size) throws IOException {
    byte[] data = new byte[size];
    Random random = new Random(1);
    for (int i = 0; i < size; i += 100) {
      data[i] = (byte) random.nextInt();
    }
    Files.write(folder.resolve("data"), data);
    Shell shell = new Shell(folder);
    shell.write("a.s", ".byte 42\n.section .debug_info\n.incbin \"data\"\n");
    shell.run("as a.s -o a.o && objcopy --compress-debug-sections=" + method + " a.o");
    assertThat(Files.size(shell.path("a.o"))).isLessThan(size / 2);
    return data;
  }

  private ElfFile open(Path cache) {
    Path path = folder.resolve("a.o");
    return new ElfFile("a.o", path, MappedFile.open(path), new Cache(cache, 1 << 30), warnings);
  }
}
