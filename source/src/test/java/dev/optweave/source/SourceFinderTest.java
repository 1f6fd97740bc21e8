package dev.optweave.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.core.InputException;
import dev.optweave.core.Warnings;
import dev.optweave.source.SourceFinder.Mapping;
import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceFinderTest {
  @TempDir Path folder;
  private final Warnings warnings = new Warnings();

  @Test
  void theLongestMapOfWholeComponentsWins() {
    Path general = file("all/lib/a.c");
    Path special = file("special/a.c");
    Path other = file("all/library/a.c");
    Path fallback = file("all/lib/b.c");
    SourceFinder finder =
        finder(List.of("/build=" + folder + "/all", "/build/lib/=" + folder + "/special"));
    assertThat(find(finder, "/build/lib/a.c")).isEqualTo(special).isNotEqualTo(general);
    assertThat(find(finder, "/build/library/a.c")).isEqualTo(other);
    assertThat(find(finder, "/build/gone/../lib/b.c")).isEqualTo(fallback);
  }

  @Test
  void aRelativePathIsMappedOrLiesBesideTheBinary() {
    Path beside = file("src/a.c");
    Path mapped = file("glibc/elf/b.c");
    SourceFinder finder = finder(List.of(".=" + folder + "/glibc"));
    assertThat(find(finder, "../src/a.c")).isEqualTo(beside);
    assertThat(find(finder, "./elf/b.c")).isEqualTo(mapped);
    assertThat(find(finder, beside.toString())).isEqualTo(beside);
  }

  @Test
  void underRootsTheLongestSuffixWins() {
    file("tree/util.c");
    Path moved = file("tree/modules/solver/util.c");
    Path direct = file("tree/io/util.c");
    file("tree/old/io/util.c");
    SourceFinder finder = finder(List.of(), folder.resolve("tree"));
    assertThat(find(finder, "/build/src/solver/util.c")).isEqualTo(moved);
    assertThat(find(finder, "/build/src/io/util.c")).isEqualTo(direct);
    assertThat(warnings.list()).isEmpty();
  }

  @Test
  void aTieIsReportedAndNotGuessed() {
    file("tree/x86/cpu.c");
    file("tree/arm/cpu.c");
    assertThat(find(finder(List.of(), folder.resolve("tree")), "/build/cpu.c")).isNull();
    assertThat(warnings.list()).singleElement().asString().contains("x86/cpu.c", "arm/cpu.c");
  }

  @Test
  void linksToOneFileAreNoTie() {
    Path header = file("tree/src/api.h");
    new Shell(folder).run("mkdir tree/include; ln -s ../src/api.h tree/include; ln -s . tree/self");
    assertThat(find(finder(List.of(), folder.resolve("tree")), "/build/api.h"))
        .hasSameBinaryContentAs(header);
  }

  @Test
  void oddPathsAreMissingAndOddOptionsAreNamed() {
    SourceFinder finder = finder(List.of("/=" + folder), folder, folder.resolve("gone"));
    assertThat(List.of("", "/", "..", "a\0b", "<built-in>")).allMatch(p -> find(finder, p) == null);
    assertThat(warnings.list()).singleElement().asString().contains("gone");
    assertThatThrownBy(() -> Mapping.parse("/build"))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("/build", "OLD=NEW");
  }

  private Path file(String name) {
    return new Shell(folder).write(name, name);
  }

  private SourceFinder finder(List<String> maps, Path... roots) {
    return new SourceFinder(maps.stream().map(Mapping::parse).toList(), List.of(roots), warnings);
  }

  private Path find(SourceFinder finder, String recorded) {
    return finder.find(recorded, folder.resolve("bin/app"));
  }
}
