package dev.optweave.query.calls;

import dev.optweave.binary.flow.Function;
import dev.optweave.query.Query;
import dev.optweave.query.calls.CallNode.CallBranch;
import dev.optweave.query.calls.CallNode.CallKind;
import dev.optweave.query.calls.CallNode.CallLink;
import dev.optweave.query.calls.CallNode.CallSide;
import dev.optweave.query.words.Words;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.anchor.Anchors;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.Callees.Callee;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selected;
import dev.optweave.weave.selection.Selection;
import java.util.ArrayList;
import java.util.List;

/**
 * The callers and callees of the function or inlined call that holds a selection.
 *
 * @param step which of the functions that the selection touches
 * @param search words that the direct callers and callees must have in their names
 */
public record CallGraphQuery(Selection selection, int step, String search, List<CallOpening> opened)
    implements Query<CallGraphQuery.CallGraphAnswer> {
  private static final int FIRST_LEVELS = 5;
  private static final int MOST_LEVELS = 100;

  /**
   * How many neighbours to show of a node, or of the centre by "callers" and "callees". The key
   * "centre" gives the levels of the centre itself.
   */
  public record CallOpening(String key, int limit) {}

  /**
   * The centre is a function and the inlined calls that lead down to the selection. The callers are
   * those of the first of these and the callees those of the last.
   *
   * @param levelsLeftOut inlined calls between the first and the second node of the centre
   * @param full whether no more nodes can be added
   */
  public record CallGraphAnswer(
      int functions,
      List<CallNode> nodes,
      CallBranch callers,
      CallBranch callees,
      int levelsLeftOut,
      boolean full) {
    static final CallGraphAnswer EMPTY =
        new CallGraphAnswer(0, List.of(), CallBranch.NONE, CallBranch.NONE, 0, false);
  }

  @Override
  public CallGraphAnswer answer(Workspace workspace) {
    Selected selected = workspace.resolve(selection);
    CodeModule code = selected.module();
    if (selection.focus() instanceof Focus.Callee(String key)
        && code.callees().withKey(key) instanceof Callee callee) {
      var identity = new Routine.Identity(CallKind.INLINED, callee.index(), "", CallLink.INLINED);
      Routine copies = new Routine(code, identity);
      Neighbours.forEachCopy(code, callee, copies::add);
      copies.count = callee.copies();
      return graph(selected, 1, List.of(copies), false);
    } else if (selected.functions().isEmpty()) {
      return CallGraphAnswer.EMPTY;
    }
    Function function = selected.functionAfter(step);
    Attribution attribution = code.attribution(function);
    int[] counts = selected.countByScope(function);
    int innermost = innermost(code, counts);
    List<Routine> centre = new ArrayList<>();
    for (int scope = innermost; scope >= 0; scope = attribution.parent(scope)) {
      centre.add(Routine.of(code, function, scope));
    }
    boolean isPart = counts[innermost] < attribution.instructions(innermost);
    return graph(selected, selected.functions().size(), centre.reversed(), isPart);
  }

  /** A wrapper holds no more code than what it wraps, so a focus that names a scope decides. */
  private int innermost(CodeModule code, int[] counts) {
    Anchors.Scope named =
        switch (selection.focus()) {
          case Focus.InlinedCall call -> new Anchors(code).scope(call.anchor());
          case Focus.Loop loop -> new Anchors(code).scope(loop.anchor());
          case null, default -> null;
        };
    if (named != null) {
      return named.scope();
    }
    int scope = selection.focus() instanceof Focus.Function ? 0 : counts.length - 1;
    while (counts[scope] < counts[0]) {
      scope--;
    }
    return scope;
  }

  private CallGraphAnswer graph(
      Selected selected, int functions, List<Routine> centre, boolean isPart) {
    CodeModule code = selected.module();
    CallTrees<Routine> trees = new CallTrees<>(new RoutineWalk(code), opened);
    int levels = Math.clamp(trees.limit("centre", FIRST_LEVELS), FIRST_LEVELS, MOST_LEVELS);
    int leftOut = centre.size() > levels + 1 ? centre.size() - levels : 0;
    Routine top = centre.getFirst();
    Routine bottom = centre.getLast();
    trees.addToCentre(centreKey(top), top);
    centre.subList(1 + leftOut, centre.size()).forEach(it -> trees.addToCentre(centreKey(it), it));
    List<Routine> above = Neighbours.of(code, top, CallSide.CALLERS, null);
    List<Routine> below = Neighbours.of(code, bottom, CallSide.CALLEES, isPart ? selected : null);
    CallBranch callers = trees.addTree("callers", top, CallSide.CALLERS, matching(above));
    CallBranch callees = trees.addTree("callees", bottom, CallSide.CALLEES, matching(below));
    List<CallNode> nodes = trees.finish();
    return new CallGraphAnswer(functions, nodes, callers, callees, leftOut, trees.isFull());
  }

  private static String centreKey(Routine routine) {
    return "centre " + routine.scopes().findFirst().orElseThrow().scope();
  }

  private List<Routine> matching(List<Routine> routines) {
    Words words = new Words(search);
    return routines.stream().filter(it -> words.isEmpty() || words.match(it.name())).toList();
  }
}
