package dev.optweave.query.hot;

import dev.optweave.core.InputException;
import dev.optweave.query.Listing;
import dev.optweave.query.Query;
import dev.optweave.query.hot.HotRow.Draft;
import dev.optweave.query.words.Words;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.cost.Cost;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Subject;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where a profile's cost is, the greatest self cost first.
 *
 * @param subject null for the first that was opened
 * @param by null for function
 * @param event those to count, of which the first orders the rows; none for all
 * @param inlined by function, give inlined functions rows of their own
 * @param function words that the name or symbol of the function that holds the code must hold
 * @param file words that the path of the row's source file must hold
 */
public record HotQuery(
    @Nullable String subject,
    @Nullable Grouping by,
    List<String> event,
    @Nullable String lanes,
    @Nullable String window,
    boolean inlined,
    @Nullable String module,
    @Nullable String function,
    @Nullable String file)
    implements Query<HotQuery.Hot> {

  public enum Grouping {
    FUNCTION,
    LOOP,
    LINE,
    INSTRUCTION,
    MODULE,
    LANE,
    /** The lines that call the functions or the module that are asked for. */
    CALLER
  }

  /**
   * The rows.
   *
   * @param events with their sums in the lanes and the window, whatever else filters the rows
   * @param hasCallers if not, a total holds only inlined code and inner loops
   */
  public record Hot(Grouping by, List<EventRow> events, boolean hasCallers, List<HotRow> rows)
      implements Listing<HotRow> {}

  @Override
  public Hot answer(Workspace workspace) {
    Grouping grouping = Objects.requireNonNullElse(by, Grouping.FUNCTION);
    if (inlined && grouping != Grouping.FUNCTION) {
      throw new InputException("inlined functions get rows of their own only by function");
    } else if (file != null && (grouping == Grouping.MODULE || grouping == Grouping.LANE)) {
      throw new InputException("modules and lanes have no source file to pick them by");
    } else if (grouping == Grouping.CALLER && function == null && module == null) {
      throw new InputException("say whose callers you want, with --function or --module");
    }
    Subject opened = workspace.subject(subject);
    Scope scope = Scope.parse(opened.id(), lanes, window);
    Measure measure = Measure.of(opened, event, scope);
    if (grouping == Grouping.CALLER && !measure.costs().hasCallers()) {
      throw new InputException(
          opened.path() + ": has no call stacks; record with optweave record, or perf record -g");
    }
    Picked picked = new Picked(opened, measure.costs(), module, function);
    FrameRows frames = new FrameRows(measure, picked);
    List<Draft> drafts =
        switch (grouping) {
          case FUNCTION -> frames.functions(inlined);
          case LINE -> frames.lines();
          case CALLER -> frames.callers();
          case MODULE -> frames.modules();
          case LANE -> frames.lanes();
          case LOOP -> new CodeRows(measure, picked).loops();
          case INSTRUCTION -> new CodeRows(measure, picked).instructions(opened);
        };
    Comparator<Cost> bySelf = measure.bySelf();
    Words fileWords = new Words(file);
    return new Hot(
        grouping,
        measure.eventRows(),
        measure.costs().hasCallers(),
        drafts.stream()
            .filter(it -> !measure.isZero(it.cost))
            .filter(it -> fileWords.match(Objects.requireNonNullElse(it.file, "")))
            .sorted((a, b) -> bySelf.compare(a.cost, b.cost))
            .map(it -> it.row(measure))
            .toList());
  }
}
