package dev.optweave.binary.elf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.core.InputException;
import dev.optweave.core.Warnings;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      clang-19 --target=riscv64-linux -c a.c -o x | RISC-V
      clang-19 --target=powerpc64-linux -c a.c -o x | 64-bit big-endian ELF file for PowerPC
      clang-19 --target=aarch64_be-linux -c a.c -o x | big-endian ELF file for AArch64
      gcc -m32 -c a.c -o x | 32-bit ELF file for x86
      clang-19 --target=arm64-apple-macos -c a.c -o x | Mach-O
      clang-19 --target=x86_64-windows -c a.c -o x | PE/COFF
      clang-19 --target=wasm32 -c a.c -o x | WebAssembly
      clang-19 -flto -c a.c -o x | LLVM bitcode
      gcc -flto -c a.c -o x | slim GCC LTO object
      gzip -c a.c > x | gzip
      echo '#!/bin/sh' > x | script
      cp a.c x | is text
      touch x | is empty
      mkdir x | is a folder
      mkfifo x | pipe
      ln -s /dev/zero x | device
      ln -s x x | can't be read
      true | no such file
      head -c 40 /bin/sh > x | cut short
      head -c -1 /bin/sh > x | cut short
      llvm-objcopy-19 --strip-sections /bin/sh y; head -c 9000 y > x | cut short
      """)
  void theRefusalSaysWhatTheFileIs(String making, String expected) {
    Shell shell = new Shell(folder);
    shell.write("a.c", "int f(void) { return 1; }\n");
    shell.run(making);
    assertRefused(shell.path("x"), expected);
  }

  @ParameterizedTest
  @CsvSource({"16, 4, core dump", "18, 190, CUDA", "18, 999, machine number 999"})
  void theHeaderSaysWhatTheFileIs(int offset, int value, String expected) throws IOException {
    Path file = Files.copy(Path.of("/bin/sh"), folder.resolve("x"));
    Samples.patch(file, offset, 2, value);
    assertRefused(file, expected);
  }

  private static void assertRefused(Path file, String expected) {
    assertThat(Archive.isArchive(file)).isFalse();
    assertThatThrownBy(() -> ElfFile.open(file, new Warnings()))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith(file + ": ")
        .hasMessageContaining(expected)
        .hasMessageNotContaining("\n");
  }
}
