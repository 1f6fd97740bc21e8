package dev.optweave.query.calls;

import dev.optweave.binary.flow.Function;
import dev.optweave.query.calls.CallNode.CallKind;
import dev.optweave.query.calls.CallNode.CallLink;
import dev.optweave.query.calls.CallNode.CallSide;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.weave.code.CodeModule;
import java.util.List;

/** The calls of a module's machine code. */
record RoutineWalk(CodeModule code) implements Walk<Routine> {
  @Override
  public String id(Routine routine) {
    return routine.id();
  }

  @Override
  public CallLink link(Routine routine) {
    return routine.identity.link();
  }

  /** Templates inline one another under one name, but such a chain ends. */
  @Override
  public boolean canRecur(Routine routine) {
    return routine.identity.kind() != CallKind.INLINED;
  }

  @Override
  public List<Routine> neighbours(Routine routine, CallSide side) {
    return Neighbours.of(code, routine, side, null);
  }

  @Override
  public boolean hasNeighbours(Routine routine, CallSide side) {
    return Neighbours.exist(code, routine, side);
  }

  @Override
  public CallNode node(Routine routine, Standing at) {
    Function host = at.side() == CallSide.CALLERS ? routine.host() : null;
    return new CallNode(
        at.key(),
        at.parent(),
        at.side(),
        routine.identity.kind(),
        Name.of(routine.name()),
        host == null ? null : Name.of(code.names().of(host)),
        Place.of(code, routine.declared()),
        routine.identity.link(),
        routine.count,
        routine.tailCalls(),
        routine.selected,
        at.recursive(),
        at.branch(),
        routine.focus());
  }
}
