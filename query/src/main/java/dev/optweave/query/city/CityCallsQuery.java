package dev.optweave.query.city;

import dev.optweave.core.IntList;
import dev.optweave.core.PairIndex;
import dev.optweave.query.Query;
import dev.optweave.source.program.CallKind;
import dev.optweave.source.program.Calls;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Selection;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The pairs of files with the most calls from one to the other.
 *
 * @param selection null, or one that lies outside the city, leaves the calls unfiltered
 * @param ends which end of a call must be selected
 * @param folder that either end must lie in, with its last slash; or empty
 */
public record CityCallsQuery(
    @Nullable String subject,
    @Nullable Selection selection,
    Ends ends,
    @Nullable CallKind kind,
    String folder,
    int most)
    implements Query<CityCallsQuery.CityCallsAnswer> {
  public enum Ends {
    FROM,
    TO,
    /** Either end lies in a file with a selected function. */
    FILE
  }

  /** The pairs and calls are counted after the filters, and before the rows are cut. */
  public record CityCallsAnswer(List<CityCall> rows, int pairs, int calls, boolean ofSelection) {}

  public record CityCall(int from, int to, int count) {}

  @Override
  public CityCallsAnswer answer(Workspace workspace) {
    City city = City.of(workspace, subject);
    Calls calls = city.program.calls();
    int[] selected = selection == null ? new int[0] : city.buildingsOf(workspace, selection);
    PairIndex pairs = new PairIndex();
    IntList counts = new IntList();
    int total = 0;
    for (int call : candidates(city, selected).toArray()) {
      int from = city.fileOf[calls.caller(call)];
      int to = calls.callee(call) < 0 ? from : city.fileOf[calls.callee(call)];
      if (from != to
          && (kind == null || calls.kind(call) == kind)
          && (city.paths.get(from).startsWith(folder) || city.paths.get(to).startsWith(folder))) {
        int pair = pairs.intern(from, to);
        if (pair == counts.size()) {
          counts.add(0);
        }
        counts.set(pair, counts.get(pair) + 1);
        total++;
      }
    }
    return new CityCallsAnswer(
        IntStream.range(0, pairs.size())
            .mapToObj(i -> new CityCall(pairs.first(i), (int) pairs.second(i), counts.get(i)))
            .sorted(Comparator.comparingInt(it -> -it.count))
            .limit(Math.max(most, 0))
            .toList(),
        pairs.size(),
        total,
        selected.length > 0);
  }

  private IntStream candidates(City city, int[] selected) {
    Calls calls = city.program.calls();
    IntStream all = IntStream.range(0, calls.size());
    if (selected.length == 0) {
      return all;
    }
    BitSet files = new BitSet();
    Arrays.stream(selected).forEach(building -> files.set(city.fileOf[building]));
    IntPredicate isThere = building -> building >= 0 && files.get(city.fileOf[building]);
    return switch (ends) {
      case FROM -> Arrays.stream(selected).flatMap(calls::from);
      case TO -> Arrays.stream(selected).flatMap(calls::to);
      case FILE ->
          all.filter(it -> isThere.test(calls.caller(it)) || isThere.test(calls.callee(it)));
    };
  }
}
