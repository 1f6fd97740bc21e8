package dev.optweave.query.cost;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.core.InputException;
import dev.optweave.query.cost.CostTableQuery.CostTableRow;
import dev.optweave.query.cost.CostTableQuery.Table;
import dev.optweave.query.cost.FlameQuery.FlameAnswer;
import dev.optweave.query.cost.FlameQuery.FlameFrame;
import dev.optweave.testkit.Shell;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.cost.Ratio;
import dev.optweave.weave.selection.Scope;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** A profile in which main calls a costly function, and another that calls 3,000 cheap ones. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class CallTreeQueriesTest {
  private static final Scope ALL = Scope.whole(null);
  private static final int LEAVES = 3000;

  private Workspace workspace;

  @BeforeAll
  void write(@TempDir Path folder) {
    Shell shell = new Shell(folder);
    shell.write(
        "callgrind.out",
        """
        # callgrind format
        events: Ir D1mr
        fl=a.c
        fn=main
        1 10000 0
        cfn=costly
        calls=1 1
        2 960000 96
        cfn=spread
        calls=1 1
        3 30000 3000
        fn=costly
        4 960000 96
        fn=spread
        """
            + eachLeaf("cfn=leaf#\ncalls=1 1\n5 10 1\n")
            + eachLeaf("fn=leaf#\n6 10 1\n"));
    workspace = Workspace.open(List.of(shell.path("callgrind.out")), Workspace.Options.DEFAULT);
  }

  @Test
  void framesThatAreTooNarrowAreLeftOutButStillSearched() {
    FlameAnswer flame = new FlameQuery(ALL, 0, false, List.of(), "leaf").answer(workspace);
    assertThat(frames(flame))
        .containsExactly("0 all 1000000", "1 main 1000000", "2 costly 960000", "2 spread 30000");
    assertThat(flame.matched()).isEqualTo(30000);
  }

  @Test
  void aZoomKeepsTheCallersAndDropsTheirOtherCallees() {
    List<FlameFrame> whole =
        new FlameQuery(ALL, 1, false, List.of(), "").answer(workspace).frames();
    List<Integer> toSpread = List.of(whole.get(1).id(), whole.get(2).id());
    assertThat(frames(new FlameQuery(ALL, 1, false, toSpread, "").answer(workspace)))
        .containsExactly("0 all 3096", "1 main 3096", "2 spread 3000");
  }

  @Test
  void anInvertedGraphStartsFromWhatSpentTheCost() {
    assertThat(frames(new FlameQuery(ALL, 0, true, List.of(), "").answer(workspace)))
        .containsExactly("0 all 1000000", "1 costly 960000", "2 main 960000", "1 main 10000");
  }

  @Test
  void theTopDownTableStartsOpenAlongTheCostlyPathAndOpensOthersByKey() {
    List<CostTableRow> rows = table(Table.TOP_DOWN, "", List.of()).rows();
    assertThat(names(rows)).containsExactly("main", "costly", "spread");
    assertThat(table(Table.TOP_DOWN, "", List.of(rows.get(2).key(), "7.x", "")).total())
        .isEqualTo(3 + LEAVES);
  }

  @Test
  void aSearchKeepsThePathsToItsMatches() {
    assertThat(names(table(Table.TOP_DOWN, "leaf2999", List.of()).rows()))
        .containsExactly("main", "spread", "leaf2999");
  }

  @Test
  void aRatioOfTooFewEventsSortsLast() {
    Ratio misses = new Ratio("misses", List.of(1), List.of(0));
    Weighing total = new Weighing(ALL, 1, true);
    assertThat(
            names(
                new CostTableQuery(Table.FUNCTIONS, total, misses, "", List.of(), 0, 3)
                    .answer(workspace)
                    .rows()))
        .containsExactly("spread", "main", "costly");
  }

  @Test
  void anEventThatIsNotThereIsRefused() {
    assertThatThrownBy(() -> new FlameQuery(ALL, 2, false, List.of(), "").answer(workspace))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("no event 2");
  }

  private CostTableQuery.CostTableAnswer table(Table table, String search, List<String> toggled) {
    return new CostTableQuery(table, new Weighing(ALL, 0, true), null, search, toggled, 0, 10)
        .answer(workspace);
  }

  private static List<String> names(List<CostTableRow> rows) {
    return rows.stream().map(row -> row.site().name().text()).toList();
  }

  private static List<String> frames(FlameAnswer flame) {
    return flame.frames().stream()
        .map(
            it ->
                "%d %s %d"
                    .formatted(
                        it.depth(),
                        it.site() == null ? "all" : flame.sites().get(it.site()).name().text(),
                        it.width()))
        .toList();
  }

  private static String eachLeaf(String template) {
    return IntStream.range(0, LEAVES)
        .mapToObj(i -> template.replace("#", Integer.toString(i)))
        .collect(Collectors.joining());
  }
}
