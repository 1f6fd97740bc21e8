package dev.optweave.binary.dwarf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VariablesTest {
  private static final int RDI = 5;
  private static final int RSI = 4;
  private static final int RBP = 6;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "g++",
        "g++ -gdwarf-4",
        "clang++-19",
        "clang++-19 -gdwarf-4",
        "aarch64-linux-gnu-g++"
      })
  void registersAreThoseOfDwarfdumpAlsoWhenSplit(String compiler) {
    Shell shell = new Shell(folder);
    Sample.build(shell, compiler, "");
    Set<String> expected = new TreeSet<>();
    Pattern name = Pattern.compile("DW_AT_(?:name|abstract_origin)\\s+\\((?:0x\\w+ )?\"(.+)\"");
    Pattern entry = Pattern.compile("(?m)\\[0x0*(\\w+), 0x0*(\\w+)\\): DW_OP_reg(\\d+) \\w+\\)?$");
    for (String die : shell.run("llvm-dwarfdump-19 app").split("\n\n", -1)) {
      Matcher named = name.matcher(die);
      if (named.find()) {
        entry
            .matcher(die)
            .results()
            .filter(m -> !m.group(1).equals(m.group(2)) && m.group(1).length() > 2)
            .forEach(
                m ->
                    expected.add(
                        String.join(" ", named.group(1), m.group(1), m.group(2), m.group(3))));
      }
    }
    Set<String> found = inRegisters(new Sample(shell.path("app")));
    Shell split = new Shell(folder.resolve("split"));
    Sample.build(split, compiler + " -gsplit-dwarf", "");

    assertThat(expected).hasSizeGreaterThan(10);
    assertThat(found).containsAll(expected);
    assertThat(inRegisters(new Sample(split.path("app")))).isEqualTo(found);
  }

  @ParameterizedTest
  @ValueSource(strings = {"g++", "clang++-19"})
  void typesReadAsTheyWereWritten(String compiler) {
    List<Variable> variables =
        compile(
                compiler + " -O0",
                """
            namespace n { struct S { int m; }; typedef unsigned U; }
            void f(const double *a, char *const *b, int (*c)[3][4], void (*d)(int, ...),
                   const n::S &e, n::U &&g, int n::S::*h, void *__restrict i) { float j[8]; j[0] = 1; }
            """)
            .variables();

    assertThat(variables.stream().map(Variable::type))
        .containsExactly(
            "const double *",
            "char *const *",
            "int (*)[3][4]",
            "void (*)(int, ...)",
            "const n::S &",
            "n::U &&",
            "int n::S::*",
            "void *restrict",
            "float[8]");
    assertThat(variables).allMatch(v -> v.parameter() != v.name().equals("j"));
    assertThat(variables.getLast().line()).isEqualTo(3);
  }

  @Test
  void constantsStaticsAndPiecesAreTold() {
    Sample sample =
        compile(
            "gcc -xc -O2",
            """
            struct Pair { long a, b; };
            long f(struct Pair pair) {
              static volatile long calls;
              int below = -3;
              double half = 0.5;
              long never;
              return pair.a * pair.b * below * half + calls++;
            }
            """);
    long calls =
        sample.elf.symbols().stream()
            .filter(s -> s.name().startsWith("calls"))
            .findFirst()
            .orElseThrow()
            .address();

    assertThat(spans(sample, "pair").getFirst().location())
        .isEqualTo(
            new Location.Pieces(
                List.of(
                    new Location.Piece(new Location.Register(RDI), 8),
                    new Location.Piece(new Location.Register(RSI), 8))));
    assertThat(spans(sample, "calls").getFirst().location()).isEqualTo(new Location.Static(calls));
    assertThat(spans(sample, "below").getFirst().location()).isEqualTo(new Location.Constant("-3"));
    assertThat(spans(sample, "half").getFirst().location()).isEqualTo(new Location.Constant("0.5"));
    assertThat(spans(sample, "never")).isEmpty();
  }

  /** Both compilers keep x at -4(%rbp), and the canonical frame address is %rbp + 16. */
  @Test
  void stackSlotsCountFromTheFrameBase() {
    String source = "int f(int x) { return x; }";

    assertThat(spans(compile("clang-19 -xc", source), "x").stream().map(Span::location))
        .containsExactly(new Location.Memory(RBP, -4));
    assertThat(spans(compile("gcc -xc", source), "x").stream().map(Span::location))
        .containsExactly(new Location.Frame(-20));
    assertThat(
            spans(compile("gcc -xc -gdwarf-2 -gstrict-dwarf", source), "x").stream()
                .map(Span::location))
        .hasSizeGreaterThan(1)
        .contains(new Location.Memory(RBP, -4));
  }

  private Sample compile(String compiler, String source) {
    Shell shell = new Shell(folder);
    shell.write("f.cpp", source);
    shell.run("rm -f f.so; " + compiler + " -g -w -shared -fPIC f.cpp -o f.so");
    return new Sample(shell.path("f.so"));
  }

  private static List<Span> spans(Sample sample, String name) {
    return sample.variables().stream()
        .filter(v -> v.name().equals(name))
        .findFirst()
        .orElseThrow()
        .spans();
  }

  private static Set<String> inRegisters(Sample sample) {
    Set<String> facts = new TreeSet<>();
    for (Variable variable : sample.variables()) {
      for (Span span : variable.spans()) {
        if (span.location() instanceof Location.Register(int number)) {
          facts.add("%s %x %x %d".formatted(variable.name(), span.start(), span.end(), number));
        }
      }
    }
    return facts;
  }
}
