package dev.optweave.query.diff;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.optweave.core.names.Names;
import dev.optweave.query.Query;
import dev.optweave.source.SourceText;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.Sources;
import dev.optweave.weave.diff.Alignment;
import dev.optweave.weave.diff.Comparison;
import dev.optweave.weave.diff.Statements;
import dev.optweave.weave.selection.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The source around a selection beside that of its counterpart, with like lines paired. */
public record AlignedSourceQuery(Compared compared, Selection selection)
    implements Query<AlignedSourceQuery.AlignedSourceAnswer> {
  private static final int MOST_BEFORE = 100;
  private static final int MOST_LINES = 1000;
  private static final int CONTEXT = 3;
  private static final int LONGEST_LINE = 400;

  public record AlignedSourceAnswer(
      @Nullable SourceSide old,
      @JsonProperty("new") @Nullable SourceSide now,
      List<LinePair> rows) {}

  /**
   * The file of one side.
   *
   * @param problem why its text is missing or in doubt
   */
  public record SourceSide(String module, String file, @Nullable String problem) {}

  public record LinePair(
      @Nullable AlignedLine old, @JsonProperty("new") @Nullable AlignedLine now, boolean same) {}

  /**
   * One half of a row.
   *
   * @param covered whether it is of the code that is compared
   */
  public record AlignedLine(int line, String text, boolean covered) {}

  @Override
  public AlignedSourceAnswer answer(Workspace workspace) {
    Sides sides = Sides.of(workspace, compared, selection);
    List<AlignedLine> left = lines(sides, true);
    List<AlignedLine> right = lines(sides, false);
    List<String> before = left.stream().map(it -> Statements.key(it.text)).toList();
    List<String> after = right.stream().map(it -> Statements.key(it.text)).toList();
    List<LinePair> rows = new ArrayList<>();
    // Lines that differ share a row too, and a brace alone says little.
    int[] partners =
        Alignment.of(
            left.size(),
            right.size(),
            3,
            (i, j) ->
                before.get(i).equals(after.get(j))
                    ? 4 + 2 * Math.min(10, before.get(i).length())
                    : 1 + Math.min(10, sharedStart(before.get(i), after.get(j))));
    Alignment.walk(
        partners,
        right.size(),
        (i, j) ->
            rows.add(
                new LinePair(
                    i < 0 ? null : left.get(i),
                    j < 0 ? null : right.get(j),
                    left.isEmpty()
                        || right.isEmpty()
                        || (i >= 0 && j >= 0 && before.get(i).equals(after.get(j))))));
    return new AlignedSourceAnswer(side(sides, true), side(sides, false), rows);
  }

  private static int sharedStart(String a, String b) {
    int length = 0;
    while (length < Math.min(a.length(), b.length()) && a.charAt(length) == b.charAt(length)) {
      length++;
    }
    return length;
  }

  private static @Nullable SourceSide side(Sides sides, boolean isOld) {
    if (!(sides.excerpts().side(isOld) instanceof Excerpt excerpt
            && sides.comparison() instanceof Comparison comparison)
        || !excerpt.start().isKnown()) {
      return null;
    }
    int file = excerpt.start().file();
    Sources sources = excerpt.fitted().sources();
    String problem = null;
    if (sources.text(file) == null) {
      problem = "This build's text is gone or edited. " + Sources.HOW_TO_FIND;
    } else if (comparison.sources().isBorrowed(file, isOld)) {
      problem =
          "This build's text is gone or edited. These are the other build's lines, so edits don't show.";
    } else if (sources.isNewer(file)) {
      problem = "The file is newer than this build, which may have seen other text.";
    }
    return new SourceSide(excerpt.module().id(), sources.name(file), problem);
  }

  /** From the start of the function, where a parameter may be what changed. */
  private static List<AlignedLine> lines(Sides sides, boolean isOld) {
    if (!(sides.excerpts().side(isOld) instanceof Excerpt excerpt
        && sides.comparison() instanceof Comparison comparison
        && excerpt.fitted().sources().text(excerpt.start().file()) instanceof SourceText text)) {
      return List.of();
    }
    int start = excerpt.start().line();
    int function =
        comparison.sources().functionAround(excerpt.start(), isOld)
                instanceof Map.Entry<Integer, String> it
            ? it.getKey()
            : start;
    int first = Math.max(1, Math.max(function, start - MOST_BEFORE) - CONTEXT);
    return IntStream.rangeClosed(
            first,
            (int)
                Math.min(
                    text.lineCount(),
                    Math.min((long) first + MOST_LINES, (long) excerpt.lastLine() + CONTEXT)))
        .mapToObj(
            line ->
                new AlignedLine(
                    line,
                    Names.elide(text.line(line), LONGEST_LINE),
                    line >= start && line <= excerpt.lastLine()))
        .toList();
  }
}
