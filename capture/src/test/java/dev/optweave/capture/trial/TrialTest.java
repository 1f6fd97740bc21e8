package dev.optweave.capture.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.capture.Project;
import dev.optweave.capture.build.Scratch;
import dev.optweave.capture.command.Confinement;
import dev.optweave.capture.command.Family;
import dev.optweave.capture.store.KeptBuild;
import dev.optweave.capture.store.KeptUnit;
import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrialTest {
  private Project project;
  private Shell shell;
  private Path scratch;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Project(folder);
    shell = project.shell;
    scratch = folder.resolve("scratch");
  }

  private Trial trial(String binary, String source, Family family, List<String> flags, Edit edit) {
    KeptBuild build = project.kept(binary);
    List<KeptUnit> units =
        build.units().stream().filter(it -> it.source().endsWith(source)).toList();
    return new Trial(scratch, build, units, family, flags, edit);
  }

  private String tree() {
    return shell.run("find . -printf '%p %s %T@\\n' | sort");
  }

  private String output(Path program) {
    return shell.run("'" + program + "'").strip();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcc", "clang-19"})
  void anEditedHeaderIsCompiledAndLinkedWithNoTraceInTheTree(String compiler) throws Exception {
    Path header = shell.write("include/value.h", "#define VALUE 1\n");
    shell.write("include/all.h", "#include \"value.h\"\n");
    shell.write(
        "src/value.c", "#include <all.h>\nint value(void) { return VALUE + MORE + FORCED; }\n");
    shell.write(
        "src/show.c",
        "#include <stdio.h>\nint value(void);\nint main(void) { printf(\"%d\", value()); }\n");
    shell.write("out/forced.h", "#define FORCED 100\n");
    String writers =
        compiler.equals("gcc")
            ? "-Wa,-adhln=\"$PWD\"/listing -aux-info \"$PWD\"/aux -fopt-info-all=../info -fdump-tree-original=\"$PWD\"/dump"
            : "-MJ \"$PWD\"/entry.json -ftime-trace=../trace.json -Xclang -stack-usage-file -Xclang \"$PWD\"/usage";
    project.build(
        """
        cd out
        %1$s -O2 -I../include -include forced.h -DMORE=10 -MD -MF "$PWD"/value.d -save-temps=obj -fstack-usage %2$s \
          -c ../src/value.c -o "$PWD"/value.o
        ar rc libvalue.a value.o
        %1$s -c -Wp,-MD,"$PWD"/show.d ../src/show.c
        %1$s show.o -L. -lvalue -Wl,-Map,"$PWD"/map -Xlinker --dependency-file=../link.d -o app
        """
            .formatted(compiler, writers));
    String before = tree();
    Edit edit =
        Edit.of(
            header,
            header,
            List.of(new Edit.Line(1, "#define VALUE 1", List.of("#define VALUE 2"))));
    Family family = compiler.equals("gcc") ? Family.GCC : Family.CLANG;
    Trial trial = trial("out/app", "value.c", family, List.of("-UMORE", "-DMORE=20"), edit);
    trial.compile(new Children());
    assertThat(output(trial.link(new Children()))).isEqualTo("122");
    assertThat(trial.records()).isNotEmpty();
    assertThat(String.join(" ", trial.leftOut())).containsAnyOf("-Wa,-adhln", "-stack-usage-file");
    new Scratch(scratch).close();
    assertThat(tree()).isEqualTo(before);
  }

  @Test
  void fortranModulesAreReadFromTheBuildAndWrittenElsewhere() throws Exception {
    shell.write("base.f90", "module base\ninteger, parameter :: one = 1\nend module\n");
    shell.write(
        "top.F90",
        "module top\nuse base\nend module\nprogram p\nuse top\nprint *, one + MORE\nend\n");
    project.build(
        "mkdir mods; gfortran -Jmods -c base.f90; gfortran -DMORE=1 -J mods top.F90 base.o -o app");
    String before = tree();
    Trial trial = trial("app", "top.F90", Family.GCC, List.of("-UMORE", "-DMORE=5"), null);
    trial.compile(new Children());
    assertThat(output(trial.link(new Children()))).isEqualTo("6");
    assertThat(tree()).isEqualTo(before);
  }

  @Test
  void aFailureHasTheCompilersError() {
    project.build("gcc -O2 scale.c main.c -o app");
    assertThatThrownBy(
            () ->
                trial("app", "scale.c", Family.GCC, List.of("-fno-such"), null)
                    .compile(new Children()))
        .isInstanceOf(Trial.Failed.class)
        .hasMessageContainingAll("error", "-fno-such");
  }

  @Test
  void aKeptCommandThatIsNoCompilerIsNotRun() {
    KeptUnit unit =
        new KeptUnit(
            shell.path("scale.c"),
            shell.folder(),
            List.of("/bin/true", "scale.c"),
            List.of(),
            null);
    KeptBuild build = new KeptBuild(List.of(unit), List.of(), null, List.of());
    Trial trial = new Trial(scratch, build, List.of(unit), Family.GCC, List.of(), null);
    assertThatThrownBy(() -> trial.compile(new Children())).hasMessageContaining("is no compiler");
  }

  @Test
  void freeFlagsSteerCodeAndNameNoFile() {
    assertThat(Confinement.freeFlags(Confinement.split("-O3 --param max-unroll-times=2 '-DX=a b'")))
        .containsExactly("-O3", "--param=max-unroll-times=2", "-DX=a b");
    for (String flag :
        List.of("-o", "-MF", "-fopt-info=../x", "-fplugin=x", "@file", "other.c", "-wrapper")) {
      assertThatThrownBy(() -> Confinement.freeFlags(List.of(flag))).hasMessageContaining(flag);
    }
  }
}
