package dev.optweave.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManualsTest {
  private Shell shell;

  @BeforeEach
  void write(@TempDir Path folder) throws IOException {
    Manuals.write(folder, List.of("heat", "ocean"));
    shell = new Shell(folder);
    shell.write("solver.data", "");
  }

  /** Each shell is typed at through a terminal, and then prints the line that Tab has made. */
  @ParameterizedTest
  @CsvSource({
    "summ, summary",
    "demo oc, demo ocean",
    "hot solver.d, hot solver.data",
    "hot x --inl, hot x --inlined",
    "hot x --by instr, hot x --by instruction",
    "timeline x --by=wa, timeline x --by=wait",
    "asm x --syntax in, asm x --syntax intel",
    "open --notes solver.d, open --notes solver.data",
  })
  void tabCompletes(String typed, String completed) {
    shell.write(
        "type.zsh",
        """
        zmodload zsh/zpty
        zpty shell $1
        zpty -w shell "$2"'; optweave() { echo "got $*" "."; }; echo ready "."'
        zpty -r shell text '*ready .*'
        zpty -w shell "optweave $3"$'\\t'
        zpty -r shell text '*got * .*'
        zpty -d shell
        print -r -- $text
        """);
    for (String start :
        List.of(
            "'bash --norc' '. bash-completion/completions/optweave'",
            "'zsh -f' 'fpath=($PWD/zsh/site-functions $fpath); autoload compinit; compinit -u -D'")) {
      assertThat(shell.run("TERM=vt100 HISTFILE= zsh type.zsh %s '%s'".formatted(start, typed)))
          .contains("got " + completed + " .");
    }
    assertThat(
            shell.run(
                "HOME=$PWD fish -c 'source fish/*/optweave.fish; complete -C \"optweave %s\"'"
                    .formatted(typed)))
        .startsWith(completed.substring(completed.lastIndexOf(' ') + 1));
  }

  @Test
  void theManPageHasEveryCommandAndOption() {
    assertThat(shell.run("groff -man -ww -z -k man/man1/optweave.1 2>&1")).isEmpty();
    String page = shell.run("groff -man -k -Tutf8 -P-cbou -rLL=200n man/man1/optweave.1");
    for (Usage usage : Main.usages()) {
      assertThat(page).contains(usage.synopsis()).contains(usage.examples().lines().toList());
      assertThat(page).contains(usage.options().stream().map(Option::word).toList());
    }
  }
}
