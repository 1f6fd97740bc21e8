package dev.optweave.compiler.transformed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.core.InputException;
import dev.optweave.testkit.Fuzz;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransformedFileTest {
  private static final String SOURCE = "odd [1] é.cpp";
  private static final String LOOKS_LIKE_NOISE = "[x.c:1:2] # DEBUG , !dbg !3 #1 noundef";
  private static final String KERNEL =
      """
      void say(const char *);
      static inline double square(double x) { return x * x; }
      extern "C" void squares(double *__restrict out, const double *in, int n) {
        for (int i = 0; i < n; i++)
          out[i] = square(in[i]);
        say("%s");
      }
      extern "C" int pick(int n) {
        switch (n) {
          case 1: say("one"); return 4;
          case 20: say("twenty"); say("!"); break;
          case 300: return 9;
        }
        try { say("last"); } catch (...) { return 3; }
        return 0;
      }
      static __attribute__((noinline)) int scale(int x, int by) { return x * by; }
      int renamed(int x) asm("other_name");
      int renamed(int x) { return scale(x, 7); }
      """
          .formatted(LOOKS_LIKE_NOISE);

  @TempDir private static Path folder;

  @BeforeAll
  static void compile() {
    Shell shell = new Shell(folder);
    shell.write("kernel.cpp", "#line 1 \"" + SOURCE + "\"\n" + KERNEL);
    shell.run(
        """
        g++ -O3 -g -c kernel.cpp -fdump-tree-optimized-lineno=gimple
        clang++-19 -O2 -g -S -emit-llvm -fno-discard-value-names kernel.cpp -o ir
        clang++-19 -O2 -g -S -emit-llvm -mllvm -write-experimental-debuginfo=false kernel.cpp -o old-ir
        gzip -k gimple ir
        sed 's/$/\\r/' gimple > gimple.crlf
        """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"gimple", "ir", "old-ir"})
  void statementsKeepTheirLinesAndLoseTheNoise(String name) {
    TransformedFile file = read(name);
    List<Statement> all = file.statements("squares");
    assertThat(file.damage()).isNull();
    assertThat(file.form()).isEqualTo(name.equals("gimple") ? Form.GIMPLE : Form.LLVM_IR);
    assertThat(all.getFirst().text()).contains("squares").doesNotContain("!dbg", "#", "{");
    assertThat(all).anyMatch(it -> it.kind() == Statement.Kind.LABEL);

    List<Statement> products = matching(all, ".* = (fmul .*|(\\S+) \\* \\2;)");
    assertThat(products).extracting(Statement::isVector).contains(true, false);
    assertThat(products).allMatch(it -> it.places().getFirst().line() == 2);
    assertThat(products).allMatch(it -> it.places().getFirst().file().endsWith(SOURCE));
    assertThat(matching(all, ".*say.*")).allMatch(it -> lines(it).equals(List.of(6)));
    assertThat(all)
        .extracting(it -> it.text().replace(LOOKS_LIKE_NOISE, ""))
        .noneMatch(text -> text.matches(".*(DEBUG|dbg|![a-z]|#\\d|\\.cpp:).*"));
  }

  @Test
  void textInStringsStays() {
    assertThat(matching(read("gimple").statements("squares"), "say.*"))
        .allMatch(it -> it.text().startsWith("say (\"" + LOOKS_LIKE_NOISE + "\");"));
  }

  @Test
  void llvmGivesTheCallThatCodeWasInlinedThrough() {
    assertThat(matching(read("ir").statements("squares"), ".* fmul .*"))
        .allMatch(it -> lines(it).equals(List.of(2, 5)));
  }

  @Test
  void aStatementOfSeveralLinesIsOne() {
    List<Statement> ir = read("ir").statements("pick");
    assertThat(matching(ir, "switch .*i32 300, label .*\\]"))
        .allMatch(it -> lines(it).equals(List.of(9)));
    assertThat(matching(ir, "invoke .* unwind label %lpad"))
        .allMatch(it -> lines(it).equals(List.of(14)));
    assertThat(matching(read("gimple").statements("pick"), "if .*"))
        .allMatch(it -> it.text().matches("if .* goto <bb \\d+>;.* else goto <bb \\d+>;.*"));
  }

  @Test
  void longNamesAreShortenedButStayApart() {
    new Shell(folder)
        .write(
            "long",
            """
            ; ModuleID = 'long'
            define void @f(i1 %c) {
              br i1 %c, label %for.body.i.i.us.i, label %"_ZN1aIZ1fE3$_0E3runEv.exit.i.i.i"
            for.body.i.i.us.i:
              br label %for.body.i.i.i7
            for.body.i.i.i7:
              ret void
            "_ZN1aIZ1fE3$_0E3runEv.exit.i.i.i":
              ret void
            }
            """);
    assertThat(read("long").statements("f"))
        .extracting(Statement::text)
        .containsSubsequence(
            "br i1 %c, label %for.body…1, label %exit…3",
            "%for.body…1", "br label %for.body…2", "%for.body…2", "%exit…3");
  }

  @Test
  void functionsGoByTheNamesOfTheirSymbols() {
    List<String> symbols =
        new Shell(folder)
            .run("nm --defined-only -j kernel.o | grep -v 'cold\\|^\\.\\|DW'")
            .lines()
            .toList();
    assertThat(symbols).contains("other_name").anyMatch(it -> it.contains(".constprop"));
    assertThat(symbols).allMatch(read("gimple")::has);
    assertThat(read("ir").has("other_name")).isTrue();
  }

  @Test
  void fortranHasItsLinesAndVectors() {
    Shell shell = new Shell(folder);
    shell.write(
        "twice.f90",
        """
        module m
        contains
          subroutine twice(a)
            real(8) :: a(400)
            do i = 1, 400
              a(i) = a(i) * 3
            end do
          end subroutine
        end module
        """);
    shell.run("gfortran -O3 -g -c twice.f90 -fdump-tree-optimized-lineno=fortran");
    List<Statement> all = read("fortran").statements("__m_MOD_twice");
    assertThat(matching(all, ".*3\\.0e\\+0.*"))
        .allMatch(it -> it.isVector() && lines(it).equals(List.of(6)));
    assertThat(matching(all, "ivtmp.*")).noneMatch(Statement::isVector);
    assertThat(all).anyMatch(it -> it.note().contains("times a call (gcc's estimate)"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gimple.gz", "gimple.crlf", "ir.gz"})
  void compressionAndLineEndsChangeNothing(String name) {
    assertThat(read(name).statements("pick"))
        .isNotEmpty()
        .isEqualTo(read(name.substring(0, name.indexOf('.'))).statements("pick"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gimple", "gimple.gz", "ir", "ir.gz"})
  void aCutOffFileKeepsItsFirstFunctions(String name) throws IOException {
    byte[] whole = Files.readAllBytes(folder.resolve(name));
    Files.write(folder.resolve("cut"), Arrays.copyOf(whole, whole.length * 9 / 10));
    assertThat(read("cut").damage()).isEqualTo("cut off");
    assertThat(read("cut").statements("squares")).hasSameSizeAs(read(name).statements("squares"));
  }

  @Test
  void irThatEndsBeforeItsLocationsIsCutOff() {
    new Shell(folder).run("sed '/^attributes/,$d' ir > headless");
    assertThat(read("headless").damage()).isEqualTo("cut off");
  }

  @Test
  void anotherKindOfFileIsNamed() {
    assertThatThrownBy(() -> read("kernel.o"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("kernel.o: holds neither");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gimple", "ir", "ir.gz"})
  void damageGivesStatementsOrAMessage(String name) {
    Fuzz.Reader<Path> reader =
        path -> {
          TransformedFile file = TransformedFile.read(path);
          for (String function : List.of("squares", "pick")) {
            assertThat(file.statements(function)).noneMatch(it -> it.text().contains("\n"));
          }
        };
    Fuzz.rounds(120).file(folder.resolve(name), reader);
  }

  private static TransformedFile read(String name) {
    return TransformedFile.read(folder.resolve(name));
  }

  private static List<Statement> matching(List<Statement> all, String pattern) {
    List<Statement> found = all.stream().filter(it -> it.text().matches(pattern)).toList();
    assertThat(found).as(pattern).isNotEmpty();
    return found;
  }

  private static List<Integer> lines(Statement statement) {
    return statement.places().stream().map(SourceLine::line).toList();
  }
}
