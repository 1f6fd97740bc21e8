package dev.optweave.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CLoopScannerTest {
  private static final Pattern CLANG_LOOP =
      Pattern.compile(
          "\"kind\": \"(?:For|CXXForRange|While|Do)Stmt\",\\s*\"range\": \\{"
              + "\\s*\"begin\": \\{\\s*\"offset\": (\\d+)[^}]*},"
              + "\\s*\"end\": \\{\\s*\"offset\": (\\d+)[^}]*\"tokLen\": (\\d+)");

  @Test
  void extentsAreThoseOfClangsSyntaxTree(@TempDir Path folder) throws IOException {
    Shell shell = new Shell(folder);
    try (InputStream in = getClass().getResourceAsStream("statements.cpp")) {
      shell.write("a.cpp", new String(in.readAllBytes(), UTF_8));
    }
    String tree = shell.run("clang++-19 -std=c++20 -w -fsyntax-only -Xclang -ast-dump=json a.cpp");
    Lines bytes = new Lines(Files.readString(shell.path("a.cpp"), ISO_8859_1));
    List<String> expected =
        CLANG_LOOP
            .matcher(tree)
            .results()
            .map(
                loop -> {
                  int first = Integer.parseInt(loop.group(1));
                  int end = Integer.parseInt(loop.group(2)) + Integer.parseInt(loop.group(3));
                  // clang leaves a statement's semicolon out of its range.
                  int last = bytes.text().charAt(end) == ';' ? end : end - 1;
                  return "%d:%d-%d:%d"
                      .formatted(
                          bytes.lineAt(first),
                          bytes.columnAt(first),
                          bytes.lineAt(last),
                          bytes.columnAt(last));
                })
            .distinct()
            .toList();
    assertThat(expected).hasSizeGreaterThan(25);
    assertThat(SourceText.read(shell.path("a.cpp")).loops().all())
        .map(l -> "%d:%d-%d:%d".formatted(l.line(), l.column(), l.lastLine(), l.lastColumn()))
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void branchesOfAConditionalNeedNotBalance() {
    String code =
        """
        void f(int n) {
        #ifdef WIDE
          for (int i = 0; i < n; i += 2) {
        #else
          for (int i = 0; i < n; i++) {
        #endif
            while (g(i)) h();
          }
        #if 0
          for (;;) { don't
        #endif
          while (n--) {
        #ifndef WIDE
            if (n) {
        #endif
            h();
        #if !defined(WIDE)
            }
        #endif
          }
        }
        """;
    assertThat(Outline.of("a.c", code))
        .containsExactly("FOR 3-8", "FOR 5-5", "WHILE 7-7 in 3", "WHILE 12-20");
  }

  @Test
  void doWhileZeroIsNoLoopButMayHoldOne() {
    String code =
        """
        void f() {
          for (;;)
            do {
              do g(); while (n > 0);
            } while ( 0 );
          do {} while (false);
        }
        """;
    assertThat(Outline.of("a.c", code)).containsExactly("FOR 2-5", "DO 4-4 in 2");
  }

  @Test
  void macrosWithABodyCountOnlyInsideFunctions() {
    String code =
        """
        namespace n VISIBILITY(default) {
        class API(x) List { List(int n) { grow(n); } DECLARE(x) int size; };
        TEST(List, Walks) {
          list_for_each(p, &head) {
            BOOST_FOREACH(int x, p->values)
              sum += x;
          }
          TRACE(p)
          done();
          for (;;)
            STEP(p)
          FOR_EACH(q) *q = 0;
          __try { g(); } __catch(...) { h(); }
        }
        }
        """;
    assertThat(Outline.of("a.cc", code))
        .containsExactly("MACRO 4-7", "MACRO 5-6 in 4", "FOR 10-11", "MACRO 12-12");
  }

  @Test
  void controlTextIsTheHeadAndTheTrailingWhile() {
    SourceLoops loops = Outline.loops("a.c", "for (;;) g(); do\n  g();\nwhile (h()); g();\n");
    SourceLoop first = loops.all().get(0);
    assertThat(List.of(first.controls(1, 1), first.controls(1, 8), first.controls(1, 10)))
        .containsExactly(true, true, false);
    SourceLoop second = loops.all().get(1);
    assertThat(List.of(second.controls(1, 15), second.controls(3, 8), second.controls(3, 0)))
        .containsOnly(true);
    assertThat(List.of(second.controls(2, 0), second.controls(3, 14))).containsOnly(false);
    assertThat(
            List.of(loops.innermostAt(1, 13), loops.innermostAt(1, 14), loops.innermostAt(3, 14)))
        .containsExactly(0, -1, -1);
  }

  @Test
  void onlyALoopDirectiveBelongsToTheLoopBelowIt() {
    SourceLoops loops =
        Outline.loops(
            "a.c",
            """
            void f() {
            #pragma omp barrier
            #ifdef _OPENMP
            #  pragma omp parallel for \\
                 schedule(static)
            #endif
              for (;;)
                _Pragma("omp simd")
                for (;;) g();
              PRAGMA_OMP(for private(i))
              for (;;) g();
            }
            """);
    assertThat(loops.all()).map(SourceLoop::line).containsExactly(7, 9, 11);
    assertThat(List.of(2, 4, 5, 8, 10))
        .map(line -> loops.innermostAt(line, 9))
        .containsExactly(-1, 0, 0, 1, 2);
    assertThat(loops.all().getFirst().controls(4, 11)).isTrue();
  }

  @Test
  void depthIsNoLimit() {
    int depth = 100_000;
    SourceLoops loops =
        Outline.loops("a.c", "for (;;)\n".repeat(depth) + "#if A\nx;\n#endif\n".repeat(depth));
    assertThat(loops.all()).hasSize(depth);
    assertThat(loops.innermostAt(depth + 2, 1)).isEqualTo(depth - 1);
  }
}
