package dev.optweave.query.notes;

import dev.optweave.core.names.Demangler;
import dev.optweave.core.names.Names;
import dev.optweave.query.words.Place;
import dev.optweave.weave.anchor.Anchors;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.notes.Attachment;
import dev.optweave.weave.notes.file.Site;
import dev.optweave.weave.selection.Focus;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Says in words what an entry is attached to, or was. */
final class Subjects {
  private static final int NAME_LENGTH = 120;

  private Subjects() {}

  /** Such as "Loop 2.1 of solve" or "12 instructions of solve". */
  static String describe(CodeModule code, Site site, Attachment attachment) {
    Focus focus = attachment.focus();
    String function = site.function() == null ? "" : name(site.function().symbol());
    return switch (site.kind()) {
      case Site.LINES -> {
        String owner = site.line() == null ? null : site.line().function();
        yield (site.lastLine() == null ? "Line" : "Lines") + (owner == null ? "" : " in " + owner);
      }
      case Site.FUNCTION ->
          "Function " + (focus instanceof Focus.Function(var at) ? name(at.symbol()) : function);
      case Site.LOOP ->
          focus instanceof Focus.Loop(var at)
                  && new Anchors(code).loop(at) instanceof MachineLoop it
              ? "Loop " + it.label() + " of " + name(at.symbol())
              : "Loop of " + function;
      case Site.INLINED_CALL -> {
        List<String> callees = Objects.requireNonNullElse(site.inlined(), List.of());
        yield (callees.isEmpty() ? "Call" : callees.getLast()) + ", inlined into " + function;
      }
      case Site.INSTRUCTIONS -> instructions(site) + " of " + function + startOf(focus);
      default -> "A place of a kind that needs a later Optweave (" + site.kind() + ")";
    };
  }

  /** The line in this build, or for an entry that is not in it, the line as it was saved. */
  static @Nullable Place place(CodeModule code, Site site, Attachment attachment) {
    if (attachment.focus() != null) {
      return Place.of(code, attachment.position());
    }
    return site.file() == null || site.line() == null
        ? null
        : new Place(site.file(), site.line().number());
  }

  static @Nullable String source(CodeModule code, Site site, Attachment attachment) {
    if (attachment.focus() != null) {
      return Place.textOf(code, attachment.position());
    }
    return site.line() == null ? null : site.line().text();
  }

  private static String instructions(Site site) {
    List<Site.Run> runs = Objects.requireNonNullElse(site.instructions(), List.of());
    long count = runs.stream().mapToLong(run -> run.last() + 1L - run.first()).sum();
    return count + (count == 1 ? " instruction" : " instructions");
  }

  private static String startOf(@Nullable Focus focus) {
    return focus instanceof Focus.Code(var ranges) ? " at " + ranges.getFirst().first() : "";
  }

  private static String name(String symbol) {
    return Names.elide(Names.brief(Demangler.demangle(symbol)), NAME_LENGTH);
  }
}
