package dev.optweave.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.program.WholeProgram;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selection;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CodeCommandTest {
  private static final String METRICS = "name lines complexity nesting operations fanIn fanOut";

  private static CodeBench code;

  @BeforeAll
  static void write(@TempDir Path folder) {
    code = new CodeBench(folder);
    code.shell.run("mkdir -p app/include app/src app/lib small empty");
    code.shell.write(
        "app/include/shape.h",
        """
        #pragma once
        #include "tag.h"
        class Shape {
         public:
          int id;
          const int sides = 0;
          virtual double area() const = 0;
          int label() const { return next(); }
          static int next();
         private:
          int hidden;
        };
        struct Circle : virtual Shape { double area() const override; };
        template <class T> struct Box : Shape { double area() const override { return T(2); } };
        template <class T> struct Cube : Box<T> {};
        template <class T> void apply(T &job) { job.run(); }
        template <class T> void unused(T &job) { job.run(); }
        """);
    code.shell.write(
        "app/include/tag.h", "#pragma once\n#include \"shape.h\"\nstruct Tag { int plain; };\n");
    code.shell.write(
        "app/src/shape.cpp",
        """
        #include "shape.h"
        static int count;
        const int limit = 9;
        int Shape::next() { return ++count; }
        double Circle::area() const { return label(); }
        """);
    code.shell.write(
        "app/src/main.cpp",
        """
        #include "shape.h"
        #define SWAP(a, b) do { int t = a; a = b; b = t; } while (0)
        extern "C" void copy(char *);
        struct Job { void run() {} };
        int half(int x) { return x / 2; }
        int half(double x) { return 0; }
        static int other(int x) { return x; }
        static int unreached(int x) { return x; }
        int (*table[])(int) = {half, other};
        double sum(Shape **all, int n) {
          double s = 0;
          for (int i = n - 1; i < n; i++) {
            if (i && n) { for (int j = 0; j < n; ++j) s += i * j; }
            else if (n > 3) s -= all[i]->area();
            else SWAP(i, n);
          }
          return s + table[n](n) + sizeof(unreached(1));
        }
        int main() {
          Job job; apply(job);
          Box<int> box; box.area();
          char text[9]; copy(text);
          return [] { return half(1.0); }();
        }
        void later(Job &job) { auto method = &Job::run; (job.*method)(); }
        """);
    code.shell.write(
        "app/lib/copy.c",
        """
        #include <string.h>
        void solve_(int *);
        void copy(char *to) { int n; strcpy(to, to + 1); solve_(&n); }
        """);
    code.shell.write(
        "app/lib/solve.f90", "subroutine solve(n)\n  character c\n  call copy(c)\nend\n");
    code.shell.write(
        "app/lib/broken.c", "void fine(void) {}\n#error not ported\nmystery_t no_global;\n");
    code.shell.write(
        "small/small.c",
        """
        #include <stdio.h>
        static inline __attribute__((always_inline)) double scale(double x) { return x < 0 ? 0 : 3 * x; }
        double total(double *a, int n) {
          double s = 0;
          for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
              if (a[j] > 1) s += scale(a[i]);
          return s;
        }
        int main(int n, char **words) { return sprintf(words[0], "%f", total(0, n)); }
        """);
    code.shell.run("gcc -g small/small.c -o plain");
  }

  @Test
  void metricsFollowTheirDefinitions() {
    // n - 1 runs once, i++ and s -= ten times, ++j, += and * a hundred; the last line adds two.
    assertThat(code.rows("app", METRICS))
        .contains("sum 9 6 3 323 0 0", "main 6 1 0 0 0 4", "solve 4 1 0 0 1 1");
    assertThat(code.rows("app --by class", "name functions lines fanIn fanOut"))
        .contains("Shape 2 11 1 0");
    assertThat(code.rows("app --by file", "path functions lines")).contains("src/shape.cpp 2 5");
    assertThat(code.rows("app --by folder", "path functions lines fanIn"))
        .contains("lib 3 10 1", ". 17 60 0");
  }

  @Test
  void onlyCertainCallsAreAmongTheCallees() {
    assertThat(code.rows("app", "name callees possibleCallees"))
        .contains(
            "main [Box::area,apply,copy,half] []",
            "apply [Job::run] []",
            "unused [] [Job::run]",
            "later [] [Job::run]",
            "copy [solve,strcpy] []",
            "sum [] [Box::area,Circle::area,Shape::area,half,other]");
    assertThat(code.rows("app --by call --search other", "caller kind possible line"))
        .containsExactly("sum indirect true 17");
  }

  @Test
  void findsWhatWasPlantedAndNothingElse() {
    assertThat(code.rows("app --by finding", "kind name file line"))
        .containsExactly(
            "parse-failure lib/broken.c lib/broken.c 2",
            "unsafe-call strcpy lib/copy.c 3",
            "dependency-cycle include/shape.h include/shape.h 2",
            "global-variable table src/main.cpp 9",
            "global-variable count src/shape.cpp 2",
            "public-data-member Shape::id include/shape.h 5");
  }

  @Test
  void basesAndIncludesAreGraphs() {
    assertThat(code.rows("app --by base", "name base virtual"))
        .containsExactly("Cube Box false", "Box Shape false", "Circle Shape true");
    assertThat(code.rows("app --by include --file /lib/", "file included system"))
        .containsExactly("lib/copy.c /usr/include/string.h true");
    assertThat(code.code("app --by base --dot -").out())
        .contains("3 [label=\"Circle\"]", "3 -> 2 [style=dashed]");
  }

  @Test
  void sarifHasARuleAndAPlaceForEachResult() {
    JsonNode run = CodeBench.parse(code.code("app --sarif -").out()).at("/runs/0");
    assertThat(run.get("results"))
        .hasSize(6)
        .allSatisfy(
            it ->
                assertThat(run.at("/tool/driver/rules/" + it.get("ruleIndex") + "/id"))
                    .isEqualTo(it.get("ruleId")));
    assertThat(run.at("/results/1/locations/0/physicalLocation").toString())
        .isEqualTo(
            "{\"artifactLocation\":{\"uri\":\"lib/copy.c\",\"uriBaseId\":\"%SRCROOT%\"},\"region\":{\"startLine\":3}}");
    assertThat(run.at("/results/2/relatedLocations/0/message/text").asText())
        .isEqualTo("includes shape.h");
  }

  @Test
  void aBinaryAgreesWithItsSourceAndKeepsInlinedFunctions() {
    String fields = "name line lines complexity nesting loops fanIn callees";
    assertThat(code.rows("plain --file small.c", fields))
        .containsExactlyInAnyOrderElementsOf(
            code.rows("small", fields).stream()
                .map(it -> it.replace("scale 2 1 2 0", "scale 2 1 2 1"))
                .toList())
        .contains("total 3 7 4 3 2 1 [scale]");
    assertThat(code.rows("plain --by finding", "name function line"))
        .containsExactly("sprintf main 10");
    assertThat(code.code("plain").out()).contains("Inferred from the binary");
  }

  @Test
  void aFolderThatWasMovedIsJoinedToItsBinary() {
    code.shell.run("mkdir old && cp small/small.c old && gcc -g old/small.c -o moved && rm -r old");
    Workspace workspace =
        Workspace.open(
            List.of(code.shell.path("small"), code.shell.path("moved")), Workspace.Options.DEFAULT);
    WholeProgram whole = workspace.subject(null).program();

    assertThat(workspace.subjects()).hasSize(1);
    assertThat(whole.model()).isNotNull();
    assertThat(whole.selection(0).focus()).isInstanceOf(Focus.Callee.class);
    assertThat(whole.selection(1).focus()).isInstanceOf(Focus.Function.class);
    Selection line = whole.selection(0, 7, 7);
    assertThat(workspace.resolve(line).size()).isPositive();
    assertThat(
            List.of(whole.selection(0), line, whole.selection(2)).stream().map(whole::functionOf))
        .containsExactly(0, 1, 2);
  }

  @Test
  void aBuiltBinaryFindsItsSourceUnlessLibClangIsMissing() {
    code.launch("", "build -- gcc small/small.c -o built");
    assertThat(code.launch("OPTWEAVE_LLVM=$PWD/empty", "code built 2>&1"))
        .contains("Inferred from the binary", "libclang", "total");
    assertThat(code.launch("", "code built")).contains("kept by optweave build");
  }

  @Test
  void whatHasNoSourceIsRefusedInOneLine() {
    assertThat(code.code("empty").err()).hasLineCount(1).contains("is a folder without");
    assertThat(code.code("small --from binary").err()).contains("holds no machine code");
    assertThat(code.bench.run("loops", code.shell.path("small").toString()).err())
        .contains("is source, not a binary");
    assertThat(code.bench.run("summary", code.shell.path("small").toString()).out())
        .contains("guessed", "nodes before merging");
  }
}
