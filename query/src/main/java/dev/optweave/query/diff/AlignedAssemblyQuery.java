package dev.optweave.query.diff;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.query.Query;
import dev.optweave.query.asm.Annotator;
import dev.optweave.query.asm.InstructionRow;
import dev.optweave.query.asm.OperandToken;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Window;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.cost.Costs;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.selection.Selected;
import dev.optweave.weave.selection.Selection;
import dev.optweave.weave.subject.Subject;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A page of a selection's instructions beside those of its counterpart. */
public record AlignedAssemblyQuery(
    Compared compared,
    Selection selection,
    Selection marked,
    boolean mainLoopOnly,
    Syntax syntax,
    int offset,
    int limit)
    implements Query<AlignedAssemblyQuery.AlignedAssemblyAnswer> {
  private static final int MOST_STOPS = 500;

  /**
   * The page, with counts of the whole.
   *
   * @param differences the first row of each run of rows that differ
   * @param hasOtherCode whether there is code beside the main loops
   */
  public record AlignedAssemblyAnswer(
      @Nullable String oldModule,
      @Nullable String newModule,
      int same,
      List<Integer> differences,
      boolean hasOtherCode,
      boolean cut,
      int total,
      List<InstructionPair> rows) {}

  public record InstructionPair(
      @Nullable AlignedInstruction old,
      @JsonProperty("new") @Nullable AlignedInstruction now,
      boolean same) {}

  /**
   * One half of a row.
   *
   * @param share of its subject's profile
   */
  public record AlignedInstruction(
      String address,
      @Nullable String block,
      String mnemonic,
      String operands,
      boolean packed,
      @Nullable Place place,
      @Nullable Double share,
      boolean selected) {}

  private record Key(Compared compared, Selection selection, boolean mainLoopOnly) {}

  @Override
  public AlignedAssemblyAnswer answer(Workspace workspace) {
    Sides sides = Sides.of(workspace, compared, selection);
    AlignedAssembly aligned =
        workspace
            .recentOfSelections()
            .get(
                new Key(compared, selection, mainLoopOnly),
                AlignedAssembly.class,
                () -> new AlignedAssembly(sides, mainLoopOnly));
    List<AlignedAssembly.Line> lines = aligned.lines;
    Window page = Window.of(offset, limit, lines.size());
    List<AlignedAssembly.Line> shown = lines.subList(page.first(), page.end());
    Excerpt old = sides.excerpts().old();
    Excerpt now = sides.excerpts().now();
    Map<Integer, AlignedInstruction> left =
        instructions(workspace, old, shown.stream().mapToInt(AlignedAssembly.Line::old));
    Map<Integer, AlignedInstruction> right =
        instructions(workspace, now, shown.stream().mapToInt(AlignedAssembly.Line::now));
    return new AlignedAssemblyAnswer(
        old == null ? null : old.module().id(),
        now == null ? null : now.module().id(),
        (int) lines.stream().filter(AlignedAssembly.Line::isSame).count(),
        IntStream.range(0, lines.size())
            .filter(i -> !lines.get(i).isSame() && (i == 0 || lines.get(i - 1).isSame()))
            .limit(MOST_STOPS)
            .boxed()
            .toList(),
        Stream.of(old, now).anyMatch(it -> it != null && it.mainRows().length < it.rows().length),
        aligned.isCut,
        lines.size(),
        shown.stream()
            .map(it -> new InstructionPair(left.get(it.old()), right.get(it.now()), it.isSame()))
            .toList());
  }

  private Map<Integer, AlignedInstruction> instructions(
      Workspace workspace, @Nullable Excerpt excerpt, IntStream rows) {
    Map<Integer, AlignedInstruction> byRow = new HashMap<>();
    if (excerpt == null) {
      return byRow;
    }
    CodeModule module = excerpt.module();
    Selected selected =
        workspace.resolve(
            marked.module().equals(module.id()) ? marked : new Selection(module.id(), null));
    // Marking all that is shown would say nothing.
    boolean marks = !Arrays.stream(excerpt.mainRows()).allMatch(selected::has);
    Subject subject = workspace.subjectOf(module.id());
    Costs costs = subject.profile() == null ? null : subject.costs(Scope.whole(subject.id()));
    for (InstructionRow it :
        Annotator.rows(
            workspace, selected, rows.filter(row -> row >= 0).sorted().toArray(), syntax)) {
      byRow.put(
          it.row(),
          new AlignedInstruction(
              it.address(),
              it.block(),
              it.mnemonic(),
              it.operands().stream().map(OperandToken::text).collect(Collectors.joining())
                  + (it.comment() == null ? "" : "  # " + it.comment()),
              it.packed(),
              it.place(),
              costs == null
                  ? null
                  : costs.share(
                      costs.in(module).ofRow(it.row()).self(costs.event(null)), costs.event(null)),
              marks && it.selected()));
    }
    return byRow;
  }
}
