package dev.optweave.capture.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.optweave.capture.Project;
import dev.optweave.capture.store.KeptBuild;
import dev.optweave.capture.store.KeptUnit;
import dev.optweave.core.Programs;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CompilerCallsTest {
  private static final String VECTORIZED = "(?i)loop (was )?vectorized|Name: +Vectorized";

  private Project project;

  @BeforeEach
  void write(@TempDir Path folder) {
    project = new Project(folder);
  }

  /** Builds app plainly and then wrapped, which must give the same code and the same files. */
  private KeptBuild buildBothWays(String script) {
    String sources = project.files();
    project.shell.run(script);
    String text = project.text("app");
    String files = project.files();
    files
        .lines()
        .filter(file -> !sources.contains(file + "\n"))
        .forEach(file -> project.shell.run("rm " + file));
    project.build(script);
    assertThat(project.output()).isEmpty();
    assertThat(project.text("app")).isEqualTo(text);
    assertThat(project.files()).isEqualTo(files);
    return project.kept("app");
  }

  private static void assumeInstalled(String compiler) {
    assumeTrue(Programs.find(List.of(compiler), System.getenv()).isPresent());
  }

  @ParameterizedTest
  @CsvSource({"gcc,-O3", "clang-19,-O3", "icx,''"})
  void sourcesCompiledAndLinkedInOneCallEachGetTheirOwnRecords(String compiler, String level) {
    assumeInstalled(compiler);
    project.shell.run("mv scale.c 'my scale-main.c'");
    project.shell.write("words", "\"my scale-main.c\"\r\n-o app\r\n");
    List<KeptUnit> units = buildBothWays(compiler + " -Werror " + level + " main.c @words").units();
    assertThat(units).hasSize(2).allMatch(unit -> unit.records().size() == 1);
    assertThat(Project.unzip(units.get(0).records())).doesNotContain("my scale");
    assertThat(Project.unzip(units.get(1).records()))
        .contains("my scale")
        .containsPattern(VECTORIZED);
    assertThat(units.get(1).arguments()).endsWith("main.c", "my scale-main.c", "-o", "app");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gfortran", "flang-new-19"})
  void fortranIsKept(String compiler) {
    assumeInstalled(compiler);
    project.shell.write(
        "m.f90", "module m\ncontains\nsubroutine s(a)\nreal a(800)\na = a * 3\nend\nend\nend\n");
    KeptUnit unit = buildBothWays(compiler + " -O3 -c m.f90 -o app").units().getFirst();
    assertThat(Project.unzip(unit.records())).containsPattern(VECTORIZED);
    assertThat(Project.unzip(unit.transformed())).contains("m.f90");
  }

  @ParameterizedTest
  @CsvSource({
    "gcc -flto, gcc-ar",
    "clang-19 -flto, llvm-ar-19",
    "clang-19 -flto=thin, llvm-ar-19",
  })
  void linkTimeOptimizationLeavesRecordsOfTheLink(String compiler, String ar) {
    String linker = compiler.startsWith("clang") ? "-fuse-ld=lld" : "";
    KeptBuild kept =
        buildBothWays(
            "%1$s -O3 -Werror -c main.c scale.c; %2$s rc lib.a scale.o; %1$s -O3 -Werror %3$s main.o lib.a -o app"
                .formatted(compiler, ar, linker));
    assertThat(project.sources("app")).containsExactly("main.c", "scale.c");
    assertThat(Project.unzip(kept.linkRecords())).contains("scale");
    assertThat(kept.linkDirectory()).isEqualTo(project.shell.folder());
    assertThat(kept.units()).allMatch(unit -> (unit.transformed() != null) == linker.isEmpty());
  }

  @Test
  void filesThatTheUserAsksForStayAndProfilingIsUnchanged() {
    KeptBuild kept =
        buildBothWays(
            "gcc -O3 -g -gsplit-dwarf --coverage -fstack-usage -fsave-optimization-record -c scale.c -o app");
    assertThat(project.files()).contains("app.c.opt-record.json.gz", "app.dwo", "app.gcno");
    assertThat(kept.units().getFirst().records().getFirst())
        .hasSameBinaryContentAs(project.shell.path("app.c.opt-record.json.gz"));

    kept = buildBothWays("clang-19 -O3 -foptimization-record-file=mine -c scale.c -o app");
    assertThat(project.shell.path("mine"))
        .hasContent(Project.unzip(kept.units().getFirst().records()));
  }

  @Test
  void gccDumpsPrefetchingOnlyWhereThatIsOn() {
    project.build("gcc -O3 -c scale.c; gcc -O3 -fprefetch-loop-arrays -c scale.c -o ahead.o");
    assertThat(project.kept("scale.o").units().getFirst().records()).hasSize(1);
    assertThat(Project.unzip(project.kept("ahead.o").units().getFirst().records()))
        .contains("Issued prefetch");
  }

  @Test
  void theDebugLevelOnlyRises() {
    project.build("gcc -g3 -c scale.c; gcc -g1 -c main.c; clang-19 -g -g0 -c unused.c");
    assertThat(project.shell.run("readelf -S scale.o")).contains(".debug_macro");
    assertThat(project.shell.run("readelf -wi main.o")).contains("DW_TAG_formal_parameter");
    assertThat(project.shell.run("readelf -wi unused.o")).contains("DW_TAG_formal_parameter");
  }

  @Test
  void precompiledHeadersWorkWhicheverBuildMadeThem() {
    project.shell.write("all.h", "enum { ANSWER = 42 };\n");
    String use = "gcc -O2 -Winvalid-pch -Werror -H -include all.h -c scale.c";
    project.shell.run("gcc -O2 all.h");
    project.build(use);
    project.build("gcc -O2 all.h; echo '#error' >all.h; " + use);
    assertThat(project.sources("scale.o")).containsExactly("scale.c");
  }

  @Test
  void callsThatMakeNoCodeAreLeftAlone() {
    String script =
        """
        gcc -E scale.c; gcc -MM scale.c; gcc -O2 -S scale.c -o -; gcc -dumpversion
        echo 'int x;' | gcc -xc -c - -o /dev/null
        cp unused.c conftest.c; gcc -c conftest.c; cksum conftest.o
        """;
    String plain = project.shell.run(script);
    assertThat(project.build(script).sources()).isZero();
    assertThat(project.output()).isEqualTo(plain);
  }

  @Test
  void theSecondCompileCanBeSkipped() {
    project.attempt("clang-19 -O2 -c scale.c", false);
    assertThat(project.kept("scale.o").units().getFirst().transformed()).isNull();
    project.build("clang-19 -O2 -c scale.c");
    assertThat(project.kept("scale.o").units().getFirst().transformed()).isNotNull();
  }

  @Test
  void icxReportsWithoutTheTransformedFormButNotOfALink() {
    assumeInstalled("icx");
    project.attempt("icx -fp-model precise -c scale.c", false);
    assertThat(Project.unzip(project.kept("scale.o").units().getFirst().records()))
        .containsPattern(VECTORIZED);
    assertThat(project.attempt("icx -ipo main.c scale.c", false).tally().warnings().list())
        .singleElement()
        .asString()
        .contains("add -qopt-report=3");
  }

  @Test
  void aBuildMayRunASanitizedProgram() {
    project.build(
        "gcc -fsanitize=address main.c scale.c -o app; ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 ./app");
    assertThat(project.output()).isEmpty();
  }

  /** The stand-in prints a report as NVIDIA's compilers do, and has gcc make the code. */
  @Test
  void nvidiasReportIsKeptAndNotShown() {
    project.shell.write(
        "nvc.c",
        """
        #include <stdio.h>
        #include <string.h>
        #include <unistd.h>
        int main(int n, char **v) {
          for (int i = 1; i < n; i++) {
            if (!strcmp(v[i], "--version")) return !puts("nvc 25.9-0\\nNVIDIA Compilers and Tools");
            if (!strcmp(v[i], "-g")) return 1;
            if (!strcmp(v[i], "-Minfo=all")) fputs("scale:\\n  2, Loop unrolled\\n", stderr), v[i] = "-w";
            if (!strcmp(v[i], "-gopt")) v[i] = "-g";
          }
          execvp(v[0] = "gcc", v);
        }
        """);
    project.shell.run("gcc nvc.c -o nvc");
    KeptUnit unit = buildBothWays("./nvc -c scale.c -o app").units().getFirst();
    assertThat(Project.unzip(unit.records())).isEqualTo("scale:\n  2, Loop unrolled\n");
  }
}
