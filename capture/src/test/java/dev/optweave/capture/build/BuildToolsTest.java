package dev.optweave.capture.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.capture.Project;
import dev.optweave.capture.store.KeptUnit;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BuildToolsTest {
  private Project project;

  @BeforeEach
  void write(@TempDir Path folder) {
    project = new Project(folder);
    project.shell.write(
        "Makefile",
        """
        CFLAGS = -O3 -Wall -Werror -MMD
        app: main.o libscale.a
        \t$(CC) -Werror main.o -L. -lscale -o $@
        libscale.a: scale.o unused.o
        \tar rcs $@ $^
        clean:
        \trm -f app *.o *.a *.d
        """);
    project.shell.write(
        "CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.13)
        project(app C)
        add_compile_options(-O3 -Werror)
        add_library(scale STATIC scale.c unused.c)
        add_executable(app main.c)
        target_link_libraries(app scale)
        install(TARGETS app DESTINATION bin)
        """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcc", "clang-19"})
  void makeGivesTheSameCodeFilesAndOutput(String compiler) {
    String make = "make -s -j3 CC=" + compiler;
    project.shell.run(make);
    String text = project.text("app");
    String files = project.files();
    project.shell.run("make clean");

    assertThat(project.build(make).sources()).isEqualTo(3);
    assertThat(project.text("app")).isEqualTo(text);
    assertThat(project.files()).isEqualTo(files);
    assertThat(project.output()).isEmpty();
    assertThat(project.shell.run("cat scale.d")).isEqualTo("scale.o: scale.c\n");
    assertThat(project.shell.run("readelf -S app")).contains(".debug_info");
    assertThat(project.sources("app")).containsExactly("main.c", "scale.c");
    KeptUnit scale = project.kept("scale.o").units().getFirst();
    assertThat(scale.source()).isEqualTo(project.shell.path("scale.c"));
    assertThat(String.join(" ", scale.arguments()))
        .endsWith("/" + compiler + " -O3 -Wall -Werror -MMD -c -o scale.o scale.c");
    assertThat(Project.unzip(scale.records())).containsPattern("loop vectorized|Name: +Vectorized");
    assertThat(Project.unzip(scale.transformed()))
        .containsPattern("\\[scale.c:2:\\d+\\] vect_|vector.body:");
  }

  @ParameterizedTest
  @CsvSource({"Unix Makefiles,gcc", "Unix Makefiles,clang-19", "Ninja,gcc", "Ninja,clang-19"})
  void aTreeThatCMakeConfiguredWithoutUsGivesTheSameCode(String generator, String compiler) {
    project.shell.run(
        "CC=$(command -v %s) cmake -B out -G '%s' -DCMAKE_NINJA_FORCE_RESPONSE_FILE=1; cmake --build out"
            .formatted(compiler, generator));
    String text = project.text("out/app");
    project.build("cmake --build out --clean-first -j3");
    assertThat(project.text("out/app")).isEqualTo(text);
    assertThat(project.sources("out/app")).containsExactly("main.c", "scale.c");
  }

  @Test
  void configuringKeepsNothingAndLeavesNoTraceAndTheInstalledBinaryIsFound() {
    Tally configured = project.build("cmake -B out -G Ninja");
    assertThat(configured.sources()).isZero();
    assertThat(configured.leftAlone()).isPositive();
    project.build("ninja -C out");
    assertThat(project.shell.run("grep -rlE 'optweave|optimization-record' -I out || true"))
        .isEmpty();

    project.shell.run("cmake --install out --strip --prefix installed; rm -r out");
    assertThat(project.shell.run("readelf -S installed/bin/app")).doesNotContain(".symtab");
    assertThat(project.sources("installed/bin/app")).containsExactly("main.c", "scale.c");
  }

  @Test
  void anIncrementalBuildSharesTheUnitsThatItDidNotCompile() {
    project.build("make CC=gcc");
    KeptUnit before = project.kept("app").units().getLast();
    assertThat(project.build("make CC=gcc").sources()).isZero();

    project.shell.run("cp app old; sed -i 's/< 0/< 1/' main.c; rm main.o");
    assertThat(project.build("make CC=gcc").sources()).isOne();
    assertThat(project.text("app")).isNotEqualTo(project.text("old"));
    assertThat(project.kept("app").units()).hasSize(2).contains(before);
    assertThat(project.kept("old").units())
        .contains(before)
        .isNotEqualTo(project.kept("app").units());
  }

  @Test
  void ccacheIsSeenThroughAlsoWhereItWouldHit() {
    project.shell.run("CCACHE_DIR=../ccache make CC='ccache gcc'; make clean");
    project.build("make CC='ccache gcc'");
    assertThat(project.kept("app").units()).hasSize(2).noneMatch(unit -> unit.records().isEmpty());

    project.shell.run("mkdir links; ln -s $(command -v ccache) links/gcc");
    project.build("PATH=\"$PWD/links:$PATH\" gcc -O1 -c unused.c -o linked.o");
    assertThat(project.kept("linked.o").units().getFirst().arguments().getFirst())
        .endsWith("bin/gcc");
  }

  @Test
  void mpiccIsSeenThrough() {
    project.build("make CC=mpicc");
    assertThat(project.kept("app").units())
        .hasSize(2)
        .allMatch(unit -> unit.arguments().getFirst().endsWith("/gcc"))
        .allMatch(unit -> unit.arguments().stream().anyMatch(word -> word.matches("-I.*mpi.*")));
  }

  @Test
  void aStaticProgramMayStartTheCompiler() {
    project.shell.write(
        "start.c", "#include <unistd.h>\nint main(int n, char **v) { execvp(v[1], v + 1); }");
    project.shell.run("gcc -static start.c -o start");
    assertThat(project.build("./start gcc -c scale.c").sources()).isOne();
  }

  @Test
  void aFailingBuildKeepsItsStatusItsMessagesAndWhatDidCompile() {
    project.shell.write("scale.c", "nonsense");
    WrappedBuild.Result result = project.attempt("make CC=gcc", true);
    assertThat(result.status()).isEqualTo(2);
    assertThat(project.output()).containsOnlyOnce("scale.c:1:1: error");
    assertThat(result.tally().objects()).containsExactly(project.shell.path("main.o"));
  }
}
