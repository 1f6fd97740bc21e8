package dev.optweave.query.diff;

import dev.optweave.binary.flow.Function;
import dev.optweave.query.words.Address;
import dev.optweave.query.words.Place;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.diff.Comparison;
import dev.optweave.weave.diff.CopyPairs;
import dev.optweave.weave.diff.Family;
import dev.optweave.weave.diff.LoopCopy;
import dev.optweave.weave.diff.LoopStatement;
import dev.optweave.weave.diff.Pair;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A row in the making, with the code that it stands for. */
final class Entry {
  /** The rows whose changes matter most come first, and among those the likeliest hot spots. */
  static final Comparator<Entry> BY_RANK =
      Comparator.comparingDouble((Entry it) -> it.cost == null ? 0 : -Math.abs(it.cost.change()))
          .thenComparingInt(
              it ->
                  it.details.keySet().stream()
                      .mapToInt(Change::ordinal)
                      .min()
                      .orElse(Integer.MAX_VALUE))
          .thenComparingLong(it -> -it.weight);

  final DiffRow.Kind kind;
  final String function;
  final Map<Change, Detail> details = new EnumMap<>(Change.class);

  /** Null for code that only a profile names. */
  final @Nullable Comparison comparison;

  Pair<DiffRow.Site> sites = new Pair<>(null, null);
  Pair<Family> families = new Pair<>(null, null);
  Pair<LoopStatement> statements = new Pair<>(null, null);

  /** Of a loop, those that its sites show. */
  Pair<LoopCopy> copies = new Pair<>(null, null);

  List<CopyPairs.Match> matches = List.of();
  DiffRow.@Nullable Cycles estimate;
  @Nullable Measure cost;

  /** The larger of its shares of the two profiles. */
  double share;

  boolean isSystemCode;
  long weight;

  Entry(DiffRow.Kind kind, String function, @Nullable Comparison comparison) {
    this.kind = kind;
    this.function = function;
    this.comparison = comparison;
  }

  void add(Detail detail) {
    details.merge(detail.change(), detail, Detail::and);
  }

  DiffRow row(UnaryOperator<Detail> rule) {
    return new DiffRow(
        kind,
        function,
        sites.old(),
        sites.now(),
        List.copyOf(details.keySet()),
        details.values().stream().map(rule).toList(),
        matches.size(),
        estimate,
        cost);
  }

  static DiffRow.Site site(
      CodeModule module,
      Position at,
      @Nullable String source,
      Function function,
      int row,
      String state) {
    return new DiffRow.Site(
        module.id(),
        Place.fileOf(module, at),
        Place.lineOf(at),
        at.file() < 0 ? null : Objects.toString(module.sources().path(at.file()), null),
        source,
        function.symbol(),
        row < 0 ? null : Address.ofRow(module, row).text(),
        state);
  }
}
