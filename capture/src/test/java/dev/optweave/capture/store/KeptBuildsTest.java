package dev.optweave.capture.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.capture.Project;
import dev.optweave.core.InputException;
import dev.optweave.core.Warnings;
import dev.optweave.testkit.Fuzz;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeptBuildsTest {
  private static final String STORE = "'../my data/optweave/builds'";

  private final Warnings warnings = new Warnings();
  private Project project;

  @BeforeEach
  void write(@TempDir Path folder) {
    project = new Project(folder);
  }

  /** Every later release must pass this with the sample as it is. */
  @Test
  void aStoreOfFormat1Opens() {
    project.shell.write("one.s", ".globl one\none: .byte 0xb8, 1, 0, 0, 0, 0xc3\n");
    project.shell.run(
        """
        mkdir -p '../my data/optweave'; cp -R '%s' %s
        as one.s -o one.o
        ld -shared --build-id=0x0123456789abcdef one.o -o with-id
        ld -shared --build-id=none one.o -o without-id
        """
            .formatted(Path.of("src/test/resources/format-1").toAbsolutePath(), STORE));
    KeptBuild build = project.kept("with-id");
    KeptUnit unit = build.units().getFirst();
    assertThat(unit.source()).hasToString("/home/ada/my project/one.c");
    assertThat(unit.directory()).hasToString("/home/ada/my project");
    assertThat(unit.arguments())
        .containsExactly("/usr/bin/clang", "-DTEXT=100%\n", "", "-c", "one.c");
    assertThat(unit.records().getFirst()).content().startsWith("--- !Analysis");
    assertThat(unit.transformed()).content().startsWith("define");
    assertThat(build.linkRecords()).hasSize(1);
    assertThat(build.linkDirectory()).isEqualTo(unit.directory());
    assertThat(project.kept("without-id").units()).containsExactly(unit);
    assertThat(project.kept("one.o").units()).containsExactly(unit);
  }

  @Test
  void aNewerFormatIsRefusedByName() {
    project.build("gcc -c scale.c");
    project.shell.run("echo 2 >" + STORE + "/format");
    assertThat(project.find("scale.o", warnings)).isNull();
    assertThat(warnings.list()).singleElement().asString().contains("my data", "format 2");
    assertThatThrownBy(() -> project.build("true"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("format 2");
    assertThatThrownBy(() -> new Inventory(project.environment, warnings).remove(_ -> true))
        .hasMessageContaining("format 2");
  }

  @Test
  void whatIsDamagedIsNamedAndTheRestIsFoundAndARebuildMendsIt() {
    String compile = "gcc -O2 main.c scale.c -o app";
    project.build(compile);
    project.shell.run(
        "cd %s; truncate -s 30 $(grep -l 'source.*main.c' files/*/*.unit); rm files/*/*.gz"
            .formatted(STORE));
    assertThat(project.find("app", warnings).units())
        .singleElement()
        .matches(unit -> unit.records().isEmpty());
    assertThat(String.join("\n", warnings.list()))
        .contains(".unit: skipped, as it is cut short", ".gz: skipped, as it is gone");
    project.build(compile);
    assertThat(project.sources("app")).hasSize(2);
  }

  @ParameterizedTest
  @ValueSource(strings = {"files/*/*.unit", "outputs/id-*"})
  void aDamagedDescriptionCostsOnlyItsUnits(String pattern) {
    project.build("gcc -O2 main.c scale.c -Wl,--build-id -o app");
    String file = project.shell.run("realpath " + STORE + "/" + pattern + " | head -1").strip();
    Fuzz.Reader<Path> reader =
        _ -> {
          project.find("app", warnings);
          new Inventory(project.environment, warnings).entries();
        };
    assertThat(Fuzz.rounds(80).file(Path.of(file), reader)).isZero();
    assertThat(warnings.list()).isNotEmpty();
  }

  @Test
  void aDescriptionCannotNameAFileOutsideTheStore() {
    project.build("gcc -c scale.c");
    project.shell.run("sed -i 's|^record .*|record ../../format|' " + STORE + "/files/*/*.unit");
    assertThat(project.find("scale.o", warnings).units()).isEmpty();
    assertThat(warnings.list()).hasSize(1);
  }

  @Test
  void strippedObjectsAndBinariesWithoutABuildIdAreFoundByTheirCode() {
    project.build("gcc -O2 -c scale.c; strip -g scale.o; ar rc lib.a scale.o");
    project.build("gcc main.c -Wl,--build-id=none,-L. -l:lib.a -o app; strip app");
    assertThat(project.shell.run("readelf -n app")).doesNotContain("Build ID");
    assertThat(project.sources("scale.o")).containsExactly("scale.c");
    assertThat(project.sources("app")).containsExactly("main.c", "scale.c");
    project.shell.run("gcc -O1 -c scale.c");
    assertThat(project.find("scale.o", warnings)).isNull();
  }

  @Test
  void aPartialLinkAndAThinArchivePassTheirUnitsOn() {
    project.build(
        "gcc -c *.c; gcc -r scale.o unused.o -o both.o; ar rcT thin.a both.o; gcc main.o thin.a -o app");
    assertThat(project.sources("app")).containsExactly("main.c", "scale.c", "unused.c");
  }

  @Test
  void buildingTheSameAgainAddsNothing() {
    String compile = "gcc -O3 -c scale.c; gcc -O3 main.c scale.o -o app";
    project.build(compile);
    String files = project.shell.run("find " + STORE + " | sort");
    project.build(compile);
    assertThat(project.shell.run("find " + STORE + " | sort")).isEqualTo(files);
  }

  @Test
  void removalSparesWhatOtherBuildsShareAndWaitsForNoBuild() throws IOException {
    project.build("gcc -c scale.c; gcc main.c scale.o -o app; gcc -O2 main.c scale.o -o fast");
    Inventory inventory = new Inventory(project.environment, warnings);
    try (StoreWriter _ = new StoreWriter(project.environment)) {
      assertThatThrownBy(() -> inventory.remove(_ -> true))
          .hasMessageContaining("a build is writing");
    }
    assertThat(inventory.remove(entry -> !entry.output().endsWith("fast")).outputs()).isEqualTo(2);
    assertThat(project.find("app", warnings)).isNull();
    assertThat(project.sources("fast")).containsExactly("main.c", "scale.c");
    inventory.remove(_ -> true);
    assertThat(project.shell.run("cd " + STORE + "; find . -type f | sort"))
        .isEqualTo("./format\n./lock\n");
  }
}
