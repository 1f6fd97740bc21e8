package dev.optweave.query.cost;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.names.Demangler;
import dev.optweave.query.words.Foci;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.cost.CallFrame;
import dev.optweave.weave.cost.Line;
import dev.optweave.weave.cost.Routine;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.selection.Focus;
import org.jspecify.annotations.Nullable;

/**
 * Something that costs were spent in.
 *
 * @param name of a loop, that of the function whose statement it is
 * @param image the id of its module, or the name of a file that is not here
 * @param text of a loop or a line, its source
 * @param focus null where the code is not here
 */
public record CostSite(
    SiteKind kind,
    Name name,
    String image,
    @Nullable Place place,
    @Nullable String text,
    int vectorBits,
    @Nullable Focus focus) {

  public enum SiteKind {
    FUNCTION,
    INLINED,
    LOOP,
    LINE
  }

  static CostSite of(CallFrame frame) {
    if (frame.place() instanceof CallFrame.InLoop(CodeModule code, MachineLoop loop)) {
      return of(code, loop, Foci.loop(code, loop));
    }
    return new CostSite(
        frame.isInlined() ? SiteKind.INLINED : SiteKind.FUNCTION,
        Name.of(frame.name()),
        frame.image().name(),
        frame.image().module() instanceof CodeModule code ? Place.of(code, frame.position()) : null,
        null,
        0,
        frame.focus());
  }

  static CostSite of(CodeModule code, MachineLoop loop, Focus focus) {
    return new CostSite(
        SiteKind.LOOP,
        Name.of(code.scopeName(loop.function(), loop.scope())),
        code.id(),
        Place.of(code, loop.position()),
        Place.textOf(code, loop.position()),
        loop.vectorBits(),
        focus);
  }

  static CostSite of(Routine routine) {
    Place place = null;
    Focus focus = null;
    if (routine.address() >= 0 && routine.image().module() instanceof CodeModule code) {
      int row = code.instructions().rowAt(routine.address());
      if (row >= 0) {
        Function function = code.code().functionOf(row);
        place = Place.of(code, code.start(function));
        focus = Foci.scope(code, function, 0);
      }
    }
    return new CostSite(
        SiteKind.FUNCTION, Name.of(nameOf(routine)), routine.image().name(), place, null, 0, focus);
  }

  static CostSite of(Line line) {
    Place place = new Place(line.file(), line.line());
    CodeModule code = line.image().module();
    int file = code == null ? -1 : code.sources().id(line.file());
    String text =
        code == null || file < 0 ? null : Place.textOf(code, new Position(file, line.line(), 0));
    return new CostSite(
        SiteKind.LINE,
        Name.of(place.brief()),
        line.image().name(),
        place,
        text,
        0,
        file < 0 ? null : Foci.line(place));
  }

  static String nameOf(Routine routine) {
    String image = routine.image().name();
    if (routine.symbol() instanceof String symbol) {
      return Demangler.demangle(symbol);
    }
    return image.startsWith("[") ? image : "[" + image + "]";
  }
}
