package dev.optweave.query.transformed;

import dev.optweave.compiler.transformed.Statement;
import dev.optweave.query.words.Place;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.transformed.Line;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A line of transformed source as the explorer shows it.
 *
 * @param callSites innermost first. For GIMPLE, those of each copy that the statement may be of
 * @param targets the blocks that it jumps to
 */
public record StatementRow(
    int row,
    Statement.Kind kind,
    String text,
    String note,
    boolean vector,
    boolean selected,
    @Nullable Place place,
    List<Place> callSites,
    List<BlockTarget> targets) {
  private static final int MOST_CALL_SITES = 48;
  private static final Pattern TARGET =
      Pattern.compile("<bb \\d++>|<L\\d++>|(?<=label )%[-\\w$.…]++");

  public record BlockTarget(String label, int row) {}

  static StatementRow of(
      CodeModule code, Line line, int row, boolean selected, Map<String, Integer> labels) {
    Statement statement = line.statement();
    return new StatementRow(
        row,
        statement.kind(),
        statement.text(),
        statement.note(),
        statement.isVector(),
        selected,
        Place.of(code, line.position()),
        line.calls().stream()
            .flatMap(List::stream)
            .map(call -> Place.of(code, call))
            .filter(Objects::nonNull)
            .distinct()
            .limit(MOST_CALL_SITES)
            .toList(),
        statement.kind() == Statement.Kind.OPERATION ? targets(statement, labels) : List.of());
  }

  private static List<BlockTarget> targets(Statement statement, Map<String, Integer> labels) {
    return TARGET
        .matcher(statement.text())
        .results()
        .map(MatchResult::group)
        .distinct()
        .map(label -> new BlockTarget(label, labels.getOrDefault(label, -1)))
        .filter(target -> target.row >= 0)
        .toList();
  }
}
