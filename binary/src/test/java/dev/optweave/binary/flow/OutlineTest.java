package dev.optweave.binary.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.binary.Binary;
import dev.optweave.binary.elf.DebugFiles;
import dev.optweave.binary.elf.ElfFile;
import dev.optweave.binary.elf.Section;
import dev.optweave.core.Warnings;
import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutlineTest {
  @ParameterizedTest
  @ValueSource(strings = {"gcc", "aarch64-linux-gnu-gcc"})
  void everyByteIsInTheFunctionThatTheWholeAnalysisFinds(String compiler, @TempDir Path folder) {
    Shell shell = new Shell(folder);
    shell.write(
        "a.c",
        """
        #include <stdio.h>
        #include <stdlib.h>
        int check(int n) { if (n > 9) { perror("large"); abort(); } return n * 3; }
        int alias(int) __attribute__((alias("check")));
        int main(int n, char **words) { return puts(words[check(n)]); }
        """);
    shell.run(compiler + " -O2 -g a.c -o a");
    Warnings warnings = new Warnings();
    Binary binary =
        new Binary(ElfFile.open(shell.path("a"), warnings), new DebugFiles(List.of()), warnings);
    Instructions instructions = binary.code().instructions();
    assertThat(binary.code().functions()).map(Function::symbol).contains("check", "puts@plt");
    for (int row = 0; row < instructions.size(); row++) {
      Function function = binary.code().functionOf(row);
      assertThat(binary.outline().at(instructions.address(row)))
          .isEqualTo(
              new Outline.Entry(function.symbol(), instructions.address(function.entryRow())));
    }
    Section text = binary.elf().section(".text");
    List<Long> padding =
        LongStream.range(text.address(), text.address() + text.size())
            .filter(address -> instructions.rowAt(address) < 0)
            .boxed()
            .toList();
    assertThat(padding).isNotEmpty().allMatch(address -> binary.outline().at(address) == null);
    assertThat(binary.outline().at(0)).isNull();
  }
}
