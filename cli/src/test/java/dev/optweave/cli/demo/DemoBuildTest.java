package dev.optweave.cli.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.capture.store.Inventory;
import dev.optweave.core.InputException;
import dev.optweave.core.Warnings;
import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoBuildTest {
  @TempDir Path folder;
  private final List<String> progress = new ArrayList<>();

  private Shell example(String language, String file, String text) {
    Shell shell = new Shell(folder);
    shell.write("examples/one/" + file, text);
    shell.write(
        "examples/one/demo.properties",
        "\uFEFFlanguage=%s\r\nsources=%s\r\nflags=-g\r\nlibraries=m\r\n".formatted(language, file));
    return shell;
  }

  private Map<String, String> environment(String cc) {
    return Map.of(
        "PATH",
        System.getenv("PATH"),
        "XDG_CACHE_HOME",
        folder + "/cache",
        "XDG_DATA_HOME",
        folder + "/data",
        "CC",
        cc);
  }

  private Path build(String cc) {
    Demo demo = Demo.in(folder.resolve("examples")).getFirst();
    return new DemoBuild(demo, demo.variants().getFirst(), environment(cc)).program(progress::add);
  }

  @Test
  void itIsCompiledAgainOnlyWhenSomethingChanged() {
    Shell shell = example("c", "a.c", "#include <stdio.h>\nint main() { printf(\"%d\", N); }");
    assertThat(shell.run(build("gcc -DN=1").toString())).isEqualTo("1");
    assertThat(build("gcc -DN=1")).startsWith(folder.resolve("cache/optweave"));
    assertThat(progress).hasSize(1);
    assertThat(shell.run(build("gcc -DN=2").toString())).isEqualTo("2");
    assertThat(new Inventory(environment(""), new Warnings()).entries()).hasSize(1);
    shell.run("rm -r data");
    build("gcc -DN=2");
    assertThat(progress).hasSize(3);
  }

  @Test
  void everyLoopOrderOfMatmulGivesTheRightProduct() {
    Demo matmul =
        Demo.in(Path.of("../examples")).stream()
            .filter(demo -> demo.name().equals("matmul"))
            .findFirst()
            .orElseThrow();
    Path program =
        new DemoBuild(matmul, matmul.variants().getFirst(), environment("")).program(progress::add);
    assertThat(new Shell(folder).run(program.toString()))
        .contains("ijk", "jik", "jki", "ikj", "pointers");
  }

  @Test
  void anExampleCanAskToBeInstrumented() {
    Shell shell = example("c", "a.c", "int main() {}");
    shell.run("echo instrument=true >> examples/one/demo.properties");
    assertThat(shell.run("objdump -d " + build(""))).contains("fentry");
  }

  @Test
  void fortranLeavesNothingAmongTheSources() {
    Shell shell = example("fortran", "a.f90", "module m\nend module\nuse m\nend\n");
    assertThat(build("")).isExecutable();
    assertThat(shell.run("ls examples/one")).isEqualTo("a.f90\ndemo.properties\n");
  }

  @Test
  void aMissingOrFailingCompilerIsExplained() {
    example("c", "a.c", "nonsense");
    assertThatThrownBy(() -> build("no-such-cc"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("set $CC");
    assertThatThrownBy(() -> build("gcc")).hasMessageEndingWith("compiler.log");
    assertThat(folder.resolve("cache/optweave/demos/one/compiler.log")).content().contains("a.c:1");
  }
}
