package dev.optweave.weave.notes;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.InputException;
import dev.optweave.weave.anchor.Anchor;
import dev.optweave.weave.anchor.Anchors;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.notes.file.Site;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selected;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Describes what is selected, so that it can be found in another build. */
final class SiteMaker {
  private final Landmarks landmarks;
  private final CodeModule module;

  SiteMaker(Landmarks landmarks) {
    this.landmarks = landmarks;
    module = landmarks.module;
  }

  /** A variable, or all copies of an inlined function, stand for the line that declares them. */
  Site of(Focus focus, Selected selected) {
    Selected.Caption caption = selected.caption();
    if (caption == null) {
      throw new InputException("what is selected is not in this build of " + module.id());
    }
    Anchors anchors = new Anchors(module);
    Position at = caption.position();
    return switch (focus) {
      case Focus.Lines lines -> lines(at, lines.last());
      case Focus.Callee _, Focus.Variable _, Focus.Slice _ -> lines(at, at.line());
      case Focus.Code _ -> instructions(selected);
      case Focus.Function(Anchor anchor) ->
          inFunction(Site.FUNCTION, Objects.requireNonNull(anchors.function(anchor)), at, 0, null);
      case Focus.Loop(Anchor anchor) -> loop(Objects.requireNonNull(anchors.loop(anchor)));
      case Focus.InlinedCall(Anchor anchor) -> call(Objects.requireNonNull(anchors.scope(anchor)));
    };
  }

  Site instructions(Selected selected) {
    if (selected.functions().size() != 1) {
      throw new InputException("select instructions of one function");
    }
    Function function = selected.functions().getFirst();
    List<Site.Run> runs = landmarks.routines.code(function).runs(selected.rows(function));
    if (runs.isEmpty()) {
      throw new InputException("only padding is selected; select instructions that do something");
    }
    Attribution attribution = module.attribution(function);
    int scope = selected.scopeAround(function);
    List<Position> places =
        selected
            .rows(function)
            .mapToObj(row -> attribution.positionIn(scope, row))
            .filter(Position::isKnown)
            .toList();
    int file = places.isEmpty() ? -1 : places.getFirst().file();
    int[] lines =
        places.stream().filter(it -> it.file() == file).mapToInt(Position::line).sorted().toArray();
    Position first = file < 0 ? Position.UNKNOWN : new Position(file, lines[0], 0);
    int last = file < 0 ? 0 : lines[lines.length - 1];
    return inFunction(Site.INSTRUCTIONS, function, first, last, runs);
  }

  private Site lines(Position at, int last) {
    if (!at.isKnown()) {
      throw new InputException("the selection has no source line; select its instructions");
    }
    return new Site(
        Site.LINES, module.id(), file(at), line(at), last(at, last), null, null, null, null, null);
  }

  private Site inFunction(
      String kind, Function function, Position at, int last, @Nullable List<Site.Run> runs) {
    Site.Routine routine = landmarks.routines.describe(function);
    return new Site(
        kind, module.id(), file(at), line(at), last(at, last), routine, null, null, null, runs);
  }

  private Site loop(MachineLoop loop) {
    Function function = loop.function();
    List<String> callees = landmarks.callees(function, loop.scope());
    Position through = landmarks.through(function, loop.scope());
    return new Site(
        Site.LOOP,
        module.id(),
        file(loop.position()),
        line(loop.position()),
        null,
        landmarks.routines.describe(function),
        callees.isEmpty() ? null : callees,
        line(through),
        landmarks.loops(function, loop.position(), callees, through.line()).indexOf(loop),
        landmarks.routines.code(function).runs(IntStream.of(loop.headerRow())));
  }

  private Site call(Anchors.Scope call) {
    Function function = call.function();
    Position at = module.attribution(function).callSite(call.scope());
    List<String> callees = landmarks.callees(function, call.scope());
    Position through =
        callees.size() > 1 ? landmarks.through(function, call.scope()) : Position.UNKNOWN;
    return new Site(
        Site.INLINED_CALL,
        module.id(),
        file(at),
        line(at),
        null,
        landmarks.routines.describe(function),
        callees,
        line(through),
        Math.max(0, landmarks.calls(function, at, callees, through.line()).indexOf(call.scope())),
        null);
  }

  private @Nullable String file(Position at) {
    return at.isKnown() ? landmarks.paths.name(at.file()) : null;
  }

  private Site.@Nullable Line line(Position at) {
    return at.isKnown() ? landmarks.lines(at.file()).describe(at.line()) : null;
  }

  private Site.@Nullable Line last(Position first, int last) {
    return last > first.line() ? line(new Position(first.file(), last, 0)) : null;
  }
}
