package dev.optweave.binary.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.binary.Binary;
import dev.optweave.binary.elf.DebugFiles;
import dev.optweave.binary.elf.ElfFile;
import dev.optweave.core.Warnings;
import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutlineTest {
  @Test
  void everyInstructionIsInTheFunctionThatTheWholeAnalysisFinds(@TempDir Path folder) {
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
    shell.run("gcc -O2 -g a.c -o a");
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
    assertThat(binary.outline().at(0)).isNull();
  }
}
