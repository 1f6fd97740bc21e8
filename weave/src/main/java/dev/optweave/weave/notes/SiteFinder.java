package dev.optweave.weave.notes;

import dev.optweave.binary.flow.Function;
import dev.optweave.weave.anchor.Anchors;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.notes.Attachment.Status;
import dev.optweave.weave.notes.file.Site;
import dev.optweave.weave.selection.CodeRange;
import dev.optweave.weave.selection.Focus;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds in this build what a site described in the same build or an earlier one. */
final class SiteFinder {
  private final Landmarks landmarks;
  private final CodeModule module;
  private final Anchors anchors;

  SiteFinder(Landmarks landmarks) {
    this.landmarks = landmarks;
    module = landmarks.module;
    anchors = new Anchors(module);
  }

  Attachment find(Site site) {
    Attachment lines = lines(site);
    Attachment found =
        switch (site.kind()) {
          case Site.LINES -> lines;
          case Site.FUNCTION -> first(site, function -> function(site, function));
          case Site.LOOP -> first(site, function -> loop(site, function, lines));
          case Site.INLINED_CALL -> first(site, function -> call(site, function, lines));
          case Site.INSTRUCTIONS -> instructions(rows(site), lines);
          default -> Attachment.DETACHED;
        };
    if (found != null) {
      return found;
    }
    // The code has changed, so a bare line number is likely to be wrong.
    return lines.focus() == null || lines.status() == Status.UNCHECKED
        ? Attachment.DETACHED
        : new Attachment(Status.SOURCE_ONLY, lines.focus(), lines.position(), lines.lastLine());
  }

  /** The ascending rows of a site's instructions; none unless their function is unchanged. */
  int[] rows(Site site) {
    List<Function> functions = functions(site);
    return functions.isEmpty() ? new int[0] : rows(site, functions.getFirst());
  }

  private int[] rows(Site site, Function function) {
    return site.instructions() != null && isUnchanged(site, function)
        ? landmarks.routines.code(function).rows(site.instructions())
        : new int[0];
  }

  private boolean isUnchanged(Site site, Function function) {
    return site.function() != null && landmarks.routines.isUnchanged(function, site.function());
  }

  private List<Function> functions(Site site) {
    return site.function() == null ? List.of() : landmarks.routines.find(site.function());
  }

  private interface Search {
    @Nullable Attachment in(Function function);
  }

  private @Nullable Attachment first(Site site, Search search) {
    return functions(site).stream()
        .map(search::in)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private Attachment lines(Site site) {
    Site.Line first = site.line();
    if (site.file() == null || first == null) {
      return Attachment.DETACHED;
    }
    return Arrays.stream(landmarks.paths.find(site.file()))
        .mapToObj(file -> lines(file, first, Objects.requireNonNullElse(site.lastLine(), first)))
        .min(Comparator.comparing(Attachment::status))
        .orElse(Attachment.DETACHED);
  }

  /** A range of which only one end is left shrinks to that end. */
  private Attachment lines(int file, Site.Line first, Site.Line last) {
    FileLines.Found start = landmarks.lines(file).find(first, first.number());
    int shift = start == null ? 0 : start.line() - first.number();
    FileLines.Found end = landmarks.lines(file).find(last, last.number() + shift);
    if (start != null && end != null && start.line() <= end.line()) {
      return lines(start.status().orWeaker(end.status()), file, start.line(), end.line());
    }
    FileLines.Found left = start != null ? start : end;
    return left == null
        ? Attachment.DETACHED
        : lines(Status.EDITED, file, left.line(), left.line());
  }

  private Attachment lines(Status status, int file, int first, int last) {
    Focus focus = new Focus.Lines(module.sources().name(file), first, last);
    return new Attachment(status, focus, new Position(file, first, 0), last);
  }

  private Attachment function(Site site, Function function) {
    Focus focus = new Focus.Function(anchors.of(function, 0));
    return at(site, function, focus, module.start(function), Status.IN_PLACE);
  }

  private @Nullable Attachment loop(Site site, Function function, Attachment lines) {
    int[] header = rows(site, function);
    if (header.length > 0 && function.loopOf(header[0]) >= 0) {
      MachineLoop loop = module.loops(function).get(function.loopOf(header[0]));
      return at(site, function, new Focus.Loop(anchors.of(loop)), loop.position(), Status.IN_PLACE);
    }
    int through = through(site, function);
    if (lines.focus() == null || through < 0) {
      return null;
    }
    List<MachineLoop> loops = landmarks.loops(function, lines.position(), callees(site), through);
    if (loops.isEmpty()) {
      return null;
    }
    MachineLoop loop = loops.get(Math.min(ordinal(site), loops.size() - 1));
    return at(site, function, new Focus.Loop(anchors.of(loop)), loop.position(), lines.status());
  }

  private @Nullable Attachment call(Site site, Function function, Attachment lines) {
    int through = through(site, function);
    if ((site.line() != null && lines.focus() == null) || through < 0) {
      return null;
    }
    List<Integer> calls = landmarks.calls(function, lines.position(), callees(site), through);
    if (ordinal(site) >= calls.size()) {
      return null;
    }
    Focus focus = new Focus.InlinedCall(anchors.of(function, calls.get(ordinal(site))));
    Status status = site.line() == null ? Status.UNCHECKED : lines.status();
    return at(site, function, focus, lines.position(), status);
  }

  private @Nullable Attachment instructions(int[] rows, Attachment lines) {
    if (rows.length == 0) {
      return null;
    }
    Focus focus = new Focus.Code(CodeRange.of(module, rows));
    Status status = lines.status() == Status.MOVED ? Status.MOVED : Status.IN_PLACE;
    return new Attachment(status, focus, lines.position(), lines.lastLine());
  }

  private static Attachment at(Site site, Function function, Focus focus, Position at, Status how) {
    boolean stayed =
        (site.line() == null || site.line().number() == at.line())
            && site.function() != null
            && site.function().symbol().equals(function.symbol());
    return new Attachment(stayed ? how : how.orWeaker(Status.MOVED), focus, at, at.line());
  }

  /** The line of the outermost call: 0 if the site names none, and -1 if it is gone. */
  private int through(Site site, Function function) {
    Site.Line old = site.through();
    if (old == null) {
      return 0;
    }
    FileLines.Found found = landmarks.lines(module.start(function).file()).find(old, old.number());
    return found == null ? -1 : found.line();
  }

  private static List<String> callees(Site site) {
    return Objects.requireNonNullElse(site.inlined(), List.of());
  }

  private static int ordinal(Site site) {
    return Objects.requireNonNullElse(site.ordinal(), 0);
  }
}
