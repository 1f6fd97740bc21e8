package dev.optweave.query.share;

import dev.optweave.binary.flow.Blocks;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.Remark;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.core.names.Names;
import dev.optweave.query.asm.Annotator;
import dev.optweave.query.asm.InstructionRow;
import dev.optweave.query.asm.OperandToken;
import dev.optweave.query.explain.Testimony;
import dev.optweave.query.remarks.RemarkWords;
import dev.optweave.query.report.Badge;
import dev.optweave.query.report.LoopSheet;
import dev.optweave.query.share.SharedFunction.Excerpt;
import dev.optweave.query.share.SharedFunction.Instruction;
import dev.optweave.query.share.SharedFunction.Line;
import dev.optweave.query.share.SharedFunction.Operand;
import dev.optweave.query.words.Foci;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.remarks.Placed;
import dev.optweave.weave.selection.Resolver;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers one function for a report, within limits of size. */
final class FunctionSheet {
  static final int MOST_INSTRUCTIONS = 3000;
  private static final int MOST_LOOPS = 100;
  private static final int MOST_REMARKS = 200;
  private static final int MOST_CALL_SITES = 32;
  private static final int LONGEST_TEXT = 400;
  private static final int LONGEST_OPERAND = 120;

  /** What the sheets of one report share. */
  record Setting(
      Workspace workspace,
      Shares shares,
      List<Pick> picks,
      Excerpts excerpts,
      List<String> omissions) {}

  private static final class Tally {
    final int index;
    double self;
    double total;
    final List<Badge> badges = new ArrayList<>();

    Tally(int index) {
      this.index = index;
    }
  }

  private final Setting setting;
  private final Shares shares;
  private final CodeModule code;
  private final Function function;
  private final Attribution attribution;
  private final Name name;
  private final Map<Position, Tally> lines = new LinkedHashMap<>();

  FunctionSheet(Setting setting, Pick pick) {
    this.setting = setting;
    shares = setting.shares;
    code = pick.code();
    function = pick.function();
    attribution = code.attribution(function);
    name = Name.of(pick.name());
  }

  SharedFunction make() {
    List<Instruction> instructions = instructions();
    List<LoopSheet> loops =
        first(
            MOST_LOOPS,
            "loops",
            LoopSheet.of(code, function, loop -> shares.self(code, it -> it.of(loop))));
    for (LoopSheet loop : loops) {
      if (loop.place() instanceof Place at) {
        List<Badge> badges = tally(new Position(code.sources().id(at.file()), at.line(), 0)).badges;
        if (loop.badge() instanceof Badge badge
            && badges.stream().noneMatch(it -> it.text().equals(badge.text()))) {
          badges.add(badge);
        }
      }
    }
    List<Excerpt> excerpts = excerpts();
    return new SharedFunction(
        name,
        code.id(),
        shares.self(code, it -> it.of(function)),
        shares.total(code, it -> it.of(function)),
        function.body().size(),
        excerpts,
        lines.entrySet().stream().map(it -> line(it.getKey(), it.getValue())).toList(),
        instructions,
        IntStream.range(0, function.loops().size()).mapToObj(function.loops()::parent).toList(),
        loops,
        code.remarks().hasRecords(function),
        remarks());
  }

  private List<Instruction> instructions() {
    int[] rows = keptRows();
    List<InstructionRow> annotated =
        Annotator.rows(
                setting.workspace,
                Resolver.resolve(code, Foci.scope(code, function, 0)),
                rows,
                Syntax.ATT)
            .stream()
            .sorted(Comparator.comparingInt(it -> function.body().position(it.row())))
            .toList();
    Map<@Nullable Integer, Integer> indexes = new HashMap<>();
    annotated.forEach(it -> indexes.put(it.row(), indexes.size()));
    return annotated.stream().map(it -> instruction(it, indexes.get(it.jumpRow()))).toList();
  }

  /** Of too large a function, the costliest blocks, and then those deepest in loops. */
  private int[] keptRows() {
    if (function.body().size() <= MOST_INSTRUCTIONS) {
      return function.body().rows().sorted().toArray();
    }
    Blocks blocks = function.blocks();
    double[] costs = new double[blocks.size()];
    Arrays.setAll(
        costs,
        block ->
            blocks.rows(block).mapToDouble(row -> shares.total(code, it -> it.ofRow(row))).sum());
    omit(function.body().size(), MOST_INSTRUCTIONS, "instructions");
    return IntStream.range(0, blocks.size())
        .boxed()
        .sorted(
            Comparator.comparingDouble((Integer block) -> -costs[block])
                .thenComparingInt(block -> -depthOf(blocks.firstRow(block))))
        .flatMapToInt(blocks::rows)
        .limit(MOST_INSTRUCTIONS)
        .sorted()
        .toArray();
  }

  private int depthOf(int row) {
    return function.loopOf(row) < 0 ? 0 : function.loops().depth(function.loopOf(row));
  }

