package dev.optweave.query.cost;

import dev.optweave.query.Query;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Window;
import dev.optweave.query.words.Words;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.cost.Cost;
import dev.optweave.weave.cost.Costs;
import dev.optweave.weave.cost.Image;
import dev.optweave.weave.cost.Ratio;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A page of a table of costs, the costliest first.
 *
 * @param ratio sorts in place of the weighing's event
 * @param toggled the keys of the rows that the user opened or closed
 */
public record CostTableQuery(
    Table table,
    Weighing weighing,
    @Nullable Ratio ratio,
    String search,
    List<String> toggled,
    int offset,
    int limit)
    implements Query<CostTableQuery.CostTableAnswer> {

  /** A ratio of fewer samples is mostly chance, and sorts last. */
  private static final int ENOUGH_SAMPLES = 20;

  public enum Table {
    FUNCTIONS,
    LOOPS,
    LINES,
    TOP_DOWN,
    BOTTOM_UP
  }

  public record CostTableAnswer(int total, List<CostTableRow> rows) {}

  /** The key is good for this process only. */
  public record CostTableRow(
      String key, int level, boolean expandable, boolean expanded, CostSite site, Spent spent) {}

  private record Entries(List<CostEntry> all) {}

  @Override
  public CostTableAnswer answer(Workspace workspace) {
    Costs costs = weighing.costs(workspace);
    if (ratio != null) {
      Stream.concat(ratio.over().stream(), ratio.under().stream())
          .forEach(event -> Weighing.checked(costs, event));
    }
    List<CostEntry> all =
        workspace
            .recent()
            .get(
                new CostTableQuery(table, weighing, ratio, search, toggled, 0, 0),
                Entries.class,
                () -> new Entries(entries(costs)))
            .all;
    Window page = Window.of(offset, limit, all.size());
    return new CostTableAnswer(
        all.size(),
        all.subList(page.first(), page.end()).stream().map(CostTableQuery::row).toList());
  }

  private static CostTableRow row(CostEntry entry) {
    return new CostTableRow(
        entry.key().get(),
        entry.level(),
        entry.expandable(),
        entry.expanded(),
        entry.site().get(),
        Spent.of(entry.cost()));
  }

  private List<CostEntry> entries(Costs costs) {
    Words words = new Words(search);
    return switch (table) {
      case FUNCTIONS -> sorted(functions(costs, words));
      case LOOPS -> sorted(loops(costs, words));
      case LINES -> sorted(lines(costs, words));
      case TOP_DOWN ->
          new CallRows(costs.callTree().topDown(), search, order(), toggled)
              .topDown(weighing.event());
      case BOTTOM_UP ->
          new CallRows(costs.callTree().bottomUp(), search, order(), toggled).bottomUp();
    };
  }

  private List<CostEntry> sorted(List<CostEntry> entries) {
    return entries.stream().sorted(Comparator.comparing(CostEntry::cost, order())).toList();
  }

  private Comparator<Cost> order() {
    return Comparator.<Cost>comparingDouble(this::figure)
        .thenComparingLong(cost -> cost.total(weighing.event()))
        .reversed();
  }

  private double figure(Cost cost) {
    if (ratio == null) {
      return (double) weighing.of(cost);
    }
    boolean inclusive = weighing.inclusive();
    long samples =
        ratio.under().stream().mapToLong(inclusive ? cost::totalSamples : cost::selfSamples).sum();
    Double figure = ratio.of(inclusive ? cost::total : cost::self);
    return samples < ENOUGH_SAMPLES || figure == null ? -1 : figure;
  }

  private static List<CostEntry> functions(Costs costs, Words words) {
    List<CostEntry> entries = new ArrayList<>();
    costs
        .routines()
        .forEach(
            (routine, cost) -> {
              if (words.isEmpty()
                  || words.match(CostSite.nameOf(routine) + " " + routine.image().name())) {
                entries.add(CostEntry.flat(cost, () -> CostSite.of(routine)));
              }
            });
    return entries;
  }

  private List<CostEntry> loops(Costs costs, Words words) {
    List<CostEntry> entries = new ArrayList<>();
    for (Image image : costs.images().keySet()) {
      if (image.module() instanceof CodeModule code) {
        for (HotLoop hot : HotLoop.in(costs.in(code), weighing.event())) {
          if (words.isEmpty() || words.match(searchable(hot))) {
            entries.add(CostEntry.flat(hot.cost(), hot::site));
          }
        }
      }
    }
    return entries;
  }

  private static String searchable(HotLoop hot) {
    return String.join(
        " ",
        hot.code().scopeName(hot.loop().function(), hot.loop().scope()),
        hot.code().id(),
        Place.of(hot.code(), hot.loop().position()) instanceof Place place ? place.brief() : "",
        hot.loop().isVectorized() ? "vectorized" : "scalar");
  }

  private static List<CostEntry> lines(Costs costs, Words words) {
    List<CostEntry> entries = new ArrayList<>();
    costs
        .tally(costs.sites()::lines)
        .forEach(
            (line, cost) -> {
              if (words.match(line.file() + ":" + line.line() + " " + line.image().name())) {
                entries.add(CostEntry.flat(cost, () -> CostSite.of(line)));
              }
            });
    return entries;
  }
}
