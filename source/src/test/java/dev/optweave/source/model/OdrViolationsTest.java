package dev.optweave.source.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.source.tree.OdrViolation;
import dev.optweave.source.tree.SyntaxTree;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OdrViolationsTest {
  @TempDir Path home;

  @Test
  void plantedOnesAreFoundWithBothPlacesAndNoOthers() {
    Project project = new Project(home);
    project.shell.write(
        "include/both.h",
        """
        struct Buffer { char bytes[SIZE]; };
        inline const char *where() { return __FILE__; }
        static inline int ofUnit() { return SIZE; }
        struct Text { Text(); Text(const Text &); ~Text(); struct { int n; } inner; };
        inline Text copy() { Text t = Text(); return t; }
        """);
    project.shell.write(
        "a.cpp",
        """
        #include "include/both.h"
        struct Point { int x; };
        inline int limit() { return 1; }
        template <class T> T mix(T a) { return a + a; }
        enum Mode { FAST = 1 };
        #define TEN 10
        inline int sameButForLayout(int n) { return (n * TEN); }
        namespace { struct Hidden { int a; }; }
        inline int overload(int) { return 1; }
        int main() { struct Local { int a; }; }
        """);
    project.shell.write(
        "b.cpp",
        """
        #include <both.h>

        struct Point { double x; };
        inline int limit() { return 2; }
        template <class T> T mix(T a) { return a * a; }
        enum Mode { FAST = 2 };
        inline int sameButForLayout(int n) {
          return n * 0xa; // The same.
        }
        namespace { struct Hidden { char b; }; }
        inline int overload(long) { return 2; }
        """);
    project.shell.write("c.c", "struct Point { char c; };\nstruct state { int a; };\n");
    project.shell.write(
        "d.c", "struct state { float b; };\nstatic int limit(void) { return 3; }\n");
    project.commands(
        "g++ -std=c++11 -DSIZE=8 -c a.cpp",
        "g++ -std=c++17 -DSIZE=16 -Iinclude/../include -c b.cpp",
        "gcc -c c.c",
        "gcc -c d.c");

    assertThat(describe(project.model()))
        .containsExactly(
            "Buffer both.h:1 both.h:1 field bytes: char[8], against field bytes: char[16]",
            "Point a.cpp:2 b.cpp:3 field x: int, against field x: double",
            "limit a.cpp:3 b.cpp:4 1, against 2",
            "mix a.cpp:4 b.cpp:5 operator +, against operator *",
            "Mode a.cpp:5 b.cpp:6 1, against 2");
  }

  @Test
  void onlyUnitsOfOneProgramAreHeldTogether() {
    Project project = new Project(home);
    project.shell.write(
        "one.cpp", "struct Options { int a; };\nint work();\nint main() { return work(); }\n");
    project.shell.write(
        "two.cpp",
        "struct Options { long b; };\nstruct Job { int a; };\nint work();\nint main() { return work(); }\n");
    project.shell.write("work.cpp", "struct Job { char c; };\nint work() { return 0; }\n");
    project.shell.write("twice.cpp", "struct Real { REAL value; };\n");
    project.shell.write("x.c", "int setting = 1;\nint common;\n");
    project.shell.write("y.c", "int setting = 2;\nlong common;\n");
    project.shell.write("z.c", "int setting = 3;\n");
    project.commands(
        "g++ -c one.cpp",
        "g++ -c two.cpp",
        "g++ -c work.cpp",
        "g++ -DREAL=float -c twice.cpp",
        "g++ -DREAL=double -c twice.cpp",
        "gcc -o CMakeFiles/lib.dir/x.o -c x.c",
        "gcc -o CMakeFiles/lib.dir/y.o -c y.c",
        "gcc -o CMakeFiles/other.dir/z.o -c z.c");

    assertThat(describe(project.model()))
        .containsExactly(
            "Job two.cpp:2 work.cpp:1 field a: int, against field c: char",
            "setting x.c:1 y.c:1 1, against 2");
  }

  private static List<String> describe(SourceModel model) {
    SyntaxTree tree = model.tree();
    assertThat(tree.units()).allMatch(unit -> unit.error().isEmpty());
    return model.violations().stream()
        .map(
            it ->
                String.join(
                    " ",
                    it.name(),
                    place(tree, it.first()),
                    place(tree, it.second()),
                    it.difference()))
        .toList();
  }

  private static String place(SyntaxTree tree, OdrViolation.Definition definition) {
    return tree.source(definition.node()).path().getFileName() + ":" + tree.line(definition.node());
  }
}