  private Instruction instruction(InstructionRow row, @Nullable Integer jump) {
    double self = shares.self(code, it -> it.ofRow(row.row()));
    double total = shares.total(code, it -> it.ofRow(row.row()));
    List<Tally> places = placesOf(row.row());
    for (Tally place : places) {
      place.self += self;
      place.total += total;
    }
    int target = code.instructions().targetRow(row.row());
    int callee =
        target < 0 || row.jumpRow() != null
            ? -1
            : setting.picks.indexOf(new Pick(code, code.code().functionOf(target)));
    return new Instruction(
        row.address(),
        row.mnemonic(),
        operands(row.operands()),
        row.comment() instanceof String comment ? Names.elide(comment, LONGEST_OPERAND) : null,
        row.packed(),
        row.flow() != InstructionRow.Transfer.NEXT,
        jump,
        callee < 0 ? null : callee,
        row.block(),
        function.loopOf(row.row()),
        places.stream().map(it -> it.index).toList(),
        row.inlinedFrom() instanceof Name from ? Names.elide(from.brief(), LONGEST_OPERAND) : null,
        self,
        total);
  }

  /** Of a very long chain of inlined calls, the middle is left out. */
  private List<Tally> placesOf(int row) {
    List<Position> chain = new ArrayList<>(List.of(attribution.position(row)));
    for (int call = attribution.scopeOf(row); call > 0; call = attribution.parent(call)) {
      chain.add(attribution.callSite(call));
    }
    if (chain.size() > MOST_CALL_SITES) {
      chain.subList(MOST_CALL_SITES / 2, chain.size() - MOST_CALL_SITES / 2).clear();
    }
    return chain.stream().filter(Position::isKnown).map(this::tally).distinct().toList();
  }

  private Tally tally(Position at) {
    return lines.computeIfAbsent(
        new Position(at.file(), at.line(), 0), _ -> new Tally(lines.size()));
  }

  private static List<Operand> operands(List<OperandToken> tokens) {
    List<Operand> pieces = new ArrayList<>();
    for (OperandToken token : tokens) {
      String text = Names.elide(token.text(), LONGEST_OPERAND);
      if (token.variable() == null && !pieces.isEmpty() && pieces.getLast().variable() == null) {
        text = pieces.removeLast().text() + text;
      }
      pieces.add(
          new Operand(
              text,
              token.variable() instanceof String held ? Names.elide(held, LONGEST_OPERAND) : null));
    }
    return pieces;
  }

  private Line line(Position at, Tally tally) {
    boolean isByLine = shares.isByLineOnly();
    return new Line(
        setting.excerpts.index(code, at.file()),
        at.line(),
        isByLine ? shares.self(code, it -> it.ofLine(at)) : Shares.rounded(tally.self),
        // A recursive call is in the total of each line that makes it.
        isByLine
            ? shares.total(code, it -> it.ofLine(at))
            : Math.min(Shares.rounded(tally.total), shares.total(code, it -> it.of(function))),
        tally.badges);
  }

  /** Its own file, then the user's others, then the system's, each by cost. */
  private List<Excerpt> excerpts() {
    Map<Integer, SortedSet<Integer>> byFile = new LinkedHashMap<>();
    Map<Integer, Double> costs = new HashMap<>();
    Position start = code.start(function);
    if (start.isKnown()) {
      byFile.put(start.file(), new TreeSet<>(List.of(start.line())));
    }
    lines.forEach(
        (at, tally) -> {
          byFile.computeIfAbsent(at.file(), _ -> new TreeSet<>()).add(at.line());
          costs.merge(at.file(), tally.self, Math::max);
        });
    List<Excerpt> excerpts = new ArrayList<>();
    byFile.entrySet().stream()
        .sorted(
            Map.Entry.comparingByKey(
                Comparator.comparing((Integer file) -> file != start.file())
                    .thenComparing(code.sources()::isSystemHeader)
                    .thenComparingDouble(file -> -costs.getOrDefault(file, 0.0))))
        .forEachOrdered(
            it -> excerpts.addAll(setting.excerpts.add(code, it.getKey(), it.getValue())));
    return excerpts;
  }

  /** Those on inlining outnumber the rest, and come last. */
  private List<SharedFunction.Remark> remarks() {
    List<SharedFunction.Remark> all =
        code.remarks().in(function).stream()
            .filter(it -> it.remark().topic() != Topic.OTHER && !it.isSystemNoise())
            .filter(it -> Testimony.isTelling(it.remark().text()))
            .sorted(
                Comparator.comparing((Placed it) -> it.remark().topic() == Topic.INLINING)
                    .thenComparing(it -> it.remark().outcome() == Outcome.NOTE)
                    .thenComparingInt(it -> it.position().file())
                    .thenComparingInt(it -> it.position().line()))
            .map(this::remark)
            .distinct()
            .toList();
    return first(MOST_REMARKS, "remarks", all);
  }

  private SharedFunction.Remark remark(Placed placed) {
    Remark remark = placed.remark();
    return new SharedFunction.Remark(
        RemarkWords.file(code, placed) instanceof String file && remark.line() > 0
            ? new Place(file, remark.line())
            : null,
        remark.topic(),
        remark.outcome(),
        RemarkWords.plainCause(remark),
        Names.elide(RemarkWords.readable(remark.text(), remark.callee()), LONGEST_TEXT));
  }

  private <T> List<T> first(int most, String noun, List<T> all) {
    if (all.size() > most) {
      omit(all.size(), most, noun);
    }
    return all.subList(0, Math.min(most, all.size()));
  }

  private void omit(int count, int most, String noun) {
    setting.omissions.add(
        "%s has %,d %s, of which the report holds %,d.".formatted(name.brief(), count, noun, most));
  }
}
