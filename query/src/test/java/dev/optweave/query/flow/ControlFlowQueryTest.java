package dev.optweave.query.flow;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.binary.flow.EdgeKind;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.core.InputException;
import dev.optweave.query.asm.InstructionRow;
import dev.optweave.query.asm.LoopPart;
import dev.optweave.query.asm.Target;
import dev.optweave.query.flow.ControlFlowQuery.FlowAction;
import dev.optweave.query.flow.ControlFlowQuery.FlowChange;
import dev.optweave.query.flow.ControlFlowQuery.FlowGraph;
import dev.optweave.testkit.Shell;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selection;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The functions are written in assembly, so that their blocks are known. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ControlFlowQueryTest {
  private static final int MANY = 5000;

  /** B0 leads into loop 1 (B1 to B3) around loop 1.1 (B2). B4 to B9 are a chain. */
  private static final String NEST =
      "mov $9,%eax\n1: mov $9,%ecx\n2: inc %edx\nneg %esi\nnot %edi\ndec %ecx\njnz 2b\n"
          + "dec %eax\njnz 1b\n"
          + "jmp 3f\n3:\n".repeat(5);

  private Workspace workspace;
  private CodeModule code;

  @BeforeAll
  void assemble(@TempDir Path folder) {
    String cases =
        "cmp $%d,%%edi\nja 1f\nmov %%edi,%%edi\nlea table(%%rip),%%rdx\n".formatted(MANY - 1)
            + "movslq (%rdx,%rdi,4),%rax\nadd %rdx,%rax\njmp *%rax\n"
            + many(i -> ".L" + i + ": inc %eax\njmp 1f\n")
            + ".section .rodata\ntable:\n"
            + many(i -> ".long .L" + i + "-table\n")
            + ".text\n1:\n";
    Shell shell = new Shell(folder);
    shell.write(
        "flow.s",
        function("nest", NEST)
            + function("tangle", "jz 2f\n1: inc %eax\n2: dec %ecx\njnz 1b\n")
            + function("chain", many(_ -> "jmp 1f\n1:\n"))
            + function("loops", many(_ -> "1: jz 2f\ninc %eax\n2: dec %ecx\njnz 1b\n"))
            + function("cases", cases));
    shell.run("clang-19 --target=x86_64-linux-gnu -c flow.s");
    workspace = Workspace.open(List.of(shell.path("flow.o")), Workspace.Options.DEFAULT);
    code = workspace.modules(null).getFirst();
  }

  @Test
  void aLoopComesWithTheLoopsAroundItAndTheBlocksWithinReach() {
    FlowGraph graph = graph("nest:1.1", 3);

    assertThat(graph.nodes()).map(FlowNode::id).containsExactly(0, 1, 2, 3, 4, 5);
    assertThat(graph.nodes()).map(FlowNode::hiddenAfter).containsExactly(0, 0, 0, 0, 0, 1);
    assertThat(graph.nodes()).map(FlowNode::selected).containsExactly(0, 0, 5, 0, 0, 0);
    assertThat(graph.loops()).map(FlowLoop::parent).containsExactly(null, 0);
    assertThat(graph.nodes().get(0).part()).isEqualTo(LoopPart.PREAMBLE);
    assertThat(graph.nodes().get(4).part()).isEqualTo(LoopPart.POSTAMBLE);
    assertThat(graph.edges())
        .filteredOn(FlowEdge::back)
        .containsExactly(
            new FlowEdge(2, 2, EdgeKind.BRANCH, true), new FlowEdge(3, 1, EdgeKind.BRANCH, true));
    assertThat(graph("nest:1.1", 0).nodes()).map(FlowNode::id).containsExactly(1, 2, 3);
  }

  @Test
  void aFoldedLoopIsOneNodeThatSelectsAllItsBlocks() {
    FlowGraph graph = graph("nest:1.1", 3, new FlowChange(FlowAction.FOLD, 0));

    assertThat(graph.nodes()).map(FlowNode::label).containsExactly("B0", "B4", "B5", "1");
    int folded = graph.nodes().getLast().id();
    assertThat(graph.edges()).map(FlowEdge::to).containsExactlyInAnyOrder(folded, 4, 5);
    Focus brushed =
        new BlocksFocusQuery(code.id(), graph.function(), List.of(0, folded))
            .answer(workspace)
            .focus();
    assertThat(workspace.resolve(new Selection(code.id(), brushed)).size()).isEqualTo(9);
  }

  @Test
  void aLoopWithTwoEntriesIsMarked() {
    assertThat(graph("tangle", 3).loops()).map(FlowLoop::irreducible).containsExactly(true);
  }

  @Test
  void aLongChainIsCutAndSaysHowMuchIsLeftOut() {
    FlowGraph graph = graph("chain", 3);

    assertThat(graph.nodes()).hasSize(Excerpt.NODES);
    assertThat(graph.blocksLeftOut()).isEqualTo(MANY + 1 - Excerpt.NODES);
    assertThat(graph.nodes().getLast().hiddenAfter()).isEqualTo(1);
  }

  @Test
  void manyLoopsAreFoldedAndUnfoldOnRequest() {
    FlowGraph graph = graph("loops", 3);
    assertThat(graph.nodes()).hasSize(Excerpt.NODES);
    assertThat(graph.loops()).filteredOn(loop -> !loop.folded()).map(FlowLoop::id).containsOnly(0);

    FlowGraph unfolded = graph("loops", 3, new FlowChange(FlowAction.UNFOLD, 7));
    assertThat(unfolded.nodes())
        .filteredOn(node -> Objects.equals(node.loop(), 7))
        .map(FlowNode::id)
        .containsExactly(21, 22, 23);
  }

  @Test
  void aHugeSwitchShowsAFewCasesAndMoreOnRequest() {
    FlowGraph graph = graph("cases", 3);
    int shown = (int) graph.edges().stream().filter(it -> it.kind() == EdgeKind.TABLE).count();
    assertThat(shown).isBetween(Excerpt.FAN, 2 * Excerpt.FAN);
    assertThat(graph.nodes().get(1).hiddenAfter()).isEqualTo(MANY - shown);

    FlowGraph more = graph("cases", 3, new FlowChange(FlowAction.SUCCESSORS, 1));
    assertThat(more.nodes().get(1).hiddenAfter()).isEqualTo(MANY - shown - Excerpt.FAN);
  }

  @Test
  void aLongBlockGivesItsFirstInstructionsAndItsLast() {
    Selection none = new Selection(code.id(), null);
    int nest = graph("nest", 0).function();

    var answer =
        new BlockInstructionsQuery(none, nest, List.of(2), 3, Syntax.INTEL).answer(workspace);

    assertThat(answer.blocks().getFirst().rows())
        .map(InstructionRow::mnemonic)
        .containsExactly("inc", "neg", "jne");
    var stale = new BlockInstructionsQuery(none, nest, List.of(10), 3, Syntax.INTEL);
    assertThatThrownBy(() -> stale.answer(workspace))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("no block 10");
  }

  private FlowGraph graph(String target, int hops, FlowChange... changes) {
    Focus focus = Target.find(code, target).getFirst();
    var query =
        new ControlFlowQuery(new Selection(code.id(), focus), focus, 0, hops, List.of(changes));
    return Objects.requireNonNull(query.answer(workspace).graph());
  }

  private static String function(String name, String body) {
    return ".type %1$s,@function\n%1$s:\n%2$sret\n.size %1$s,.-%1$s\n".formatted(name, body);
  }

  private static String many(IntFunction<String> text) {
    return IntStream.range(0, MANY).mapToObj(text).collect(joining());
  }
}
