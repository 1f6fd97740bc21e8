package dev.optweave.binary.dwarf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.testkit.Fuzz;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DamageTest {

  /** Where a section lies in its file. */
  private record Place(String name, int offset, int size) {}

  @TempDir Path folder;

  /** Byte 2 is in the unit's length, 4 its version, and 12 the code of its first entry. */
  @ParameterizedTest
  @ValueSource(ints = {0, 2, 4, 12})
  void damagedUnitIsReportedAndTheNextIsKept(int offset) throws IOException {
    Shell shell = new Shell(folder);
    Sample.build(shell, "g++", "");
    byte[] image = Files.readAllBytes(shell.path("app"));
    Place info =
        debugSections(shell, "app").stream()
            .filter(p -> p.name().equals(".debug_info"))
            .findFirst()
            .orElseThrow();
    image[info.offset() + offset] = (byte) (offset == 12 ? 0 : image[info.offset() + offset] + 77);
    Sample damaged = new Sample(Files.write(shell.path("damaged"), image));
    Sample whole = new Sample(shell.path("app"));
    long address = whole.address("_Z6scaledPdid");

    assertThat(damaged.stack(address)).isNotEmpty().isEqualTo(whole.stack(address));
    assertThat(damaged.info.units()).isNotEmpty(); // Opens the damaged one too.
    assertThat(damaged.warnings.list())
        .isNotEmpty()
        .allMatch(w -> w.contains("damaged: .debug_info+0x"));
  }

  @Test
  void circleOfReferencesEnds() {
    Shell shell = new Shell(folder);
    shell.write(
        "c.c", "static int in(int x) { return x * x; }\nint out(int *p) { return in(*p); }\n");
    // Each abstract origin, and then each type, is made to be the entry that refers to it.
    shell.run(
        """
        gcc -O2 -g -dA -S c.c
        awk '/[(]DIE [(]0x/ { self = $0; sub(/.*[(]DIE [(]/, "", self); sub(/[)].*/, "", self) }
             /[.]long.*# DW_AT_(abstract_origin|type)/ { $2 = self } { print }' c.s >circle.s
        gcc -shared circle.s -o circle.so
        """);
    Sample sample = new Sample(shell.path("circle.so"));

    assertThat(sample.declarations().stream().map(Declaration::name))
        .containsExactly("out", Declaration.UNKNOWN_NAME);
    assertThat(sample.variables()).anyMatch(v -> v.name().equals("p"));
    assertThat(sample.warnings.list()).anyMatch(warning -> warning.contains("circle;"));
  }

  @ParameterizedTest
  @CsvSource({
    "g++, true, app",
    "g++ -gdwarf-4 -fdebug-types-section, true, app",
    "clang++-19, true, app",
    "clang++-19 -gsplit-dwarf -fdebug-types-section, llvm-dwp-19 -e app -o app.dwp; rm *.dwo, app.dwp",
    "g++ -gsplit-dwarf -gdwarf-4, true, *.dwo"
  })
  void overwrittenBytesLeaveConsistentTables(String compiler, String lastStep, String victim) {
    Shell shell = new Shell(folder);
    Sample.build(shell, compiler, "");
    shell.run(lastStep);
    String file = shell.run("ls " + victim).lines().findFirst().orElseThrow();
    long[] addresses = new Sample(shell.path("app")).addresses();
    List<String> warnings = new ArrayList<>();
    Fuzz.rounds(40)
        .within(
            debugSections(shell, file).stream()
                .map(it -> new Fuzz.Part(it.offset, it.size))
                .toList())
        .file(
            shell.path(file),
            _ -> {
              Sample sample = new Sample(shell.path("app"));
              readEverything(sample, addresses);
              warnings.addAll(sample.warnings.list());
            });
    assertThat(warnings).isNotEmpty();
  }

  private static void readEverything(Sample sample, long[] addresses) {
    for (CompilationUnit unit : sample.info.units()) {
      assertThat(List.of(unit.name(), unit.directory(), unit.producer(), unit.language()))
          .doesNotContainNull();
      LineTable lines = unit.lines();
      assertThat(
              IntStream.range(1, lines.size())
                  .allMatch(
                      row ->
                          lines.address(row - 1) <= lines.end(row - 1)
                              && lines.end(row - 1) <= lines.address(row)))
          .isTrue();
      Scopes scopes = unit.scopes();
      assertThat(IntStream.range(0, scopes.size()).allMatch(scope -> isInPreorder(scopes, scope)))
          .isTrue();
    }
    assertThat(sample.declarations()).noneMatch(d -> d.qualifiedName().isEmpty());
    assertThat(
            sample.variables().stream()
                .flatMap(v -> v.spans().stream())
                .allMatch(s -> s.start() < s.end()))
        .isTrue();
    assertThat(
            Arrays.stream(addresses)
                .mapToObj(sample::stack)
                .flatMap(List::stream)
                .allMatch(p -> p.line() >= 0))
        .isTrue();
  }

  private static boolean isInPreorder(Scopes scopes, int scope) {
    int parent = scopes.parent(scope);
    return parent < scope
        && scope < scopes.subtreeEnd(scope)
        && scopes.subtreeEnd(scope) <= (parent < 0 ? scopes.size() : scopes.subtreeEnd(parent));
  }

  private static List<Place> debugSections(Shell shell, String file) {
    return Pattern.compile("] (\\.debug_\\S+) +\\w+ +\\w+ (\\w+) (\\w+)")
        .matcher(shell.run("readelf -SW " + file))
        .results()
        .map(
            m ->
                new Place(
                    m.group(1), Integer.parseInt(m.group(2), 16), Integer.parseInt(m.group(3), 16)))
        .filter(place -> place.size() > 0)
        .toList();
  }
}
