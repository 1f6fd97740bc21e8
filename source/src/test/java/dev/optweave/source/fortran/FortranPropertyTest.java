package dev.optweave.source.fortran;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.core.Warnings;
import dev.optweave.source.program.Calls;
import dev.optweave.source.program.Metrics;
import dev.optweave.source.program.Program;
import dev.optweave.source.program.ProgramBuilder;
import dev.optweave.testkit.Fuzz;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FortranPropertyTest {
  /** Writes a subroutine, and counts what it writes. Its names look like keywords. */
  private static final class Writer {
    final Random random;
    final List<String> statements = new ArrayList<>(List.of("subroutine s", "real if(9), call(9)"));
    final Set<String> callees = new HashSet<>();
    int complexity = 1;
    int nesting;
    long operations;

    Writer(Random random) {
      this.random = random;
      block(0, 0);
      statements.add("end");
    }

    void block(int depth, int loops) {
      nesting = Math.max(nesting, depth);
      for (int left = 1 + random.nextInt(3); left > 0; left--) {
        switch (random.nextInt(depth < 4 ? 5 : 3)) {
          case 0 -> statements.add("if(1) = " + expression(3, loops));
          case 1 -> statements.add("do1i = " + expression(3, loops));
          case 2 -> statements.add("call " + callee("end") + "(" + expression(2, loops) + ")");
          case 3 -> {
            statements.add("if (" + expression(2, loops) + " .gt. 1.e-3) then");
            complexity++;
            block(depth + 1, loops);
            statements.add("end if");
          }
          default -> {
            statements.add("do i" + depth + " = 1, 9");
            complexity++;
            block(depth + 1, loops + 1);
            statements.add("end do");
          }
        }
      }
    }

    String expression(int size, int loops) {
      return switch (random.nextInt(size == 0 ? 2 : 6)) {
        case 0 -> "1.5e+2";
        case 1 -> "len('f(x) + 1')";
        case 2 -> "call(" + expression(size - 1, loops) + ")";
        case 3 -> callee("real") + "(" + expression(size - 1, loops) + ")";
        default -> {
          operations += Metrics.weight(loops);
          String operator = List.of(" + ", " - ", " * ", " / ", " ** ").get(random.nextInt(5));
          yield expression(size - 1, loops) + operator + expression(size - 1, loops);
        }
      };
    }

    String callee(String stem) {
      String name = stem + random.nextInt(20);
      callees.add(name);
      return name;
    }

    /** With statements broken anywhere, also inside names and strings. */
    String text(boolean fixed) {
      StringBuilder text = new StringBuilder();
      for (String statement : statements) {
        String written = random.nextBoolean() ? statement : statement.toUpperCase(Locale.ROOT);
        for (int at = 0; at < written.length(); ) {
          int end = Math.min(written.length(), at + 1 + random.nextInt(40));
          text.append(fixed ? (at == 0 ? "      " : "     +") : (at == 0 ? "" : " &"));
          text.append(written, at, end).append(!fixed && end < written.length() ? "&\n" : "\n");
          text.append(random.nextInt(9) == 0 ? "! call comment(1)\n" : "");
          at = end;
        }
      }
      return text.toString();
    }
  }

  @Property(seed = "1", tries = 150)
  void bothFormsGiveWhatWasWritten(@ForAll long seed, @ForAll boolean fixed) throws IOException {
    Writer writer = new Writer(new Random(seed));
    Program program = read(writer.text(fixed), fixed ? ".f" : ".f90");
    Metrics metrics = program.functions().getFirst().metrics();
    assertThat(metrics)
        .isEqualTo(
            new Metrics(metrics.lines(), writer.complexity, writer.nesting, writer.operations));
    Calls calls = program.calls();
    assertThat(calls.from(0).map(calls::target).mapToObj(calls::targetName))
        .hasSameElementsAs(writer.callees);
    assertThat(program.findings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"shapes.f90", "main.F90", "relax.f"})
  void damagedTextGivesProceduresThatLieInIt(String name) throws IOException {
    Fuzz.Reader<String> reader =
        text -> {
          Program program = read(text, name);
          assertThat(program.functions())
              .allMatch(
                  it ->
                      it.line() <= it.lastLine()
                          && it.lastLine() <= program.files().get(it.file()).lines());
        };
    try (InputStream in = getClass().getResourceAsStream(name)) {
      Fuzz.rounds(100).text(new String(in.readAllBytes(), StandardCharsets.UTF_8), reader);
    }
  }

  private static Program read(String text, String suffix) throws IOException {
    Path file = Files.writeString(Files.createTempFile("optweave", suffix), text);
    try {
      ProgramBuilder builder = new ProgramBuilder();
      FortranProgram.add(
          List.of(FortranFile.of(file, file.getParent(), List.of())), builder, new Warnings());
      return builder.ofSource(file.getParent().toString());
    } finally {
      Files.delete(file);
    }
  }
}
