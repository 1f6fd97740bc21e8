package dev.optweave.capture.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.capture.command.CompilerCommand.Input;
import dev.optweave.capture.command.CompilerCommand.Kind;
import dev.optweave.core.ResponseFiles;
import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompilerCommandTest {
  private static CompilerCommand parse(String line) {
    return new CompilerCommand(Path.of("/project"), List.of(("cc " + line).split(" ")));
  }

  @ParameterizedTest
  @CsvSource({
    "-include first.c -MT a.c -c b.c -o c.c, b.c",
    "-x c++ table.inc -x none a.o b.F90 c.S, table.inc b.F90",
    "-xcore-avx2 a.c -xHost b.cpp, a.c b.cpp",
    "-xc++-header a.cpp -xc b.h, b.h",
  })
  void sourcesAreToldFromValuesAndOtherInputs(String line, String sources) {
    assertThat(parse(line).inputs(Kind.SOURCE))
        .map(Input::name)
        .containsExactly(sources.split(" "));
  }

  @ParameterizedTest
  @CsvSource({
    "-c a.c -MD -MF a.d, true",
    "-c a.c -o CMakeFiles/CheckSums.dir/a.o, true",
    "a.o b.o, true",
    "-c a.c -o CMakeFiles/CMakeScratch/TryCompile-x/a.o, false",
    "-c a.c -o, false",
    "-c a.s, false",
    "a.c -print-search-dirs, false",
    "-v, false",
  })
  void onlyRealBuildingIsTouched(String line, boolean builds) {
    assertThat(parse(line).buildsSomething()).isEqualTo(builds);
  }

  @ParameterizedTest
  @CsvSource({
    "a.o, true",
    "a.o -r, false",
    "a.o -T board.ld, false",
    "a.o -Xlinker --build-id=md5, false",
    "-c a.c, false"
  })
  void aBuildIdIsAskedForUnlessTheUserDecides(String line, boolean asked) {
    List<String> flags = new Additions(new Toolchain(Family.GCC, 12), parse(line)).flags();
    assertThat(flags.contains("-Wl,--build-id")).isEqualTo(asked);
  }

  @ParameterizedTest
  @CsvSource({
    "-O3, -gline-tables-only",
    "-Wall, -gline-tables-only -O2",
    "-g -g0, -gline-tables-only",
    "-O3 -g, ''",
    "-O3 -g1, ''",
    "-O3 -gdwarf-4, ''",
    "-O3 -debug full, ''",
  })
  void icxGetsOnlyLineTablesAndOnlyIfItHadNone(String line, String added) {
    Additions additions = new Additions(new Toolchain(Family.ICX, 2025), parse(line + " -c a.c"));
    assertThat(String.join(" ", additions.flags())).isEqualTo(added);
  }

  @ParameterizedTest
  @CsvSource({"-fp-model precise", "-debug inline-debug-info", "-debug"})
  void icxsSecondCompileHasTheUsersOptions(String options) {
    CompilerCommand command = parse(options + " a.c -c");
    Input source = command.inputs(Kind.SOURCE).getFirst();
    List<String> words =
        new Additions(new Toolchain(Family.ICX, 2025), command)
            .icxReportCommand(source, Path.of("again.o"), Path.of("report"));
    assertThat(words).startsWith(("cc " + options).split(" ")).contains("-qopt-report=3");
  }

  @ParameterizedTest
  @CsvSource({
    "gcc (GCC) 8.5.0 20210514 (Red Hat 8.5.0-22) Free Software Foundation, GCC, 8",
    "GNU Fortran (Debian 12.2.0-14) 12.2.0 Free Software Foundation, GCC, 12",
    "Debian clang version 19.1.7 (3~deb12u1), CLANG, 19",
    "Debian flang-new version 19.1.7 (3~deb12u1), FLANG, 19",
    "ifx (IFX) 2025.2.0 20250605, IFX, 2025",
  })
  void aCompilerIsKnownByItsBanner(String banner, Family family, int major) {
    assertThat(Toolchain.recognize(banner)).contains(new Toolchain(family, major));
  }

  @Test
  void responseFilesNestAndOneThatNamesItselfEnds(@TempDir Path folder) {
    Shell shell = new Shell(folder);
    shell.write("outer", "-a @inner @absent");
    shell.write("inner", "'b c'\\ d");
    shell.write("loop", "@loop");
    assertThat(ResponseFiles.expand(List.of("@outer", "@loop"), folder))
        .containsExactly("-a", "b c d", "@absent", "@loop");
  }

  @Property(seed = "1", tries = 300)
  void quotedWordsComeBack(
      @ForAll @Size(max = 5)
          List<@StringLength(max = 8) @Chars({'a', ' ', '\n', '"', '\'', '\\'}) String> words) {
    String text =
        words.stream()
            .map(word -> '"' + word.replaceAll("[\"\\\\]", "\\\\$0") + '"')
            .collect(Collectors.joining("\r\n"));
    assertThat(ResponseFiles.split(text)).isEqualTo(words);
  }
}
