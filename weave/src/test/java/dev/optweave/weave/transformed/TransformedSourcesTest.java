package dev.optweave.weave.transformed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.binary.flow.Function;
import dev.optweave.capture.store.KeptBuild;
import dev.optweave.capture.store.KeptUnit;
import dev.optweave.testkit.Shell;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.CodeRange;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Resolver;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransformedSourcesTest {
  private static final String DUMP = " -O2 -g -fdump-tree-optimized-lineno ";
  private static final String MAIN =
      """
      static inline double ratio(double x, double y) { return x / y; }
      static __attribute__((noinline)) int own(int x, int by) { return x * by + 1111; }
      int other(int);
      volatile double in, out;
      int main(int argc, char **argv) {
        out = ratio(in, argc);
        out = in - 5;
        return own(argc, 3) + other(argc);
      }
      """;

  private Shell shell;

  @BeforeEach
  void write(@TempDir Path folder) {
    shell = new Shell(folder);
    shell.write("a/unit.c", MAIN);
    shell.write(
        "b/unit.c",
        """
        static __attribute__((noinline)) int own(int x, int by) { return x * by + 2222; }
        int other(int x) { return own(x, 5); }
        """);
  }

  @Test
  void clonesOfStaticFunctionsGetTheBodyOfTheirOwnUnit() {
    shell.run("for d in a b; do (cd $d; gcc" + DUMP + "-c unit.c); done; gcc ?/unit.o -o app");
    CodeModule app = open();
    List<Function> clones =
        app.functions().stream().filter(it -> it.symbol().startsWith("own.constprop")).toList();
    assertThat(clones).hasSize(2);
    for (Function clone : clones) {
      boolean isOfA = app.sources().name(app.start(clone).file()).endsWith("a/unit.c");
      TransformedFunction body = (TransformedFunction) app.transformed().of(clone);
      assertThat(body.lines().toString()).contains(isOfA ? "+ 1111" : "+ 2222");
      assertThat(body.warnings()).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcc", "clang-19"})
  void linesAndInstructionsReachWhatWasInlined(String compiler) {
    shell.run(compiler + " -O2 -g a/unit.c b/unit.c -o app");
    shell.run(
        compiler.equals("gcc")
            ? "gcc -O2 -g -c a/unit.c -fdump-tree-optimized-lineno=kept"
            : "clang-19 -O2 -gline-tables-only -S -emit-llvm a/unit.c -o kept");
    KeptUnit unit =
        new KeptUnit(
            shell.path("a/unit.c"), shell.folder(), List.of(), List.of(), shell.path("kept"));
    CodeModule app = open();
    TransformedFunction body =
        (TransformedFunction)
            new TransformedSources(app, new KeptBuild(List.of(unit), List.of(), null, List.of()))
                .of(main(app));
    String file = app.sources().name(app.start(main(app)).file());

    assertThat(reached(app, body, new Focus.Lines(file, 6, 6))).contains(1, 6).doesNotContain(7, 8);
    assertThat(reached(app, body, new Focus.Lines(file, 7, 7))).containsOnly(7);
    String divide = "0x" + shell.run("objdump -d app | awk -F: '/divsd/ {print $1}'").strip();
    assertThat(reached(app, body, new Focus.Code(List.of(new CodeRange(divide, divide)))))
        .containsOnly(1);
    assertThat(body.sourceOf(0, body.lines().size() - 1))
        .isEqualTo(new TransformedFunction.Span(app.sources().id(file), 6, 8));
  }

  @Test
  void theMainOfAnotherProgramIsNotTaken() {
    shell.write("tool.c", "int main(int argc, char **argv) { return argc * 77; }");
    shell.run("gcc -O2 -g a/unit.c b/unit.c -o app; gcc" + DUMP + "tool.c -o app-tool");
    shell.run("mv *.optimized unit.c.252t.optimized");
    CodeModule app = open();
    assertThat(app.transformed().of(main(app))).isInstanceOf(Transformation.Missing.class);
  }

  @Test
  void linkTimeDumpsAreFound() {
    shell.run("gcc -flto" + DUMP + "a/unit.c b/unit.c -o app");
    CodeModule app = open();
    assertThat(app.transformed().of(main(app))).isInstanceOf(TransformedFunction.class);
  }

  @Test
  void withoutFilesTheCommandIsGiven() {
    shell.run("gcc -O2 -g a/unit.c b/unit.c -o app");
    CodeModule app = open();
    assertThat(app.transformed().exist()).isFalse();
    assertThat(((Transformation.Missing) app.transformed().of(main(app))).remedy())
        .contains("optweave build", "-fdump-tree-optimized-lineno");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "truncate -s -40 $dump # cut off",
        "echo hello > $dump # holds neither",
        "touch -d tomorrow $dump # not from the same build"
      })
  void aDoubtfulDumpIsNamed(String harm) {
    shell.run(
        "gcc" + DUMP + "-c a/unit.c; gcc unit.o b/unit.c -o app; dump=$(ls *.optimized); " + harm);
    CodeModule app = open();
    List<String> warnings = app.transformed().of(main(app)).warnings();
    assertThat(warnings)
        .singleElement()
        .asString()
        .contains(".optimized: " + harm.substring(harm.indexOf("# ") + 2));
    assertThat(app.warnings().list()).containsAll(warnings);
  }

  private CodeModule open() {
    return Workspace.open(List.of(shell.path("app")), Workspace.Options.DEFAULT).explore("app");
  }

  private static Function main(CodeModule app) {
    return app.functions().stream()
        .filter(it -> it.symbol().equals("main"))
        .findAny()
        .orElseThrow();
  }

  private static Stream<Integer> reached(CodeModule app, TransformedFunction body, Focus focus) {
    return body.reachedBy(focus, Resolver.resolve(app, focus)).stream()
        .mapToObj(i -> body.lines().get(i).position().line());
  }
}
