package dev.optweave.query.diff;

import dev.optweave.source.SourceText;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.diff.Comparison;
import dev.optweave.weave.diff.Identities;
import dev.optweave.weave.diff.Statements;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A change as the file of accepted changes names it, in words that outlast moved lines.
 *
 * @param function without parameters and template arguments; or a total, such as "wall time"
 * @param file the name of its source file, without folders
 * @param loop the text of a loop's line
 * @param occurrence which of the function's lines with that text it is, from 1
 * @param offset a loop's lines below the start of its function, for when there is no text
 * @param callees null for any
 * @param percent how far a measure may grow; null for any amount
 */
record Acceptance(
    Change change,
    String function,
    @Nullable String file,
    @Nullable String loop,
    int occurrence,
    @Nullable Integer offset,
    @Nullable List<String> callees,
    @Nullable Double percent) {
  static Supplier<Acceptance> of(Diff.Total total, Detail detail) {
    return () ->
        new Acceptance(detail.change(), total.name(), null, null, 1, null, null, detail.percent());
  }

  static Supplier<Acceptance> of(Entry entry, Detail detail) {
    return () -> describe(entry, detail);
  }

  private static Acceptance describe(Entry entry, Detail detail) {
    String path = entry.sites.either().file();
    String text = null;
    int occurrence = 1;
    Integer offset = null;
    if (entry.kind == DiffRow.Kind.LOOP && entry.comparison instanceof Comparison comparison) {
      boolean isOld = entry.statements.now() == null;
      Position at = entry.statements.either().position();
      int start =
          comparison.sources().functionAround(at, isOld) instanceof Map.Entry<Integer, String> it
              ? it.getKey()
              : 0;
      offset = at.line() - start;
      if (comparison.side(isOld).sources().text(at.file()) instanceof SourceText source) {
        text = Statements.at(source, at.line());
        for (int line = start; line < at.line(); line++) {
          occurrence +=
              Statements.key(Statements.at(source, line)).equals(Statements.key(text)) ? 1 : 0;
        }
      }
    }
    return new Acceptance(
        detail.change(),
        Identities.plain(entry.function),
        path == null ? null : path.substring(path.lastIndexOf('/') + 1),
        text,
        occurrence,
        offset,
        detail.callees().isEmpty() ? null : detail.callees(),
        detail.percent());
  }

  /** Whether this entry of the file is about a change, however large that is. */
  boolean names(Acceptance found) {
    boolean isSameLoop =
        (loop != null && found.loop != null)
            ? Statements.key(loop).equals(Statements.key(found.loop))
                && occurrence == found.occurrence
            : (loop == null || offset != null) && Objects.equals(offset, found.offset);
    return change == found.change
        && function.equals(found.function)
        && (file == null || file.equals(found.file))
        && isSameLoop;
  }

  /** A measure may pass what was accepted by its threshold, as it may pass no change. */
  boolean allows(Acceptance found, double thresholdPercent) {
    return (callees == null || found.callees == null || callees.containsAll(found.callees))
        && (percent == null
            || (found.percent != null
                && Math.abs(found.percent)
                    <= Math.abs(percent) + thresholdPercent * (1 + Math.abs(percent) / 100)));
  }
}
