package dev.optweave.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.testkit.Fuzz;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class SourceLoopsPropertyTest {
  @Property(seed = "1", tries = 300)
  void everyPlaceOfAGeneratedProgramLiesInTheLoopThatItWasPutIn(@ForAll long seed) {
    Program program = new Program(new Random(seed));
    program.token("void f() {", -1);
    program.statement(-1, 6, false);
    program.token("}", -1);
    String code = program.code.toString();
    SourceLoops loops = Outline.loops("a.cpp", code);
    Lines lines = new Lines(code);
    assertThat(loops.all()).map(SourceLoop::parent).as(code).isEqualTo(program.parents);
    assertThat(program.places)
        .as(code)
        .allMatch(
            p -> loops.innermostAt(lines.lineAt(p.offset), lines.columnAt(p.offset)) == p.loop);
  }

  @Property(seed = "2", tries = 3000)
  void anyTextGivesLoopsThatLieInTheirParents(@ForAll("scraps") List<String> scraps) {
    assertNested(String.join("", scraps));
  }

  @Test
  void damagedProgramsGiveSuchLoopsToo() throws IOException {
    String fortran =
        """
        subroutine s(a, n)
        #if A
        !$omp parallel do &
        !$omp private(j)
        #endif
        rows: do i = 1, n; do concurrent (j = 1:n)
              do 10 k = 1, &
             &  n
        10    where (a > 0) a = 'do' // "x" ! do
          forall (k = 1:n) a(k) = sum([(k, k = 1, 3)])
          end do
        end do rows
        end
        """;
    Path statements = Path.of("src/test/resources/dev/optweave/source/statements.cpp");
    for (String code : List.of(fortran, Files.readString(statements))) {
      assertThat(Fuzz.rounds(100).text(code, SourceLoopsPropertyTest::assertNested)).isZero();
    }
  }

  private static void assertNested(String code) {
    for (String name : List.of("a.cpp", "a.f90", "a.f")) {
      SourceLoops loops = Outline.loops(name, code);
      List<SourceLoop> all = loops.all();
      for (int i = 0; i < all.size(); i++) {
        SourceLoop loop = all.get(i);
        boolean isNested =
            loop.controls(loop.line(), loop.column())
                && loops.innermostAt(loop.line(), loop.column()) >= i
                && loop.lastLine() >= loop.line()
                && loop.parent() < i
                && (loop.parent() < 0 || all.get(loop.parent()).lastLine() >= loop.lastLine());
        assertThat(isNested).as("%s in %s", loop, name).isTrue();
      }
    }
  }

  @Provide
  Arbitrary<List<String>> scraps() {
    String scraps =
        "for |while |do |if |else |case |switch |struct |M|x |0|(|(|)|)|{|{|}|}|;|;|:|[[|]|\"|'"
            + "|R\"(|/*|*/|//|\\|\n|\n|\n      |\t|&|!|\n#if A\n|\n#if 0\n|\n#else\n|\n#endif\n"
            + "|\n#pragma omp for\n|\n!$omp do\n|\n      do i=1,2|\n      do 1 i=1,2|\n1     "
            + "|\n      end do|forall(|_Pragma";
    return Arbitraries.of(scraps.split("\\|", -1)).list().ofMaxSize(60);
  }

  private static final class Program {
    record Place(int offset, int loop) {}

    private static final List<String> GAPS =
        List.of(" ", "\n", "\n\t", " /* for { */ ", " // }\n", " \\\n", "\n#define X for (;;) {\n");

    final StringBuilder code = new StringBuilder();
    final List<Integer> parents = new ArrayList<>();
    final List<Place> places = new ArrayList<>();
    private final Random random;

    Program(Random random) {
      this.random = random;
    }

    void token(String text, int loop) {
      places.add(new Place(code.length(), loop));
      places.add(new Place(code.length() + text.length() - 1, loop));
      code.append(text).append(GAPS.get(random.nextInt(GAPS.size())));
    }

    /** Before an {@code else}, every {@code if} needs its own, or it would take that one. */
    void statement(int loop, int depth, boolean beforeElse) {
      int own = parents.size();
      switch (depth == 0 ? 0 : random.nextInt(8)) {
        case 0 -> token(random.nextBoolean() ? "g(\"}\", '{');" : "x = T{1'0};", loop);
        case 1, 2 -> {
          parents.add(loop);
          token(random.nextBoolean() ? "for (;;)" : "while (g(x))", own);
          statement(own, depth - 1, beforeElse);
        }
        case 3 -> {
          parents.add(loop);
          token("do", own);
          statement(own, depth - 1, false);
          token("while (x);", own);
        }
        case 4 -> {
          boolean hasElse = beforeElse || random.nextBoolean();
          token("if (x)", loop);
          statement(loop, depth - 1, hasElse);
          if (hasElse) {
            token("else", loop);
            statement(loop, depth - 1, beforeElse);
          }
        }
        case 5 -> {
          token(random.nextBoolean() ? "label:" : "switch (x) case 1:", loop);
          statement(loop, depth - 1, beforeElse);
        }
        default -> {
          boolean lambda = random.nextBoolean();
          token(lambda ? "run([&] {" : "{", loop);
          statement(loop, depth - 1, false);
          statement(loop, depth - 1, false);
          token(lambda ? "});" : "}", loop);
        }
      }
    }
  }
}
