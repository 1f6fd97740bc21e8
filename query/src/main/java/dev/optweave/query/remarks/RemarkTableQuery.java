package dev.optweave.query.remarks;

import dev.optweave.binary.flow.Function;
import dev.optweave.compiler.remarks.Cause;
import dev.optweave.compiler.remarks.Detail;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.Remark;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.query.Query;
import dev.optweave.query.cost.Spent;
import dev.optweave.query.cost.Weighing;
import dev.optweave.query.words.Foci;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Window;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.remarks.Placed;
import dev.optweave.weave.remarks.Remarks;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selected;
import dev.optweave.weave.selection.Selection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A page of the explorer's table of remarks.
 *
 * @param within only the remarks about this focus
 * @param weighing gives the rows their costs, and with {@code byCost} their order
 */
public record RemarkTableQuery(
    Selection selection,
    RemarkFilter filter,
    @Nullable Focus within,
    @Nullable Weighing weighing,
    boolean byCost,
    int offset,
    int limit)
    implements Query<RemarkTableQuery.RemarkTable> {
  /**
   * The page.
   *
   * @param hidden how many more rows the filter's {@code all} would give
   * @param remedy how to get records, if there are none
   * @param warnings about the record files
   */
  public record RemarkTable(
      int total,
      int hidden,
      @Nullable String remedy,
      List<String> warnings,
      List<RemarkTableRow> rows) {}

  /**
   * A remark.
   *
   * @param copy which copy of the code it is about, unless that is the function's own
   */
  public record RemarkTableRow(
      @Nullable Place place,
      @Nullable Name function,
      @Nullable String copy,
      Topic topic,
      Outcome outcome,
      @Nullable Cause cause,
      @Nullable String why,
      String text,
      int repeats,
      boolean selected,
      @Nullable Spent spent,
      @Nullable Focus focus) {}

  private record Key(String module, RemarkFilter filter, @Nullable Focus within) {}

  private record ByCost(Key key, Weighing weighing) {}

  private record Ordered(List<Placed> remarks) {}

  @Override
  public RemarkTable answer(Workspace workspace) {
    Selected selected = workspace.resolve(selection);
    CodeModule code = selected.module();
    Key key = new Key(selection.module(), filter, within);
    RemarkFilter.Passed passed =
        workspace
            .recentOfSelections()
            .get(
                key,
                RemarkFilter.Passed.class,
                () ->
                    filter.apply(
                        code,
                        within == null
                            ? _ -> true
                            : new SelectedRemarks(
                                workspace.resolve(new Selection(selection.module(), within)))));
    RemarkCosts costs =
        weighing == null ? null : new RemarkCosts(weighing.costs(workspace).in(code), weighing);
    List<Placed> ordered =
        costs == null || !byCost
            ? passed.remarks()
            : workspace
                .recentOfSelections()
                .get(
                    new ByCost(key, costs.weighing()),
                    Ordered.class,
                    () -> new Ordered(costs.costliestFirst(passed.remarks())))
                .remarks;
    Window page = Window.of(offset, limit, passed.remarks().size());
    SelectedRemarks marked = new SelectedRemarks(selected);
    return new RemarkTable(
        passed.remarks().size(),
        passed.hidden(),
        code.remarks().files().isEmpty() ? Remarks.HOW_TO_GET : null,
        code.remarks().warnings(),
        ordered.subList(page.first(), page.end()).stream()
            .map(placed -> row(code, placed, marked.test(placed), costs))
            .toList());
  }

  private static RemarkTableRow row(
      CodeModule code, Placed placed, boolean isSelected, @Nullable RemarkCosts costs) {
    Remark remark = placed.remark();
    return new RemarkTableRow(
        RemarkWords.file(code, placed) instanceof String file && remark.line() > 0
            ? new Place(file, remark.line())
            : null,
        RemarkWords.function(code, placed) instanceof String name ? Name.of(name) : null,
        copy(code, placed),
        remark.topic(),
        remark.outcome(),
        remark.cause(),
        RemarkWords.plainCause(remark),
        RemarkWords.readable(remark.text(), remark.callee()),
        remark.repeats(),
        isSelected,
        costs == null ? null : Spent.of(costs.of(placed)),
        focus(code, placed));
  }

  private static @Nullable String copy(CodeModule code, Placed placed) {
    if (!(placed.function() instanceof Function function)) {
      return "no code found";
    }
    int scope = code.remarks().holder(placed);
    if (scope <= 0) {
      return scope < 0 ? "unknown copy" : null;
    }
    Attribution attribution = code.attribution(function);
    while (attribution.parent(scope) > 0) {
      scope = attribution.parent(scope);
    }
    return Place.of(code, attribution.callSite(scope)) instanceof Place call
        ? "inlined at " + call.brief()
        : "inlined";
  }

  /** Its inlined call, or the main machine loop of its loop, or else its line. */
  private static @Nullable Focus focus(CodeModule code, Placed placed) {
    Remark remark = placed.remark();
    boolean isOnCall = remark.topic() == Topic.INLINING;
    if (placed.function() instanceof Function function && placed.scope() >= 0) {
      if (isOnCall && remark.outcome() == Outcome.DONE && placed.scope() > 0) {
        return Foci.scope(code, function, placed.scope());
      }
      Optional<MachineLoop> main =
          code.loops(function).stream()
              .filter(
                  loop -> loop.scope() == placed.scope() && loop.position().equals(placed.loop()))
              .max(
                  Comparator.comparing(MachineLoop::isVectorized)
                      .thenComparingInt(MachineLoop::vectorBits)
                      .thenComparingInt(MachineLoop::instructions));
      if (main.isPresent() && !isOnCall && !remark.has(Detail.REMAINDER)) {
        return Foci.loop(code, main.get());
      }
    }
    Position at = isOnCall || placed.loop() == null ? placed.position() : placed.loop();
    return Place.of(code, at) instanceof Place place ? Foci.line(place) : null;
  }
}
