package dev.optweave.query.remarks;

import dev.optweave.binary.flow.Function;
import dev.optweave.compiler.remarks.Cause;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.Remark;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.query.words.Words;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.remarks.Placed;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which remarks to list. Null and empty parts let all pass.
 *
 * @param function words that the function's name or symbol must hold
 * @param search words that the text, the file's path or the cause must hold
 * @param all also those on system headers, and those of no known topic
 */
public record RemarkFilter(
    @Nullable Topic topic,
    @Nullable Outcome outcome,
    @Nullable Cause cause,
    @Nullable String function,
    @Nullable String search,
    boolean all) {
  /**
   * The remarks that pass, by file and line. Those on inlining outnumber the rest, and come last.
   *
   * @param hidden how many more would pass with {@code all}
   */
  record Passed(List<Placed> remarks, int hidden) {}

  Passed apply(CodeModule code, Predicate<Placed> isInPlace) {
    Words functionWords = new Words(function);
    Words searched = new Words(search);
    List<Placed> matching =
        code.remarks().all().stream()
            .filter(placed -> isOfKind(placed.remark()) && isInPlace.test(placed))
            .filter(
                placed ->
                    functionWords.isEmpty()
                        || functionWords.match(
                            RemarkWords.function(code, placed) + " " + RemarkWords.symbol(placed)))
            .filter(
                placed ->
                    searched.isEmpty() || searched.match(RemarkWords.searchable(code, placed)))
            .toList();
    Comparator<Placed> order =
        Comparator.comparing(Placed::isSystemNoise)
            .thenComparing(placed -> placed.remark().topic() == Topic.INLINING)
            .thenComparing(
                placed -> RemarkWords.file(code, placed),
                Comparator.nullsLast(Comparator.naturalOrder()))
            .thenComparingInt(placed -> placed.position().line())
            .thenComparingInt(
                placed ->
                    placed.function() instanceof Function holder
                        ? holder.index()
                        : Integer.MAX_VALUE)
            .thenComparingInt(Placed::scope);
    List<Placed> shown =
        matching.stream().filter(placed -> all || !isNoise(placed)).sorted(order).toList();
    return new Passed(shown, matching.size() - shown.size());
  }

  private boolean isOfKind(Remark remark) {
    return (topic == null || topic == remark.topic())
        && (outcome == null || outcome == remark.outcome())
        && (cause == null || cause == remark.cause());
  }

  private boolean isNoise(Placed placed) {
    return placed.isSystemNoise() || (topic == null && placed.remark().topic() == Topic.OTHER);
  }
}
