package dev.optweave.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A few units of Debian's googletest, and one that defines a class of its samples otherwise. */
class GoogletestModelTest {
  private static CodeBench code;

  @BeforeAll
  static void copy(@TempDir Path folder) {
    code = new CodeBench(folder);
    code.shell.run("cd /usr/src/googletest/googletest && cp -r include src samples \"$OLDPWD\"");
    code.shell.write("planted.cc", "\nclass Counter { long counter_; };\nCounter planted;\n");
    code.shell.write(
        "compile_commands.json",
        Stream.of(
                "src/gtest-test-part.cc",
                "samples/sample5_unittest.cc",
                "samples/sample1.cc",
                "samples/sample4.cc",
                "planted.cc")
            .map(
                file ->
                    "{\"directory\": \"%s\", \"file\": \"%s\", \"command\": \"g++ -std=c++17 -I. -Iinclude -c %s\"}"
                        .formatted(folder, file, file))
            .collect(Collectors.joining(",", "[", "]")));
  }

  @Test
  void theHierarchyIsThatOfGcc() {
    // The dump lists each class, and then its bases indented by their depth; the first is direct.
    code.shell.run(
        "g++ -std=c++17 -Iinclude -fsyntax-only -fdump-lang-class=classes samples/sample5_unittest.cc");
    List<String> gcc =
        code.shell
            .run(
                "awk '/^Class /{name = $0 ~ /</ ? \"\" : $2; n = 0} / \\(0x/ && name && ++n == 2 && !/</ {print name, $1}' classes")
            .replace("{anonymous}", "(anonymous namespace)")
            .lines()
            .filter(line -> line.startsWith("testing::") || line.startsWith("(anonymous"))
            .toList();

    assertThat(gcc)
        .hasSizeGreaterThan(12)
        .contains("(anonymous namespace)::QuickTest testing::Test");
    assertThat(code.rows(". --by base", "name base"))
        .containsAll(gcc)
        .contains(
            "testing::TestWithParam testing::Test",
            "testing::TestWithParam testing::WithParamInterface");
  }

  @Test
  void theSamplesHaveTheMetricsThatTheirTextShows() {
    assertThat(
            code.rows(". --file samples", "name complexity nesting loops operations fanIn fanOut"))
        .contains(
            "Factorial 2 1 1 20 1 0",
            "IsPrime 6 2 1 31 1 0",
            "Counter::Decrement 2 1 0 1 0 0",
            "Counter::Print 1 0 0 0 0 1");
  }

  @Test
  void thePlantedViolationIsTheOnlyOne() {
    assertThat(code.rows(". --by finding", "kind name file related/0/file"))
        .filteredOn(it -> it.startsWith("odr") || it.startsWith("parse") || it.startsWith("unsafe"))
        .containsExactly("odr-violation Counter samples/sample4.h planted.cc");
    assertThat(code.rows(". --by finding", "kind name"))
        .contains(
            "global-variable planted",
            "public-data-member testing::internal::MutexBase::has_owner_")
        .doesNotContain("public-data-member Counter::counter_");
  }
}
