package dev.optweave.binary.flow;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.binary.Binary;
import dev.optweave.binary.elf.DebugFiles;
import dev.optweave.binary.elf.ElfFile;
import dev.optweave.core.Warnings;
import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CodeTest {
  private static final String ARM = "aarch64-linux-gnu-gcc";
  private static final String CLANG_ARM = "clang-19 --target=aarch64-linux-gnu";

  private Shell shell;

  @BeforeEach
  void enter(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gcc -O2 -fPIC -shared",
        "gcc -O0 -fPIC -shared",
        "gcc -O2 -fno-pic -c",
        "gcc -O2 -fPIC -fcf-protection -c",
        "clang-19 -O2 -fPIC -shared",
        "clang-19 -O0 -fno-pic -c",
        ARM + " -O2 -fPIC -shared",
        ARM + " -O0 -c",
        CLANG_ARM + " -O2 -fPIC -shared",
        CLANG_ARM + " -O2 -c"
      })
  void jumpTablesOfAnySizeGiveOneEdgeForEachCase(String compiler) {
    shell.write("a.c", switchInLoop("small", 20) + switchInLoop("large", 700));
    Code code = build(compiler + " a.c");
    assertThat(edges(named(code, "small"), EdgeKind.TABLE)).isEqualTo(20);
    assertThat(edges(named(code, "large"), EdgeKind.TABLE)).isEqualTo(700);
    assertThat(named(code, "large").loops().size()).isPositive();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcc", "clang-19", ARM})
  void computedGotosAreFollowedThroughRelocatedTables(String compiler) {
    shell.write(
        "a.c",
        """
        void a(void), b(void);
        void run(const unsigned char *op) {
          static void *const table[] = {&&one, &&two, &&done};
          goto *table[*op++];
        one: a(); goto *table[*op++];
        two: b(); goto *table[*op++];
        done: return;
        }
        """);
    Function run = named(build(compiler + " -O2 -fPIC -shared a.c"), "run");
    assertThat(run.guessedJumps()).isZero();
    assertThat(edges(run, EdgeKind.TABLE)).isGreaterThanOrEqualTo(3);
    assertThat(run.loops().size()).isPositive();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "gcc -shared",
        "gcc -shared -fno-plt",
        "gcc -shared -fcf-protection -Wl,-z,ibtplt",
        "gcc -c",
        "clang-19 -shared -fuse-ld=lld",
        ARM + " -shared",
        ARM + " -shared -fno-plt"
      })
  void callsThatNeverReturnEndTheirBlock(String compiler) {
    shell.write(
        "a.c",
        """
        #include <stdlib.h>
        _Noreturn void foreign_exit(int);
        int work(int);
        __attribute__((noinline)) static void die(int n) { work(n); exit(n); }
        void known(int n) { die(n); }
        void inferred(int n) { foreign_exit(n); }
        int tail(int n) { return work(n + 1); }
        int mostly(int n) { if (n < 0) die(n); return work(n) + 1; }
        """);
    Code code = build(compiler + " -O2 -fPIC a.c");
    assertThat(
            code.functions().stream().filter(it -> it.origin() == Origin.SYMBOL && !it.returns()))
        .extracting(Function::symbol)
        .containsExactlyInAnyOrder("die", "known", "inferred");
    Function mostly = named(code, "mostly");
    int call =
        mostly
            .body()
            .rows()
            .filter(row -> code.calleeSymbol(row).equals("die"))
            .max()
            .orElseThrow();
    assertThat(mostly.blocks().edges().degree(mostly.blocks().blockOf(call))).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcc", "gcc -fno-plt", ARM})
  void errorReturnsOnlyWithStatusZero(String compiler) {
    shell.write(
        "a.c",
        """
        #include <error.h>
        int work(int);
        void fatal(int n) { error(1, n, "fatal"); }
        int warn(int n) { error(0, n, "warning"); return n; }
        int check(int n) { if (work(n)) error(2, 0, "a"); if (work(1)) error(3, 0, "b"); return n; }
        """);
    Code code = build(compiler + " -O2 -fPIC -shared a.c");
    assertThat(named(code, "fatal").returns()).isFalse();
    assertThat(named(code, "warn").returns()).isTrue();
    Function check = named(code, "check");
    assertThat(check.body().rows().filter(row -> code.calleeSymbol(row).equals("error")))
        .hasSize(2)
        .allMatch(row -> check.blocks().edges().degree(check.blocks().blockOf(row)) == 0);
  }

  @Test
  void aHandlerInALoopIsReachedThroughItsLandingPadInTheColdPart() {
    shell.write(
        "a.cpp",
        """
        void risky(int), recover();
        extern "C" void retry(int n) {
          for (int i = 0; i < n; i++) try { risky(i); } catch (...) { recover(); }
        }
        """);
    Code code = build("g++ -O2 -fPIC -shared a.cpp");
    assertThat(shell.run("nm out")).contains("retry.cold");
    Function retry = named(code, "retry");
    int handler =
        retry
            .body()
            .rows()
            .filter(row -> code.calleeSymbol(row).equals("_Z7recoverv"))
            .max()
            .orElseThrow();
    assertThat(retry.body().partOf(handler)).isEqualTo(1);
    assertThat(retry.loopOf(handler)).isNotNegative();
    assertThat(edges(retry, EdgeKind.EXCEPTION)).isPositive();
  }

  @Test
  void aStrippedBinaryHasTheSameFunctionsAndLoops() {
    shell.write(
        "a.c",
        """
        #include <stdio.h>
        #include <stdlib.h>
        __attribute__((noinline)) static int sum(char **v, int n) {
          int s = 0;
          for (int i = 0; i < n; i++) { if (!*v[i]) abort(); for (char *c = v[i]; *c; c++) s += puts(c); }
          return s;
        }
        int main(int n, char **v) { return sum(v, n) + 1; }
        """);
    Code whole = build("gcc -O2 a.c");
    Function sum = named(whole, "sum");
    long address = whole.instructions().address(sum.entryRow());
    assertThat(sum.body().parts()).isEqualTo(2);

    Function stripped = named(build("gcc -O2 -s a.c"), "sub_" + Long.toHexString(address));
    assertThat(stripped.origin()).isEqualTo(Origin.UNWIND);
    assertThat(stripped.body().size()).isEqualTo(sum.body().size());
    assertThat(stripped.loops().depth(1)).isEqualTo(2);

    Code bare = build("gcc -O2 -s -fno-asynchronous-unwind-tables a.c");
    Function inferred = named(bare, "sub_" + Long.toHexString(address));
    assertThat(inferred.origin()).isEqualTo(Origin.INFERRED);
    assertThat(inferred.loops().size()).isEqualTo(2);
  }

  @Test
  void aliasesAreOneFunctionUnderThePlainestName() {
    shell.write(
        "a.c",
        "int __impl(int n) { return n + 1; }\nint plain(int) __attribute__((weak, alias(\"__impl\")));");
    assertThat(named(build("gcc -O2 -shared -fPIC a.c"), "plain").aliases())
        .containsExactly("__impl");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcc", ARM})
  void stubsAreNamedAsObjdumpNamesThem(String compiler) {
    shell.write(
        "a.c", "#include <stdio.h>\nint main(int n, char **v) { return puts(*v) + getchar(); }");
    Code code = build(compiler + " -O2 a.c");
    List<String> expected =
        shell
            .run(
                compiler.replace("gcc", "objdump")
                    + " -d out | sed -n 's/^0*\\(.*\\) <\\(.*@plt\\)>:$/\\1 \\2/p'")
            .lines()
            .toList();
    assertThat(expected).isNotEmpty();
    assertThat(code.functions().stream().filter(it -> it.symbol().endsWith("@plt")))
        .extracting(
            it -> Long.toHexString(code.instructions().address(it.entryRow())) + " " + it.symbol())
        .containsExactlyElementsOf(expected);
  }

  private static String switchInLoop(String name, int cases) {
    String body =
        IntStream.range(0, cases)
            .mapToObj(i -> "case %d: { void f%d(void); f%d(); } break;".formatted(i, i, i))
            .collect(Collectors.joining("\n"));
    return "void %s(const int *op) { while (*op >= 0) switch (*op++) { %s } }\n"
        .formatted(name, body);
  }

  private Code build(String command) {
    shell.run("rm -f out; " + command + " -o out");
    Warnings warnings = new Warnings();
    return new Binary(
            ElfFile.open(shell.path("out"), warnings), new DebugFiles(List.of()), warnings)
        .code();
  }

  private static Function named(Code code, String symbol) {
    return code.functions().stream()
        .filter(it -> it.symbol().equals(symbol))
        .findFirst()
        .orElseThrow();
  }

  private static long edges(Function function, EdgeKind kind) {
    return IntStream.range(0, function.blocks().edges().edges())
        .filter(edge -> function.blocks().kind(edge) == kind)
        .count();
  }
}
