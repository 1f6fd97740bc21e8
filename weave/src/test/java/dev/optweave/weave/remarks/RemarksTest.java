package dev.optweave.weave.remarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.optweave.binary.flow.Function;
import dev.optweave.compiler.remarks.Cause;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.Remark;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.testkit.Shell;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.loops.MachineLoop;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RemarksTest {
  /** The call on line 8 can be vectorized, that on line 9 can't, and that on line 11 is alone. */
  private static final String COPIES =
      """
      #define INLINE static inline __attribute__((always_inline))
      int opaque(int);
      INLINE void step(int *restrict a, int n, int calls) {
        for (int i = 0; i < n; i++)
          a[i] = calls ? opaque(a[i]) : 3 * a[i];
      }
      void both(int *a, int *b, int n) {
        step(a, n, 0);
        step(b, n, 1);
      }
      void one(int *a, int n) { step(a, n, 1); }
      """;

  private static final String RECORDS = " -O3 -g -fPIC -fsave-optimization-record ";

  @TempDir Path folder;
  private Shell shell;
  private Workspace workspace;
  private CodeModule module;

  @BeforeEach
  void write() {
    shell = new Shell(folder);
    shell.write("k.c", COPIES);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "-c k.c; gcc -shared k.o",
        "-shared k.c",
        "-flto -shared k.c",
        "-fdebug-prefix-map=$PWD=. -shared k.c"
      })
  void gccsChainTellsTheCopiesApart(String rest) {
    open("gcc" + RECORDS + rest + " -o k.so", "k.so");
    assertThat(verdicts("both", 8)).containsOnly(Outcome.DONE);
    assertThat(verdicts("both", 9)).containsOnly(Outcome.REFUSED);
    assertThat(workspace.warnings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-flto -fuse-ld=lld", "-flto=thin -fuse-ld=lld"})
  void clangsCopyIsKnownOnlyWhereThereIsOne(String flags) {
    open("clang-19" + RECORDS + flags + " -shared k.c -o k.so", "k.so");
    assertThat(vectorization("both")).isNotEmpty().allMatch(it -> it.scope() == -1);
    assertThat(verdicts("both", 8)).containsOnly(Outcome.DONE, Outcome.REFUSED);
    assertThat(vectorization("one")).isNotEmpty().allMatch(it -> it.scope() == 1);
    assertThat(verdicts("one", 11)).containsOnly(Outcome.REFUSED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"g++", "clang++-19"})
  void aRemarkFromBeforeInliningReachesEachCopy(String compiler) {
    shell.write(
        "n.cpp",
        """
        #include <vector>
        static inline int leaf(const int *p) { return *p * 7; }
        static inline int middle(const int *p) { return leaf(p) ^ p[1]; }
        int left(const int *p) { return middle(p) + 1; }
        int right(const int *p) { return middle(p + 4) - 1; }
        void grow(std::vector<int> &v) { v.push_back(1); }
        """);
    open(compiler + RECORDS + "-c n.cpp", "n.o");
    for (String symbol : List.of("_Z4leftPKi", "_Z5rightPKi")) {
      Function function = function(symbol);
      assertThat(module.attribution(function).size()).isEqualTo(3);
      assertThat(module.remarks().ofCall(function, 1))
          .singleElement()
          .matches(it -> it.remark().callee().contains("middle"));
      assertThat(module.remarks().ofCall(function, 2))
          .singleElement()
          .matches(it -> it.remark().callee().contains("leaf"));
    }
    assertThat(module.remarks().all())
        .anyMatch(Placed::isSystemNoise)
        .allMatch(
            it ->
                it.remark().line() == 0
                    || it.isSystemNoise() != it.remark().file().equals("n.cpp"));
  }

  @Test
  void operatorsAtOnePlaceAreToldApart() {
    shell.write(
        "o.cpp",
        """
     struct V { int x; V operator*(V o) { return {x * o.x}; } V operator/(V o) { return {x / o.x}; } };
     #define BOTH(a, b) (a * b / c)
     int f(V a, V b, V c) { return BOTH(a, b).x; }
     """);
    open("g++" + RECORDS + "-c o.cpp", "o.o");
    Function function = function("_Z1f1VS_S_");
    for (int scope : List.of(1, 2)) {
      String name = module.attribution(function).declaration(scope).name();
      assertThat(module.remarks().ofCall(function, scope))
          .singleElement()
          .matches(it -> it.remark().callee().contains(name));
    }
  }

  @Test
  void fortransEarlyExitAndAClonesRemarksStayWithTheirLoops() {
    shell.write(
        "f.f90",
        """
        integer function first(a, n)
          real :: a(n)
          do j = 1, n
            do i = 1, j
              if (a(i) > j) exit
            end do
            a(j) = i
          end do
          first = i
        end function
        """);
    open("gfortran" + RECORDS + "-c f.f90", "f.o");
    assertThat(vectorization("first_")).extracting(it -> it.loop().line()).containsOnly(3, 4);

    shell.write(
        "c.c",
        """
        #include <math.h>
        static __attribute__((noinline)) void roots(double *a, int n) { for (int i = 0; i < n; i++) a[i] = sqrt(a[i]); }
        void run(double *a) { roots(a, 1000); }
        """);
    open("gcc" + RECORDS + "-c c.c", "c.o");
    assertThat(vectorization("roots.constprop.0"))
        .anyMatch(it -> it.remark().outcome() == Outcome.REFUSED)
        .allMatch(it -> it.remark().cause() == Cause.CALL);
  }

  @Test
  void anotherTargetsAndAnotherFoldersRecordsAreNotMixedIn() {
    open(
        """
        mkdir -p CMakeFiles/fast.dir CMakeFiles/slow.dir old
        gcc %1$s -c k.c -o CMakeFiles/fast.dir/k.c.o
        gcc %1$s -fno-tree-vectorize -c k.c -o CMakeFiles/slow.dir/k.c.o
        gcc %1$s -c k.c -o old/k.o
        gcc -shared CMakeFiles/slow.dir/k.c.o -o libslow.so
        gcc -shared old/k.o -o old/k.so"""
            .formatted(RECORDS),
        "libslow.so");
    assertThat(module.remarks().files()).singleElement().asString().contains("slow.dir");
    assertThat(module.remarks().hasRecords(function("one"))).isTrue();
    assertThat(vectorization("both")).isEmpty();
    open("true", "old/k.so");
    assertThat(module.remarks().files()).singleElement().asString().contains("/old/");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "touch -d '1 hour ago' k.c.opt-record.json.gz | older than",
        "touch -d '1 hour' k.c.opt-record.json.gz | newer than",
        "gcc -O1 -g -c k.c | without -fsave-optimization-record",
        "clang-19 -O1 -g -c k.c | another compiler",
        "echo 'int f(int x) { return x; }' > k.c; gcc -O3 -g -c k.c | none of its functions",
        ": > k.c.opt-record.json.gz | empty",
        "echo hello > k.c.opt-record.json.gz | not optimization records"
      })
  void aStaleFileIsNamedAndTheRestLoads(String change, String cause) {
    shell.write("m.c", "void twice(int *a, int n) { for (int i = 0; i < n; i++) a[i] *= 2; }");
    open("gcc" + RECORDS + "-c k.c m.c; " + change + "; gcc -shared k.o m.o -o k.so", "k.so");
    assertThat(module.remarks().files())
        .singleElement()
        .asString()
        .endsWith("m.c.opt-record.json.gz");
    assertThat(workspace.warnings())
        .singleElement()
        .asString()
        .contains("k.c.opt-record.json.gz", cause);
  }

  @Test
  void aNamedReportWithoutFileNamesGoesByItsRoutines() {
    Path report =
        shell.write(
            "build.log",
            "one:\n     11, step inlined, size=5 (inline) file k.c (3)\n           4, Loop not vectorized/parallelized: contains call\n");
    open("gcc -O2 -g -c k.c", "k.o", report);
    assertThat(verdicts("one", 11)).containsOnly(Outcome.REFUSED);
    assertThat(module.remarks().ofCall(function("one"), 1)).hasSize(1);
  }

  @Test
  void intelsOwnReport() {
    assumeFalse(shell.run("command -v icx || true").isBlank(), "icx is not on PATH");
    open("icx -O3 -xAVX2 -g -qopt-report=3 -c k.c", "k.o");
    assertThat(verdicts("one", 11)).containsOnly(Outcome.REFUSED);
    assertThat(verdicts("both", 8)).contains(Outcome.DONE);
    assertThat(module.remarks().ofCall(function("one"), 1)).hasSize(1);
  }

  /** Of the loop that was inlined at a line. */
  private List<Outcome> verdicts(String symbol, int callLine) {
    Function function = function(symbol);
    MachineLoop loop =
        module.loops(function).stream()
            .filter(it -> module.attribution(function).callSite(it.scope()).line() == callLine)
            .findFirst()
            .orElseThrow();
    return module.remarks().ofLoop(loop.instance()).stream()
        .map(Placed::remark)
        .filter(it -> it.topic() == Topic.VECTORIZATION)
        .map(Remark::outcome)
        .toList();
  }

  private List<Placed> vectorization(String symbol) {
    return module.remarks().in(function(symbol)).stream()
        .filter(it -> it.remark().topic() == Topic.VECTORIZATION)
        .toList();
  }

  private Function function(String symbol) {
    return module.names().withSymbol(symbol).getFirst();
  }

  private void open(String script, String binary, Path... records) {
    shell.run(script);
    workspace =
        Workspace.open(
            List.of(shell.path(binary)),
            new Workspace.Options(
                List.of(), List.of(), List.of(), List.of(records), List.of(), null));
    module = workspace.modules(null).getFirst();
  }
}
