package dev.optweave.query.calls;

import dev.optweave.query.Query;
import dev.optweave.query.calls.CallGraphQuery.CallGraphAnswer;
import dev.optweave.query.calls.CallGraphQuery.CallOpening;
import dev.optweave.query.calls.CallNode.CallBranch;
import dev.optweave.query.calls.CallNode.CallLink;
import dev.optweave.query.calls.CallNode.CallSide;
import dev.optweave.query.calls.ProgramWalk.Vertex;
import dev.optweave.query.code.Places;
import dev.optweave.query.words.Words;
import dev.optweave.source.program.Program;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.program.WholeProgram;
import dev.optweave.weave.selection.Selection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A whole program's calls around the selected function, or its includes around the selected file.
 * With nothing selected, the centre is the most complex function, or its file.
 *
 * @param search words that the direct neighbours must have in their names
 */
public record ProgramGraphQuery(
    @Nullable String subject,
    Selection selection,
    ProgramEdges edges,
    String search,
    List<CallOpening> opened)
    implements Query<ProgramGraphQuery.ProgramGraphAnswer> {

  public enum ProgramEdges {
    CERTAIN_CALLS,
    ALL_CALLS,
    INCLUDES
  }

  /** The graph, with the module of each node's focus. It has no nodes if nothing is its centre. */
  public record ProgramGraphAnswer(
      Program.Basis basis, CallGraphAnswer graph, List<String> modules) {}

  @Override
  public ProgramGraphAnswer answer(Workspace workspace) {
    WholeProgram whole = workspace.subject(subject).program();
    Program program = whole.program();
    int function = selection.focus() == null ? mostComplex(program) : whole.functionOf(selection);
    boolean ofFiles = edges == ProgramEdges.INCLUDES;
    int index = ofFiles ? Places.fileOf(whole, selection, function) : function;
    if (index < 0) {
      return new ProgramGraphAnswer(program.basis(), CallGraphAnswer.EMPTY, List.of());
    }
    ProgramWalk walk =
        ofFiles
            ? new ProgramWalk.OfIncludes(whole)
            : new ProgramWalk.OfCalls(whole, edges == ProgramEdges.ALL_CALLS);
    Vertex centre = new Vertex(index, ofFiles ? CallLink.INCLUDE : CallLink.CALL, 1, -1);
    CallTrees<Vertex> trees = new CallTrees<>(walk, opened);
    trees.addToCentre("centre", centre);
    CallBranch callers =
        trees.addTree(
            "callers", centre, CallSide.CALLERS, matching(walk, centre, CallSide.CALLERS));
    CallBranch callees =
        trees.addTree(
            "callees", centre, CallSide.CALLEES, matching(walk, centre, CallSide.CALLEES));
    List<CallNode> nodes = trees.finish();
    return new ProgramGraphAnswer(
        program.basis(),
        new CallGraphAnswer(1, nodes, callers, callees, 0, trees.isFull()),
        walk.modules);
  }

  private static int mostComplex(Program program) {
    return IntStream.range(0, program.functions().size())
        .boxed()
        .max(Comparator.comparingInt(it -> program.functions().get(it).metrics().complexity()))
        .orElse(-1);
  }

  private List<Vertex> matching(ProgramWalk walk, Vertex centre, CallSide side) {
    Words words = new Words(search);
    return walk.neighbours(centre, side).stream().filter(it -> words.match(walk.name(it))).toList();
  }
}
