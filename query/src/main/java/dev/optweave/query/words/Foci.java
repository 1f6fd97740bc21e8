package dev.optweave.query.words;

import dev.optweave.binary.flow.Function;
import dev.optweave.weave.anchor.Anchor;
import dev.optweave.weave.anchor.Anchors;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.selection.CodeRange;
import dev.optweave.weave.selection.Focus;
import java.util.List;

/** The focus that a click on a row of an answer selects. */
public final class Foci {
  private Foci() {}

  /** A function (scope 0) or a call that was inlined into it. */
  public static Focus scope(CodeModule module, Function function, int scope) {
    Anchor anchor = new Anchors(module).of(function, scope);
    return scope == 0 ? new Focus.Function(anchor) : new Focus.InlinedCall(anchor);
  }

  public static Focus loop(CodeModule module, MachineLoop loop) {
    return new Focus.Loop(new Anchors(module).of(loop));
  }

  public static Focus rows(CodeModule module, int first, int last) {
    return new Focus.Code(List.of(new CodeRange(module.address(first), module.address(last))));
  }

  public static Focus line(Place place) {
    return new Focus.Lines(place.file(), place.line(), place.line());
  }
}
