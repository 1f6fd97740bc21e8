package dev.optweave.source.model;

import static dev.optweave.source.tree.SyntaxTree.NONE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.source.clang.MissingLibClang;
import dev.optweave.source.tree.Kind;
import dev.optweave.source.tree.Parts;
import dev.optweave.source.tree.SourceFile;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.source.tree.Trait;
import dev.optweave.source.tree.Unit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SourceModelTest {
  private static final byte[] ODD_TEXT =
      "\357\273\277/* caf\351 */\r\n#ifdef NEVER\r\nint no;\r\n#else\r\nint yes; // \\\r\n on\r\n#endif"
          .getBytes(ISO_8859_1);

  private static Project project;
  private static SyntaxTree tree;

  @BeforeAll
  static void model(@TempDir Path home) throws IOException {
    project = new Project(home);
    project.shell.write(
        "shared.h",
        """
        typedef unsigned long count;
        struct Shape { virtual count sides() const = 0; };
        struct Square : Shape { count sides() const override { return 4; } };
        template <class T> count twice(const T &shape) { return 2 * shape.sides(); }
        inline int width() { return WIDTH; }
        """);
    project.shell.write(
        "a.cpp",
        """
        #include "shared.h"
        static int local() { return 1; }
        count a(Square s) { auto n = twice(s); return n + local(); }
        """);
    project.shell.write(
        "b.cpp", "// Another comment.\n#include \"shared.h\"\nstatic int local() { return 2; }\n");
    project.shell.write("c.cpp", "#define WIDTH 9\n#include \"shared.h\"\n");
    project.shell.write(
        "loops.c",
        """
        #include <stddef.h>
        #define FOREVER(i) for (;; i++)
        int (*pick(int which))(size_t);
        void loops(int i) {
          for (; /* ; */ i < 3;) continue;
          for (int j = 0;; j++) break;
          for (i = 0, i = 1; (i); i -= 2) ;
          FOREVER(i) break;
          if ((i)) i = 1; else i = 2;
        #pragma omp parallel for
          while (i) pick(1)(2);
        }
        """);
    project.shell.write(
        "broken.c", "int before(void) { return 1; }\nint x = ;\nint y = ;\nint after;\n");
    project.shell.write("crash.c", "#pragma clang __debug crash\n");
    Files.write(project.shell.path("odd.c"), ODD_TEXT);
    project.shell.write("solver.f90", "module solver\nend module\n");
    project.commands(
        "g++ -DWIDTH=3 -c a.cpp",
        "gcc -c crash.c",
        "g++ -DWIDTH=3 -c b.cpp",
        "g++ -c c.cpp",
        "gcc -fopenmp -fipa-pta -march=unheard-of -MD -MF loops.d -o loops.o -c loops.c",
        "gcc -c broken.c",
        "gcc -c gone.c",
        "gfortran -c solver.f90",
        "gcc -c odd.c");
    tree = project.model().tree();
  }

  @Test
  void whatHeadersRepeatIsStoredOnce() {
    int[] squares = Project.nodes(tree, Kind.STRUCT, "Square");
    assertThat(squares).hasSize(1);
    assertThat(tree.unitsOf(squares[0]).stream()).containsExactly(0, 2, 3);
    long uses = IntStream.range(0, tree.nodeCount()).map(n -> tree.unitsOf(n).cardinality()).sum();
    assertThat(tree.nodeCountBeforeMerging()).isGreaterThanOrEqualTo(uses);
    assertThat(uses).isGreaterThan(tree.nodeCount());
  }

  @Test
  void aDefinitionThatAMacroChangesIsKeptInEachForm() {
    assertThat(Arrays.stream(Project.nodes(tree, Kind.FUNCTION, "width")))
        .extracting(function -> tree.value(tree.after(function) - 1))
        .containsExactly("3", "9");
  }

  @Test
  void staticFunctionsOfOneNameAreApart() {
    int[] locals = Project.nodes(tree, Kind.FUNCTION, "local");
    assertThat(tree.entity(locals[0])).isNotEqualTo(tree.entity(locals[1]));
    assertThat(tree.entities().definitionsFor(only(Kind.CALL, "local"))).containsExactly(locals[0]);
  }

  @Test
  void typesAreResolved() {
    assertThat(tree.type(only(Kind.VARIABLE, "n"))).isEqualTo("unsigned long");
  }

  @Test
  void theCallsOfATemplateAreResolvedInItsInstance() {
    int call = only(Kind.CALL, "sides");
    int instance = tree.root(call);
    assertThat(tree.is(instance, Trait.INSTANCE)).isTrue();
    assertThat(tree.is(call, Trait.VIRTUAL)).isTrue();
    assertThat(tree.entities().qualifiedName(tree.entity(call))).isEqualTo("Square::sides");
    assertThat(Arrays.stream(tree.entities().overridden(tree.entity(call))))
        .extracting(tree.entities()::qualifiedName)
        .containsExactly("Shape::sides");
    assertThat(project.shell.run("g++ -DWIDTH=3 -c a.cpp && nm a.o").lines())
        .anyMatch(line -> line.endsWith(" W " + tree.linkageName(instance)));
  }

  @Test
  void theClausesOfStatementsHaveTheirRoles() {
    int body = Parts.body(tree, only(Kind.FUNCTION, "loops"));
    assertThat(Arrays.stream(tree.children(body)).mapToObj(SourceModelTest::clauses))
        .containsExactly(
            "|i < 3||continue|",
            "int j = 0;||j++|break|",
            "i = 0, i = 1|i|i -= 2|;|",
            "||i)|break|",
            "|i||i = 1|i = 2",
            "|i||pick(1)(2)|");
    assertThat(tree.text(only(Kind.CALL, "pick"))).isEqualTo("pick(1)");
  }

  @Test
  void filesComeBackExactlyWithTheirCommentsAndBranches() throws IOException {
    int yes = only(Kind.VARIABLE, "yes");
    SourceFile file = tree.source(yes);
    Files.writeString(file.path(), "int changed;");
    assertThat(file.bytes()).isEqualTo(ODD_TEXT);
    assertThat(List.of(tree.line(yes), tree.column(yes))).containsExactly(5, 1);
    assertThat(file.trivia())
        .extracting(it -> it.directive() + file.line(it.start()) + "-" + file.line(it.end() - 1))
        .containsExactly("1-1", "ifdef2-2", "else4-4", "5-6", "endif7-7");
    assertThat(Arrays.stream(Project.nodes(tree, Kind.SKIPPED, "")))
        .extracting(tree::text)
        .containsExactly("#ifdef NEVER\r\nint no;\r\n#else");
    assertThat(tree.files().get(unit("solver.f90").files().sum()).bytes())
        .isEqualTo(Files.readAllBytes(project.shell.path("solver.f90")));
  }

  @Test
  void unitsThatFailAreReportedAndTheRestIsKept() {
    assertThat(unit("broken.c").error()).endsWith("broken.c:2:9: expected expression");
    assertThat(unit("crash.c").error()).endsWith("crash.c: libclang crashed");
    assertThat(unit("gone.c").error()).endsWith("gone.c: no such file");
    assertThat(project.warnings.list()).hasSize(3);
    assertThat(Project.nodes(tree, Kind.VARIABLE, "after")).hasSize(1);
  }

  @Test
  void flagsOfGccDoNoHarmAndWriteNothing() {
    assertThat(unit("loops.c").error()).isEmpty();
    assertThat(project.shell.path("loops.d")).doesNotExist();
    assertThat(project.shell.path("loops.o")).doesNotExist();
  }

  @Test
  void aUnitThatHangsIsStopped(@TempDir Path home) {
    Project stuck = new Project(home);
    stuck.shell.write("a.c", "#include \"pipe\"\n");
    stuck.shell.run("mkfifo pipe");
    stuck.environment.put("OPTWEAVE_PARSE_SECONDS", "1");
    assertThat(stuck.model().tree().units().getFirst().error()).contains("stopped after 1 s");
  }

  @Test
  void withoutLibClangTheMessageNamesThePackageAndFortranStillWorks(@TempDir Path home) {
    Project bare = new Project(home);
    bare.environment.put("OPTWEAVE_LLVM", home.toString());
    bare.shell.write("a.f90", "end\n");
    assertThat(bare.model().tree().units()).hasSize(1);
    bare.shell.write("a.c", "int a;\n");
    assertThatThrownBy(bare::model)
        .isInstanceOf(MissingLibClang.class)
        .hasMessageContaining("libclang-dev");
  }

  private static String clauses(int statement) {
    Parts.Control it = Parts.control(tree, statement);
    return String.join(
        "|",
        Stream.of(it.init(), it.condition(), it.step(), it.body(), it.otherwise())
            .map(node -> node == NONE ? "" : tree.text(node))
            .toList());
  }

  private static Unit unit(String name) {
    return tree.units().stream()
        .filter(u -> u.command().source().endsWith(name))
        .findAny()
        .orElseThrow();
  }

  private static int only(Kind kind, String name) {
    int[] nodes = Project.nodes(tree, kind, name);
    assertThat(nodes).hasSize(1);
    return nodes[0];
  }
}
