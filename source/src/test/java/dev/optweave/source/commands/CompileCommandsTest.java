package dev.optweave.source.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.core.InputException;
import dev.optweave.core.Warnings;
import dev.optweave.source.SourceLanguage;
import dev.optweave.source.clang.ClangFlags;
import dev.optweave.testkit.Fuzz;
import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompileCommandsTest {
  private final Warnings warnings = new Warnings();
  private Shell shell;

  @BeforeEach
  void start(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  @Test
  void aDatabaseIsFoundInABuildFolderAsWindowsSavedIt() {
    shell.write("out/release/flags.rsp", "\ufeff-DA='1 2'\r\n-I..\r\n");
    shell.write(
        "out/release/compile_commands.json",
        """
        \ufeff[
        {"directory": ".", "file": "../../a.c", "command": "ccache g++ @flags.rsp -DS=\\\\\\"s\\\\\\" -c ../../a.c"},
        {"directory": "..", "file": "b.c", "arguments": ["cc", "-o", "CMakeFiles/app.dir/b.o", "b.c"]},
        {"directory": ".", "command": "cc"},
        {"directory": ".", "file": "start.S", "command": "cc -c start.S"},
        ]
        """
            .replace("\n", "\r\n"));

    Commands commands = Commands.of(shell.folder(), List::of, warnings);

    assertThat(commands.origin()).isEqualTo(Commands.Origin.DATABASE);
    assertThat(commands.list())
        .extracting(CompileCommand::source)
        .containsExactly(shell.path("a.c"), shell.path("out/b.c"));
    assertThat(commands.list().getFirst().arguments()).contains("-DA=1 2", "-I..", "-DS=\"s\"");
    assertThat(commands.list())
        .extracting(CompileCommand::language)
        .containsExactly(SourceLanguage.CPP, SourceLanguage.C);
    assertThat(commands.list().getLast().target()).isEqualTo(shell.path("out/app").toString());
    assertThat(warnings.list())
        .hasSize(2)
        .anyMatch(it -> it.endsWith("compile_commands.json:4: skipped, as it has no file"));
  }

  @Test
  void aDatabaseThatIsCutOffIsRefusedWithItsLine() {
    shell.write("compile_commands.json", "[\n{\"file\": \"a.c\",\n\"arguments\": [\"cc\"");
    assertThatThrownBy(() -> Commands.of(shell.folder(), List::of, warnings))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("compile_commands.json:3: not valid JSON");
  }

  @Test
  void keptCommandsComeBeforeAGuess() {
    CompileCommand kept =
        new CompileCommand(shell.write("a.c", ""), shell.folder(), List.of("cc", "-DX"), "");
    assertThat(Commands.of(shell.folder(), () -> List.of(kept), warnings).list())
        .containsExactly(kept);
  }

  @Test
  void sourcesWithoutACommandAreCounted() {
    shell.write("real/a.c", "");
    shell.write("real/a.h", "");
    shell.run("ln -s real link");
    List<CompileCommand> kept =
        List.of(new CompileCommand(shell.path("link/a.c"), shell.folder(), List.of("cc"), ""));
    assertThat(Commands.of(shell.path("real"), () -> kept, warnings).description())
        .isEqualTo("kept by optweave build");

    shell.write("real/b.cpp", "");
    shell.write("real/deep/c.f90", "");
    assertThat(Commands.of(shell.path("real"), () -> kept, warnings).description())
        .endsWith("the folder has 2 more source files without one");
  }

  @Test
  void aGuessCompilesWithGcc() {
    shell.write(
        "include/lib/api.h", "#include \"detail.h\"\n#include <time.h>\ntime_t now(void);\n");
    shell.write("private/detail.h", "");
    shell.write("private/time.h", "#error not this one\n");
    shell.write("src/part.c", "");
    shell.write("src/all.c", "#include <lib/api.h>\n#include \"part.c\"\n");
    shell.write("src/solver.f", "");
    shell.write(".git/hook.c", "");

    Commands commands = Commands.of(shell.folder(), List::of, warnings);

    assertThat(commands.description()).startsWith("guessed");
    assertThat(commands.list())
        .extracting(CompileCommand::source)
        .containsExactly(
            shell.path("src/all.c"), shell.path("private/time.h"), shell.path("src/solver.f"));
    shell.run(String.join(" ", commands.list().getFirst().arguments()));
  }

  @Test
  void onlyFlagsThatShapeTheSourceReachLibClang() {
    String command =
        "gcc -fplugin=p.so -Xclang -load -Xclang p.so -B tools -wrapper w -specs=s --config c"
            + " -MD -MF -Dno -save-temps -ftime-trace -fmodules -include-pch p.pch -fipa-pta"
            + " -Wp,-DA=1,-MD,a.d -I inc -isystem/sys -std=gnu11 -O2 -include first.h -o a.o -c a.c";
    List<String> flags =
        new ClangFlags(
                new CompileCommand(
                    shell.path("a.c"), shell.folder(), List.of(command.split(" ")), ""))
            .attempts()
            .getFirst();

    assertThat(String.join(" ", flags.subList(flags.indexOf("-D"), flags.size())))
        .isEqualTo("-D A=1 -I inc -isystem /sys -O2 -Xclang -include -Xclang first.h -std=gnu11");
  }

  @Test
  void aDamagedDatabaseGivesCommandsOrOneLine(@TempDir Path home) {
    Shell project = new Shell(home);
    project.write("flags", "-DA='b c' -I include @flags2");
    Path database =
        project.write(
            CompilationDatabase.NAME,
            """
            [{"directory": ".", "file": "a.c", "command": "cc @flags -o CMakeFiles/a.dir/a.o -c 'a.c'"},
            {"directory": "build", "file": "../b.f90", "arguments": ["f95", "-O2", "b.f90"], "output": "b.p/b.o"}]
            """);
    Fuzz.Reader<Path> reader = it -> CompilationDatabase.read(it, new Warnings());
    assertThat(Fuzz.rounds(200).file(database, reader)).isPositive();
  }
}
