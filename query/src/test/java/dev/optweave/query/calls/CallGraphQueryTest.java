package dev.optweave.query.calls;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.query.asm.Target;
import dev.optweave.query.calls.CallGraphQuery.CallGraphAnswer;
import dev.optweave.query.calls.CallGraphQuery.CallOpening;
import dev.optweave.query.calls.CallNode.CallBranch;
import dev.optweave.testkit.Shell;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selection;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** In a shared library, calls between its own functions go through stubs too. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@ParameterizedClass
@ValueSource(
    strings = {"gcc -shared", "gcc -shared -fno-plt", "gcc -c", "aarch64-linux-gnu-gcc -shared"})
class CallGraphQueryTest {
  private static final int CALLERS = 420;
  private static final String SOURCE =
      """
      #define INLINE static inline __attribute__((always_inline))
      void outside(int);
      volatile int sink;
      void leaf(int n) { sink = n; }
      INLINE void inner(int n) { leaf(n); sink = 1; }
      INLINE void outer(int n) { inner(n); sink = 2; }
      void last(void) { sink = 3; }
      void top(void (*f)(void)) {
        outside(1);
        outside(2);
        outer(3);
        f();
        f();
        f();
        last();
      }
      void twice(void) { inner(4); inner(5); }
      void again(int n) { if (n) again(n - 1); sink = n; }
      void parallel(void) {
      #pragma omp parallel
        sink = 6;
      }
      void popular(void) { sink = 7; }
      """
          + IntStream.range(0, CALLERS)
              .mapToObj("void fan%1$d(void) { popular(); sink = %1$d; }\n"::formatted)
              .collect(joining());

  @Parameter private String compiler = "";
  private Workspace workspace;
  private CodeModule code;

  @BeforeParameterizedClassInvocation(injectArguments = false)
  void build(@TempDir Path folder) {
    Shell shell = new Shell(folder);
    shell.write("calls.c", SOURCE);
    shell.run(compiler + " -O1 -foptimize-sibling-calls -g -fPIC -fopenmp calls.c -o calls");
    workspace = Workspace.open(List.of(shell.path("calls")), Workspace.Options.DEFAULT);
    code = workspace.modules(null).getFirst();
  }

  @Test
  void calleesAreMergedCountedAndToldApart() {
    assertThat(describe(graph("top")))
        .containsExactlyInAnyOrder(
            "CENTRE FUNCTION top",
            "CALLEES EXTERNAL outside by 2 CALL",
            "CALLEES INDIRECT indirect by 3 CALL",
            "CALLEES INLINED outer by 1 INLINED",
            "CALLEES FUNCTION last by 1 CALL, tail");
  }

  @Test
  void anInlinedCallerOpensToTheFunctionsThatHoldIt() {
    CallGraphAnswer closed = graph("leaf");
    assertThat(describe(closed))
        .containsExactly("CENTRE FUNCTION leaf", "CALLERS INLINED inner by 3 CALL");

    assertThat(describe(graph("leaf", new CallOpening(closed.nodes().getLast().key(), 10))))
        .endsWith("CALLERS FUNCTION twice by 2 INLINED", "CALLERS INLINED outer by 1 INLINED");
  }

  @Test
  void inlinedCodeIsCentredBelowTheCallsThatLeadToIt() {
    Focus line = Target.find(code, "calls.c:5").getFirst();
    List<List<String>> steps =
        IntStream.range(0, 2).mapToObj(step -> describe(graph(line, step, ""))).toList();

    assertThat(graph(line, 0, "").functions()).isEqualTo(2);
    assertThat(steps)
        .containsExactlyInAnyOrder(
            List.of(
                "CENTRE FUNCTION top",
                "CENTRE INLINED outer by 1 INLINED",
                "CENTRE INLINED inner by 1 INLINED",
                "CALLEES FUNCTION leaf by 1 CALL"),
            List.of("CENTRE FUNCTION twice", "CALLEES INLINED inner by 2 INLINED"));
  }

  @Test
  void anOpenMpRegionIsJoinedToItsParent() {
    assertThat(describe(graph("parallel")))
        .contains("CALLEES OUTLINED parallel._omp_fn.0 by 1 OUTLINED");
    assertThat(describe(graph("parallel._omp_fn.0")))
        .contains("CALLERS FUNCTION parallel by 1 OUTLINED");
  }

  @Test
  void recursionIsMarkedAndEndsTheBranch() {
    assertThat(graph("again").nodes().subList(1, 3))
        .allMatch(node -> node.recursive() && !node.branch().expandable());
  }

  @Test
  void manyCallersComeByThePageAndCanBeSearched() {
    assertThat(graph("popular").callers()).isEqualTo(new CallBranch(true, 10, CALLERS - 10));

    CallGraphAnswer all = graph("popular", new CallOpening("callers", CALLERS));
    assertThat(all.nodes()).hasSizeLessThanOrEqualTo(CallTrees.MOST_NODES);
    assertThat(all.full()).isTrue();
    assertThat(describe(graph(Target.find(code, "popular").getFirst(), 0, "fan419")))
        .containsExactly("CENTRE FUNCTION popular", "CALLERS FUNCTION fan419 by 1 CALL");
  }

  private CallGraphAnswer graph(String function, CallOpening... opened) {
    return graph(Target.find(code, function).getFirst(), 0, "", opened);
  }

  private CallGraphAnswer graph(Focus focus, int step, String search, CallOpening... opened) {
    return new CallGraphQuery(new Selection(code.id(), focus), step, search, List.of(opened))
        .answer(workspace);
  }

  private static List<String> describe(CallGraphAnswer answer) {
    return answer.nodes().stream()
        .map(
            node ->
                "%s %s %s".formatted(node.side(), node.kind(), node.name().text())
                    + (node.parent() == null ? "" : " by " + node.count() + " " + node.link())
                    + (node.tailCalls() > 0 ? ", tail" : ""))
        .toList();
  }
}
