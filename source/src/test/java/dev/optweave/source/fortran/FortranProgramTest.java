package dev.optweave.source.fortran;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.core.Warnings;
import dev.optweave.source.program.Calls;
import dev.optweave.source.program.Finding;
import dev.optweave.source.program.Metrics;
import dev.optweave.source.program.Program;
import dev.optweave.source.program.ProgramBuilder;
import dev.optweave.source.program.ProgramFunction;
import dev.optweave.source.program.ProgramFunction.Loop;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FortranProgramTest {
  private static final List<String> SOURCES = List.of("shapes.f90", "main.F90", "relax.f");

  @TempDir Path folder;
  private final Warnings warnings = new Warnings();
  private Program program;

  @BeforeEach
  void readExample() throws IOException {
    for (String name : Stream.concat(SOURCES.stream(), Stream.of("grid.inc")).toList()) {
      try (InputStream in = getClass().getResourceAsStream(name)) {
        Files.copy(in, folder.resolve(name));
      }
    }
    program = read(SOURCES);
  }

  @Test
  void certainCallsAndLinkageNamesAreThoseOfGfortran() throws IOException {
    new Shell(folder).run("gfortran -w -c -fcallgraph-info " + String.join(" ", SOURCES));
    Pattern edge =
        Pattern.compile("sourcename: \"(?:.*?:)??([\\w.]+)\" targetname: \"(?:.*?:)??([\\w.]+)\"");
    Set<String> expected = new TreeSet<>();
    for (String graph : List.of("shapes.ci", "main.ci", "relax.ci")) {
      edge.matcher(Files.readString(folder.resolve(graph)))
          .results()
          .map(it -> (it.group(1) + " " + it.group(2)).replaceAll("\\.\\d+", ""))
          .filter(
              it ->
                  !it.matches(
                      "main .*|.*(_gfortran_|__indirect|__builtin|__pow|_MOD___| mem|free|malloc).*"))
          .forEach(expected::add);
    }
    Calls calls = program.calls();
    assertThat(
            IntStream.range(0, calls.size())
                .filter(calls::isCertain)
                .mapToObj(call -> symbol(calls.caller(call)) + " " + symbol(calls.target(call))))
        .hasSizeGreaterThan(15)
        .hasSameElementsAs(expected);
    assertThat(warnings.list()).isEmpty();
  }

  @Test
  void polymorphicAndDummyCallsArePossible() {
    Calls calls = program.calls();
    assertThat(
            IntStream.range(0, calls.size())
                .filter(call -> !calls.isCertain(call))
                .mapToObj(
                    call ->
                        "%s:%d %s %s"
                            .formatted(
                                calls.targetName(calls.caller(call)),
                                calls.line(call),
                                calls.kind(call),
                                calls.targetName(calls.target(call)))))
        .containsExactlyInAnyOrder(
            "shapes::total:124 VIRTUAL shapes::circle_area",
            "shapes::total:124 VIRTUAL shapes::ring_area",
            "shapes::total:124 VIRTUAL shapes::square_area",
            "relax:9 INDIRECT cube");
  }

  @Test
  void typesExtendTheirParentsAndOwnTheirBindings() {
    assertThat(program.bases())
        .map(it -> className(it.derived()) + " < " + className(it.base()))
        .containsExactly(
            "shapes::circle < shapes::shape",
            "shapes::ring < shapes::circle",
            "shapes::square < shapes::shape");
    assertThat(className(function("shapes::ring_area").owner())).isEqualTo("shapes::ring");
    assertThat(className(function("shapes::total").owner())).isEqualTo("shapes");
    assertThat(program.includes())
        .map(it -> fileName(it.file()) + ":" + it.line() + " " + fileName(it.included()))
        .containsExactly("main.F90:3 shapes.f90", "relax.f:3 grid.inc", "relax.f:20 grid.inc");
  }

  @Test
  void metricsCountBranchesLoopsAndWeightedArithmetic() {
    // Two loops, three ifs, an .and. and two cases; two operations in two loops, and one in none.
    assertThat(function("shapes::total").metrics()).isEqualTo(new Metrics(27, 9, 4, 201));
    assertThat(function("shapes::total").loops())
        .containsExactly(new Loop(120, 129, 1), new Loop(121, 128, 2));
    // Two loops, two more ways of an arithmetic if, and two of a computed go to.
    assertThat(function("relax").metrics()).isEqualTo(new Metrics(16, 7, 2, 202));
    assertThat(function("shapes::scaled_array").metrics()).isEqualTo(new Metrics(6, 2, 1, 10));
  }

  @Test
  void globalsAndPublicComponentsAreFoundAndNothingElse() {
    assertThat(program.findings())
        .map(this::describe)
        .containsExactly(
            "global-variable /grid/ grid.inc:2",
            "global-variable // relax.f:31",
            "global-variable shapes::made shapes.f90:6",
            "global-variable shapes::table shapes.f90:7",
            "public-data-member shapes::shape::label shapes.f90:10",
            "public-data-member shapes::circle::radius shapes.f90:18",
            "public-data-member shapes::square::side shapes.f90:33");
  }

  @Test
  void procedureDefinedTwiceShowsBothPlaces() throws IOException {
    Files.writeString(folder.resolve("twice.f90"), "\nfunction cube(x)\ncube = x\nend\n");
    program = read(List.of("relax.f", "twice.f90"));
    Finding finding = program.findings().getFirst();
    assertThat(describe(finding)).isEqualTo("odr-violation cube relax.f:26");
    assertThat(finding.related())
        .map(it -> fileName(it.file()) + ":" + it.line())
        .containsExactly("twice.f90:2");
  }

  @Test
  void damagedFileIsReportedAndTheRestKept() throws IOException {
    Files.writeString(folder.resolve("cut.f90"), "subroutine cut\ninclude 'cut.f90'\ncall reset\n");
    Files.writeString(folder.resolve("deep.f90"), "block\n".repeat(20_000));
    Files.writeString(folder.resolve("wide.f90"), "x = " + "f(".repeat(20_000) + "\nend\n");
    program = read(List.of("gone.f", "cut.f90", "deep.f90", "wide.f90", "relax.f"));
    assertThat(program.findings())
        .filteredOn(it -> it.kind() == Finding.Kind.PARSE_FAILURE)
        .map(Finding::name)
        .containsExactly("cut.f90", "deep.f90", "gone.f");
    assertThat(program.calls().fanIn(program.function("reset_"))).isEqualTo(2);
  }

  @Test
  void nameFromAMissingModuleIsNoCallButIsReported() throws IOException {
    Files.writeString(folder.resolve("user.f90"), "use absent\ncall go(field(1))\nend\n");
    program = read(List.of("user.f90"));
    assertThat(program.calls().from(0).map(program.calls()::target).mapToObj(this::symbol))
        .containsExactly("go");
    assertThat(warnings.list()).singleElement().asString().contains("field may be an array");
  }

  private Program read(List<String> names) {
    ProgramBuilder builder = new ProgramBuilder();
    FortranProgram.add(
        names.stream().map(name -> FortranFile.of(Path.of(name), folder, List.of())).toList(),
        builder,
        warnings);
    return builder.ofSource(folder.toString());
  }

  private String symbol(int target) {
    String name = program.calls().targetName(target);
    if (target >= program.functions().size()) {
      return name;
    }
    String symbol = program.functions().get(target).symbol();
    return symbol != null ? symbol : name.substring(name.lastIndexOf(':') + 1);
  }

  private ProgramFunction function(String name) {
    return program.functions().stream()
        .filter(it -> it.name().equals(name))
        .findAny()
        .orElseThrow();
  }

  private String className(int index) {
    return program.classes().get(index).name();
  }

  private String fileName(int index) {
    return program.files().get(index).name();
  }

  private String describe(Finding it) {
    return "%s %s %s:%d"
        .formatted(it.kind().word(), it.name(), fileName(it.place().file()), it.place().line());
  }
}
