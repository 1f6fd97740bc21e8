package dev.optweave.query.code;

import dev.optweave.query.Query;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Window;
import dev.optweave.query.words.Words;
import dev.optweave.source.program.Program;
import dev.optweave.source.program.ProgramClass;
import dev.optweave.source.program.ProgramFunction;
import dev.optweave.source.program.Totals;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.program.WholeProgram;
import dev.optweave.weave.selection.Selection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A page of the metrics of a program's functions, classes, files or folders. */
public record MetricsQuery(
    @Nullable String subject,
    Selection selection,
    MetricsGrouping by,
    MetricsOrder sort,
    boolean reversed,
    String search,
    int offset,
    int limit)
    implements Query<MetricsQuery.MetricsAnswer> {

  public enum MetricsGrouping {
    FUNCTION,
    CLASS,
    FILE,
    FOLDER
  }

  /** Names ascend and amounts descend, unless they are reversed. */
  public enum MetricsOrder {
    NAME,
    FUNCTIONS,
    LINES,
    COMPLEXITY,
    NESTING,
    OPERATIONS,
    FAN_IN,
    FAN_OUT
  }

  /** A row. A folder has nothing to select. */
  public record MetricsRow(
      Name name, @Nullable Place place, Totals totals, @Nullable Selection target) {}

  /**
   * The page.
   *
   * @param currentRow the one that holds the selection
   * @param most the largest amount in the column that is sorted by
   */
  public record MetricsAnswer(
      Program.Basis basis,
      @Nullable Integer currentRow,
      long most,
      int total,
      List<MetricsRow> rows) {}

  /** A function, class or file by its index, or a folder. */
  private record Item(int index, String name, int file, int line, Totals totals) {}

  private record Items(List<Item> all) {}

  private record Grouped(WholeProgram program, MetricsGrouping by) {}

  private record Sorted(Grouped grouped, MetricsOrder sort, boolean reversed, String search) {}

  @Override
  public MetricsAnswer answer(Workspace workspace) {
    WholeProgram whole = workspace.subject(subject).program();
    Program program = whole.program();
    Grouped grouped = new Grouped(whole, by);
    Items all = workspace.recent().get(grouped, Items.class, () -> new Items(items(program)));
    List<Item> items =
        workspace
            .recent()
            .get(
                new Sorted(grouped, sort, reversed, search),
                Items.class,
                () -> sorted(program, all))
            .all;
    Window page = Window.of(offset, limit, items.size());
    return new MetricsAnswer(
        program.basis(),
        currentRow(whole, items),
        items.isEmpty()
            ? 0
            : amount().applyAsLong((reversed ? items.getLast() : items.getFirst()).totals),
        items.size(),
        items.subList(page.first(), page.end()).stream().map(it -> row(whole, it)).toList());
  }

  private List<Item> items(Program program) {
    List<Item> items = new ArrayList<>();
    switch (by) {
      case FUNCTION -> {
        for (int i = 0; i < program.functions().size(); i++) {
          ProgramFunction it = program.functions().get(i);
          items.add(new Item(i, it.name(), it.file(), it.line(), Totals.ofFunction(program, i)));
        }
      }
      case CLASS -> {
        List<Totals> totals = Totals.ofClasses(program);
        for (int i = 0; i < totals.size(); i++) {
          ProgramClass it = program.classes().get(i);
          items.add(new Item(i, it.name(), it.file(), it.line(), totals.get(i)));
        }
      }
      case FILE -> {
        List<Totals> totals = Totals.ofFiles(program);
        for (int i : program.measuredFiles().toArray()) {
          items.add(
              new Item(i, program.relative(program.files().get(i).path()), -1, 0, totals.get(i)));
        }
      }
      case FOLDER ->
          Totals.ofFolders(program)
              .forEach(
                  (path, totals) -> items.add(new Item(-1, program.relative(path), -1, 0, totals)));
    }
    return items;
  }

  private Items sorted(Program program, Items items) {
    Words words = new Words(search);
    ToLongFunction<Totals> amount = amount();
    Comparator<Item> order =
        Comparator.comparingLong((Item it) -> -amount.applyAsLong(it.totals))
            .thenComparing(Item::name);
    return new Items(
        items.all.stream()
            .filter(
                it ->
                    words.isEmpty()
                        || words.match(
                            it.name
                                + " "
                                + (it.file < 0
                                    ? ""
                                    : program.relative(program.files().get(it.file).path()))))
            .sorted(reversed ? order.reversed() : order)
            .toList());
  }

  private ToLongFunction<Totals> amount() {
    return switch (sort) {
      case NAME -> _ -> 0;
      case FUNCTIONS -> Totals::functions;
      case LINES -> Totals::lines;
      case COMPLEXITY -> Totals::complexity;
      case NESTING -> Totals::nesting;
      case OPERATIONS -> Totals::operations;
      case FAN_IN -> Totals::fanIn;
      case FAN_OUT -> Totals::fanOut;
    };
  }

  private @Nullable Integer currentRow(WholeProgram whole, List<Item> items) {
    Program program = whole.program();
    int function = whole.functionOf(selection);
    int file = Places.fileOf(whole, selection, function);
    int index =
        switch (by) {
          case FUNCTION -> function;
          case CLASS -> Places.classOf(whole, selection, function);
          case FILE, FOLDER -> file;
        };
    if (index < 0) {
      return null;
    }
    String folder =
        by == MetricsGrouping.FOLDER ? program.relative(program.files().get(file).folder()) : null;
    return IntStream.range(0, items.size())
        .filter(i -> items.get(i).index == index || items.get(i).name.equals(folder))
        .boxed()
        .findFirst()
        .orElse(null);
  }

  private MetricsRow row(WholeProgram whole, Item it) {
    Selection target =
        switch (by) {
          case FUNCTION -> whole.selection(it.index);
          case CLASS -> whole.selection(it.file, it.line, it.line);
          case FILE -> whole.selection(it.index, 1, 1);
          case FOLDER -> null;
        };
    return new MetricsRow(
        Name.of(it.name), Places.of(whole.program(), it.file, it.line), it.totals, target);
  }
}
