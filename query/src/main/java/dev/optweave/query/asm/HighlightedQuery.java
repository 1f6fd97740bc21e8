package dev.optweave.query.asm;

import dev.optweave.binary.RowDecoder;
import dev.optweave.binary.flow.Blocks;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.isa.InstructionText;
import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.query.Query;
import dev.optweave.query.words.Foci;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Window;
import dev.optweave.query.words.Words;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selected;
import dev.optweave.weave.selection.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The selected lines, blocks and instructions without their context, and the instruction mix. */
public record HighlightedQuery(
    Selection selection, Tab tab, String search, int offset, int limit, Syntax syntax)
    implements Query<HighlightedQuery.HighlightedAnswer> {

  /** Only the list that is shown is made. */
  public enum Tab {
    INSTRUCTIONS,
    LINES,
    BLOCKS,
    MIX
  }

  /** An instruction's text costs microseconds, and the answer to a click must be prompt. */
  private static final int MOST_EXAMINED = 3_000;

  private static final int MOST_SEARCHED = 30_000;

  private static final int MOST_LISTED = 100;

  /**
   * What is selected.
   *
   * @param examined how many instructions the mix, the lists and the search cover
   */
  public record HighlightedAnswer(
      int instructions,
      int examined,
      List<MixRow> mix,
      List<MnemonicCount> mnemonics,
      int totalLines,
      List<HighlightedLine> lines,
      int totalBlocks,
      List<HighlightedBlock> blocks,
      int total,
      List<InstructionRow> rows) {}

  public record MixRow(String category, int scalar, int packed) {}

  public record MnemonicCount(String mnemonic, int count) {}

  public record HighlightedLine(Place place, @Nullable String text, int instructions) {}

  public record HighlightedBlock(
      String label, Name function, int instructions, @Nullable String loop, Focus focus) {}

  @Override
  public HighlightedAnswer answer(Workspace workspace) {
    Selected selected = workspace.resolve(selection);
    CodeModule code = selected.module();
    int[] rows = selected.rows().limit(search.isBlank() ? MOST_EXAMINED : MOST_SEARCHED).toArray();
    int[] matches = matches(workspace, selected, rows);
    Window page = Window.of(offset, limit, search.isBlank() ? selected.size() : matches.length);
    IntStream all = search.isBlank() ? selected.rows() : Arrays.stream(matches);
    int[] shown = all.skip(page.first()).limit(page.end() - page.first()).toArray();
    Map<Position, Integer> lines = lines(code, rows);
    int[] blockRows = blockRows(code, rows);
    return new HighlightedAnswer(
        selected.size(),
        rows.length,
        mix(code, rows),
        tab == Tab.MIX ? mnemonics(code.print(rows, syntax)) : List.of(),
        lines.size(),
        lines.keySet().stream()
            .sorted(Comparator.comparingInt(Position::file).thenComparingInt(Position::line))
            .limit(tab == Tab.LINES ? MOST_LISTED : 0)
            .map(at -> line(code, at, lines.getOrDefault(at, 0)))
            .toList(),
        blockRows.length,
        Arrays.stream(blockRows)
            .limit(tab == Tab.BLOCKS ? MOST_LISTED : 0)
            .mapToObj(row -> block(code, row))
            .toList(),
        search.isBlank() ? selected.size() : matches.length,
        Annotator.rows(workspace, selected, shown, syntax));
  }

  /** Searches what the user sees: mnemonics, operands, and the names of targets and variables. */
  private int[] matches(Workspace workspace, Selected selected, int[] rows) {
    Words words = new Words(search);
    if (words.isEmpty()) {
      return rows;
    }
    return Annotator.rows(workspace, selected, rows, syntax).stream()
        .filter(
            row ->
                words.match(
                    row.operands().stream()
                        .map(it -> it.variable() == null ? it.text() : it.text() + it.variable())
                        .collect(
                            Collectors.joining("", row.mnemonic() + " ", " " + row.address()))))
        .mapToInt(InstructionRow::row)
        .toArray();
  }

  private static List<MixRow> mix(CodeModule code, int[] rows) {
    RowDecoder decoder = code.binary().decoder();
    Map<Operation.Category, int[]> counts = new EnumMap<>(Operation.Category.class);
    for (int row : rows) {
      Operation operation = decoder.at(row).operation();
      counts.computeIfAbsent(operation.category(), _ -> new int[2])[operation.packed() ? 1 : 0]++;
    }
    List<MixRow> mix = new ArrayList<>();
    counts.forEach(
        (category, count) -> {
          String name = category.name().toLowerCase(Locale.ROOT).replace('_', '-');
          mix.add(new MixRow(name, count[0], count[1]));
        });
    mix.sort(Comparator.comparingInt(row -> -row.scalar - row.packed));
    return mix;
  }

  private static List<MnemonicCount> mnemonics(List<InstructionText> texts) {
    Map<String, Integer> counts = new HashMap<>();
    texts.forEach(text -> counts.merge(text.mnemonic(), 1, Integer::sum));
    return counts.entrySet().stream()
        .map(entry -> new MnemonicCount(entry.getKey(), entry.getValue()))
        .sorted(
            Comparator.comparingInt(MnemonicCount::count)
                .reversed()
                .thenComparing(MnemonicCount::mnemonic))
        .limit(MOST_LISTED)
        .toList();
  }

  private static Map<Position, Integer> lines(CodeModule code, int[] rows) {
    Map<Position, Integer> counts = new HashMap<>();
    for (int row : rows) {
      Position at = code.attribution(code.code().functionOf(row)).position(row);
      if (at.isKnown()) {
        counts.merge(new Position(at.file(), at.line(), 0), 1, Integer::sum);
      }
    }
    return counts;
  }

  private static HighlightedLine line(CodeModule code, Position at, int instructions) {
    Place place = new Place(code.sources().name(at.file()), at.line());
    return new HighlightedLine(place, Place.textOf(code, at), instructions);
  }

  /** The first row of each block that holds one of the rows. */
  private static int[] blockRows(CodeModule code, int[] rows) {
    return Arrays.stream(rows)
        .map(
            row -> {
              Blocks blocks = code.code().functionOf(row).blocks();
              return blocks.blockOf(row) < 0 ? -1 : blocks.firstRow(blocks.blockOf(row));
            })
        .filter(row -> row >= 0)
        .distinct()
        .toArray();
  }

  private static HighlightedBlock block(CodeModule code, int row) {
    Function function = code.code().functionOf(row);
    int block = function.blocks().blockOf(row);
    int loop = function.loopOf(row);
    return new HighlightedBlock(
        Blocks.label(block),
        Name.of(code.names().of(function)),
        function.blocks().instructions(block),
        loop < 0 ? null : function.loops().label(loop),
        Foci.rows(code, row, function.blocks().lastRow(block)));
  }
}
