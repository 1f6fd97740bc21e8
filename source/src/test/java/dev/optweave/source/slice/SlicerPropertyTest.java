package dev.optweave.source.slice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded programs share one file, so that each run of libclang or gcc serves them all. */
class SlicerPropertyTest {
  private static final int COUNT = Integer.getInteger("optweave.programs", 24);
  private static final String HEAD =
      """
      int printf(const char *, ...);
      struct pair { unsigned x, y; };
      #define SHOW(v) printf("%u\\n", v)
      """;

  @TempDir static Path folder;
  private static final List<RandomProgram> programs = new ArrayList<>();

  /** By program, the line of its first. */
  private static final List<Integer> starts = new ArrayList<>();

  private static Sliced sliced;
  private static List<String> values;

  @BeforeAll
  static void generate() {
    Random random = new Random(1);
    int line = (int) HEAD.lines().count() + 1;
    for (int i = 0; i < COUNT; i++) {
      programs.add(new RandomProgram(random, "p" + i));
      starts.add(line);
      line += programs.get(i).lines.size();
    }
    new Shell(folder).write("source/all.c", text(i -> programs.get(i).text(_ -> true), 7));
    sliced = Sliced.of(folder.resolve("source"));
    values = run(i -> programs.get(i).text(_ -> true), 7);
  }

  @Test
  void leavingOutAllButTheBackwardSliceKeepsTheValue() {
    int probes = programs.getFirst().probes.size();
    int[] dropped = {0};
    for (int each = 0; each < probes; each++) {
      int probe = each;
      IntFunction<String> cut =
          i -> {
            RandomProgram program = programs.get(i);
            int shown = program.probes.get(probe);
            String variable = program.lines.get(shown).text().replaceAll("SHOW|\\W", "");
            Set<Integer> slice = slice(i, shown, variable, Direction.BACKWARD);
            dropped[0] += program.lines.size() - slice.size();
            return program.text(slice::contains);
          };
      List<String> after = run(cut, 7);
      for (int i = 0; i < COUNT; i++) {
        int index = i * probes + probe;
        assertThat(after.get(index))
            .as(
                () ->
                    "value "
                        + probe
                        + " of\n"
                        + programs.get(index / probes).text(_ -> true)
                        + cut.apply(index / probes))
            .isEqualTo(values.get(index));
      }
    }
    int removable =
        programs.stream()
            .mapToInt(
                it -> (int) it.lines.stream().filter(l -> !l.text().equals(l.without())).count())
            .sum();
    int all = programs.stream().mapToInt(it -> it.lines.size()).sum();
    assertThat(dropped[0] / probes - (all - removable)).isGreaterThan(removable / 10);
  }

  @Test
  void anotherInputChangesOnlyValuesInItsForwardSlice() {
    List<String> after = run(i -> programs.get(i).text(_ -> true), 12);
    int changed = 0;
    int spared = 0;
    for (int i = 0, index = 0; i < COUNT; i++) {
      RandomProgram program = programs.get(i);
      Set<Integer> slice = slice(i, program.input, "input", Direction.FORWARD);
      for (int probe : program.probes) {
        if (!after.get(index).equals(values.get(index))) {
          assertThat(slice).as(program.text(_ -> true)).contains(probe);
          changed++;
        }
        spared += slice.contains(probe) ? 0 : 1;
        index++;
      }
    }
    assertThat(changed).isGreaterThan(COUNT / 2);
    assertThat(spared).isPositive();
  }

  /** Takes and gives the indexes of a program's lines. */
  private static Set<Integer> slice(int program, int line, String variable, Direction direction) {
    int start = starts.get(program);
    return sliced.lines("all.c", start + line, variable, direction).stream()
        .map(it -> it - start)
        .collect(Collectors.toSet());
  }

  private static List<String> run(IntFunction<String> program, int input) {
    Shell shell = new Shell(folder);
    shell.write("run.c", text(program, input));
    return shell.run("gcc -w run.c -o run && ./run").lines().toList();
  }

  private static String text(IntFunction<String> program, int input) {
    String all = IntStream.range(0, COUNT).mapToObj(program).collect(Collectors.joining());
    String calls =
        IntStream.range(0, COUNT).mapToObj(i -> "p" + i + "main();").collect(Collectors.joining());
    return HEAD + all.replace("INPUT", String.valueOf(input)) + "int main(void) {" + calls + "}\n";
  }
}
