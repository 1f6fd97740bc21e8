package dev.optweave.binary.dwarf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DebugInfoTest {
  @TempDir Path folder;

  @Test
  void lineRowsAreThoseOfDwarfdump() {
    Shell shell = new Shell(folder);
    Sample.build(shell, "g++", "");
    shell.run("g++ -O2 -g -shared -fPIC two.cpp -o two.so");
    List<String> expected =
        Pattern.compile("(?m)^0x(\\w{16}) +(\\d+) +(\\d+) +\\d+ +\\d+ +(\\d+) +\\d+ (.*)$")
            .matcher(shell.run("llvm-dwarfdump-19 --debug-line two.so"))
            .results()
            .filter(m -> !m.group(5).contains("end_sequence"))
            .sorted(Comparator.comparing(m -> m.group(1)))
            .map(
                m ->
                    String.join(
                        " ",
                        m.group(1),
                        m.group(2),
                        m.group(3),
                        m.group(4),
                        "" + m.group(5).contains("is_stmt")))
            .toList();
    LineTable lines = new Sample(shell.path("two.so")).info.units().getFirst().lines();

    assertThat(
            IntStream.range(0, lines.size())
                .mapToObj(
                    row ->
                        "%016x %d %d %d %b"
                            .formatted(
                                lines.address(row),
                                lines.line(row),
                                lines.column(row),
                                lines.discriminator(row),
                                lines.isStatement(row))))
        .containsExactlyElementsOf(expected);
    assertThat(IntStream.range(0, lines.size()))
        .anyMatch(row -> lines.end(row) == lines.address(row));
    assertThat(lines.firstRowFrom(lines.address(0))).isZero();
    assertThat(lines.firstRowFrom(Long.MAX_VALUE)).isEqualTo(lines.size());
    assertThat(lines.rowAt(lines.end(lines.size() - 1))).isEqualTo(-1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"g++", "clang++-19"})
  void namesSayWhereAFunctionWasDeclared(String compiler) {
    Shell shell = new Shell(folder);
    Sample.build(shell, compiler, "");

    List<Declaration> declarations = new Sample(shell.path("app")).declarations();

    assertThat(declarations)
        .anyMatch(d -> d.name().equals("operator()") && d.line() == 5 && !d.artificial());
    assertThat(declarations.stream().map(Declaration::qualifiedName))
        .contains("host::(lambda)::operator()", "host::Local::mix", "(anonymous namespace)::twice");
  }

  @Test
  void functionWithManyInlinedCallsHasTheStacksOfLlvm() {
    Shell shell = new Shell(folder);
    shell.write(
        "many.c",
        """
        extern volatile int sink;
        static inline void inner(int x) { sink = x * sink; }
        static inline void outer(int x) { inner(x); sink += x; inner(x + 1); }
        void many(int x) {
        """
            + "  outer(x++);\n".repeat(100)
            + "}\n");
    shell.run("gcc -O2 -g -shared -fPIC many.c -o many.so");
    Sample sample = new Sample(shell.path("many.so"));
    Map<Long, List<Sample.Place>> expected = Sample.symbolize(shell, "many.so", sample.addresses());

    assertThat(sample.info.units().getFirst().scopes().inlinedCalls()).isEqualTo(300);
    assertThat(expected).hasSizeGreaterThan(300);
    expected.forEach((address, stack) -> assertThat(sample.stack(address)).isEqualTo(stack));
  }

  @Test
  void fortranProceduresAndOpenMpRegionsKnowTheirHosts() {
    Shell shell = new Shell(folder);
    shell.write(
        "heat.f90",
        """
        module heat
        contains
          subroutine relax(u, fixed)
            real(8) :: u(:, :), fixed(0:3, 5)
            integer :: j
            !$omp parallel do
            do j = 1, size(u, 2)
              u(:, j) = u(:, j) * fixed(1, 1)
            end do
            call clear()
          contains
            subroutine clear()
              u(1, :) = 0
            end subroutine
          end subroutine
        end module
        """);
    shell.run("gfortran -O1 -fno-inline -g -fopenmp -shared -fPIC heat.f90 -o heat.so");
    Sample sample = new Sample(shell.path("heat.so"));
    CompilationUnit unit = sample.info.units().getFirst();
    Scopes scopes = unit.scopes();
    int relax = scopes.functionAt(sample.address("__heat_MOD_relax"));

    assertThat(unit.language()).isEqualTo(Language.FORTRAN);
    assertThat(unit.name()).isEqualTo("heat.f90");
    assertThat(unit.producer()).startsWith("GNU Fortran");
    assertThat(scopes.declaration(relax).qualifiedName()).isEqualTo("heat::relax");
    assertThat(
            IntStream.range(0, scopes.size())
                .filter(scope -> scopes.enclosingFunction(scope) == relax)
                .mapToObj(scope -> scopes.declaration(scope).qualifiedName()))
        .containsExactlyInAnyOrder("heat::relax::clear", "__heat_MOD_relax._omp_fn.0");
    assertThat(unit.variables(relax).stream().map(Variable::type))
        .contains("real(kind=8), dimension(:,:)", "real(kind=8), dimension(0:3,5)");
  }

  @Test
  void functionsKeepTheirLanguageThroughLinkTimeOptimization() {
    Shell shell = new Shell(folder);
    shell.write("a.f90", "subroutine a(x)\nx = 1\nend\nsubroutine b(x)\nx = x * 2\nend\n");
    shell.write("c.c", "int c(int x) { return x + 1; }\n");
    shell.run("gfortran -O2 -g -flto -shared -fPIC a.f90 c.c -o mixed.so");
    Sample sample = new Sample(shell.path("mixed.so"));
    Frame inC = sample.info.inlineStack(sample.address("c")).getFirst();

    assertThat(inC.unit().language()).isEqualTo(Language.FORTRAN);
    assertThat(inC.unit().scopes().language(inC.scope())).isEqualTo(Language.C);
  }

  @Test
  void unitWithoutRangesIsFoundByItsLines() {
    Shell shell = new Shell(folder);
    shell.write("bare.c", "int bare(int x) {\n  return x + 1;\n}\n");
    // The unit's DW_AT_high_pc becomes DW_AT_byte_stride.
    shell.run(
        """
        gcc -O2 -g -dA -S bare.c
        sed -i '/(TAG: DW_TAG_compile_unit)/,/DW_AT_stmt_list/s/0x12\\(.*DW_AT_high_pc\\)/0x51\\1/' bare.s
        gcc -shared bare.s -o bare.so
        llvm-dwarfdump-19 bare.so | grep -q DW_AT_byte_stride
        """);
    Sample sample = new Sample(shell.path("bare.so"));

    assertThat(sample.stack(sample.address("bare")))
        .singleElement()
        .matches(place -> place.function().equals("bare") && place.line() == 2);
  }

  @Test
  void binaryWithoutDebugInformationHasNoUnits() {
    Shell shell = new Shell(folder);
    shell.run("echo 'int main(void) { return 0; }' | gcc -xc - -o app");
    Sample sample = new Sample(shell.path("app"));

    assertThat(sample.info.units()).isEmpty();
    assertThat(sample.info.inlineStack(sample.address("main"))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "/a/b, ../c/./d.h, /a/c/d.h",
    "./a, ../../b.c, ../b.c",
    "/a, /b//c.c, /b/c.c",
    "/, ../a.c, /a.c",
    "'', a.c, a.c"
  })
  void pathsAreJoinedAndNormalised(String directory, String name, String expected) {
    assertThat(SourcePaths.join(directory, name)).isEqualTo(expected);
  }
}
