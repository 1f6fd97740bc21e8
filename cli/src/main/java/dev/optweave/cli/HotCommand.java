package dev.optweave.cli;

import dev.optweave.cli.text.Amounts;
import dev.optweave.cli.text.Cells;
import dev.optweave.cli.text.Table;
import dev.optweave.cli.text.Text;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.profile.Event;
import dev.optweave.query.Query;
import dev.optweave.query.hot.EventRow;
import dev.optweave.query.hot.HotQuery;
import dev.optweave.query.hot.HotQuery.Grouping;
import dev.optweave.query.hot.HotQuery.Hot;
import dev.optweave.query.hot.HotRow;
import dev.optweave.query.hot.HotRow.HotLoop;
import dev.optweave.query.hot.HotRow.Variant;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.anatomy.Anatomy.Role;
import dev.optweave.weave.cost.Image;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

final class HotCommand extends TableCommand<HotRow, Hot> {
  /** A lesser variant of a loop is worth a mention from this part of the loop's cost. */
  private static final double NOTABLE_VARIANT = 0.1;

  private static final int MOST_RATIOS = 3;

  @Override
  public Usage usage() {
    return inputUsage(
            "hot",
            "PROFILE",
            """
        Show where a profile's cost is.
        PROFILE is a run folder, a perf.data, or callgrind's or cachegrind's output.
        --by takes function (the default), loop, line, instruction, module, lane, or
        caller, which splits the cost of a --function by the lines that call it.
        SELF was spent in the code itself. TOTAL adds what it inlined and called, and
        for a loop the loops inside it.

        optweave hot run --by loop           with what the compiler did to each
        optweave hot perf.data --by line --function solve
        optweave hot run --by caller --function memcpy
        optweave hot perf.data --inlined     inlined functions get their own rows
        optweave hot run --lanes 0-3 --window 2:5
        optweave hot callgrind.out.812 --event D1mr --event Ir
        """)
        .with(
            Option.BY,
            Option.INLINED,
            Option.EVENT,
            Option.LANES,
            Option.WINDOW,
            Option.FUNCTION,
            Option.FILE,
            Option.RECORDS,
            Option.TOP,
            Option.SORT)
        .choosing(Option.BY, Grouping.values());
  }

  @Override
  Workspace open(List<Path> paths, Arguments arguments) {
    return arguments.choice(Option.BY, Grouping.class) == Grouping.LINE
        ? Workspace.openForLines(paths, Inputs.options(arguments, null))
        : super.open(paths, arguments);
  }

  @Override
  Query<Hot> query(Arguments arguments, Terminal terminal) {
    return new HotQuery(
        null,
        arguments.choice(Option.BY, Grouping.class),
        arguments.all(Option.EVENT),
        arguments.value(Option.LANES),
        arguments.value(Option.WINDOW),
        arguments.has(Option.INLINED),
        arguments.value(Option.MODULE),
        arguments.value(Option.FUNCTION),
        arguments.value(Option.FILE));
  }

  @Override
  String noun() {
    return "rows";
  }

  @Override
  Table<HotRow> table() {
    return new Table<HotRow>().amount("SELF", row -> Amounts.percent(row.selfPercent()));
  }

  @Override
  Table<HotRow> table(Hot hot) {
    Table<HotRow> table = table();
    if (hot.rows().stream().anyMatch(row -> row.totalPercent() != row.selfPercent())) {
      table.amount("TOTAL", row -> Amounts.percent(row.totalPercent()));
    }
    addEvents(hot, table);
    table.amount("CALLS", row -> row.calls() == null ? "" : Table.grouped(row.calls()));
    return switch (hot.by()) {
      case MODULE -> table.elastic("MODULE", HotRow::module);
      case LANE -> table.fixed("LANE", HotRow::lane).elastic("NAME", HotRow::name);
      case FUNCTION ->
          table
              .elastic("FUNCTION", HotCommand::function)
              .elastic("SOURCE", HotCommand::place)
              .elastic("MODULE", HotCommand::module);
      case LINE, CALLER ->
          table
              .elastic("SOURCE", HotCommand::place)
              .elastic("FUNCTION", HotCommand::function)
              .elastic("TEXT", HotRow::source);
      case INSTRUCTION ->
          table
              .fixed("ADDRESS", HotRow::address)
              .elastic("INSTRUCTION", HotRow::instruction)
              .elastic("SOURCE", HotCommand::place)
              .elastic("FUNCTION", HotCommand::function);
      case LOOP ->
          table
              .elastic("SOURCE", HotCommand::place)
              .elastic("FUNCTION", HotCommand::function)
              .elastic("LOOP", row -> row.loop() == null ? "" : row.loop().label())
              .elastic("VERDICT", row -> row.loop() == null ? "" : verdict(row, row.loop()));
    };
  }

  @Override
  void showBelow(Hot hot, Terminal terminal) {
    EventText.printBasis(hot.events(), terminal);
    if (hot.events().size() > 1 && EventText.others(hot.events()).isEmpty()) {
      String names =
          hot.events().stream().skip(1).map(EventRow::name).collect(Collectors.joining(" "));
      terminal.print(Text.escape("--event also takes " + names + "."));
    }
    if (hot.by() == Grouping.INSTRUCTION && EventText.skids(hot.events())) {
      terminal.print(EventText.SKID);
    } else if (hot.by() == Grouping.LOOP && !hot.hasCallers()) {
      terminal.print("The profile has no call stacks, so what a loop calls is not in its cost.");
    } else if (hot.by() == Grouping.CALLER
        && hot.events().getFirst().basis() == Event.Basis.SIMULATED) {
      terminal.print("The simulation has no call stacks, so these are inferred from its calls.");
    }
  }

  private static void addEvents(Hot hot, Table<HotRow> table) {
    EventRow first = hot.events().getFirst();
    table.number(
        first.basis() == Event.Basis.SIMULATED ? Text.escape(first.name()) : "SAMPLES",
        row -> row.samples().getOrDefault(first.name(), 0L));
    for (EventRow event : EventText.others(hot.events())) {
      table.amount(
          Text.escape(event.name()),
          row -> Amounts.percent(row.weights().get(event.name()), event.total()));
    }
    // The other tables need their width for text.
    boolean hasRoom = List.of(Grouping.FUNCTION, Grouping.MODULE, Grouping.LANE).contains(hot.by());
    hot.rows().stream()
        .flatMap(row -> row.ratios().keySet().stream())
        .distinct()
        .limit(hasRoom ? MOST_RATIOS : 1)
        .forEach(name -> table.amount(title(name), it -> Amounts.ratio(it.ratios().get(name))));
  }

  private static String title(String ratio) {
    return Text.escape(ratio)
        .replace("instructions/cycle", "IPC")
        .replace("/instruction", "/ins")
        .replace("/reference", "/ref")
        .replace("branch", "br")
        .replace("-misses", "-miss");
  }

  private static String function(HotRow row) {
    String name = Cells.name(Objects.requireNonNullElse(row.name(), ""));
    return row.inlined() ? name + " (inlined)" : name;
  }

  /** Code without a name is called after its module already. */
  private static @Nullable String module(HotRow row) {
    return row.symbol() == null || Image.UNKNOWN.name().equals(row.module()) ? null : row.module();
  }

  private static String place(HotRow row) {
    return row.file() == null ? "" : Cells.place(row.file(), row.line());
  }

  /** Says so when much of the time goes to another machine loop than the one that was meant. */
  private static String verdict(HotRow row, HotLoop loop) {
    return loop.variants().stream()
        .filter(it -> it.role() != Role.VECTOR_BODY && it.role() != Role.SCALAR_BODY)
        .filter(it -> it.totalPercent() > NOTABLE_VARIANT * row.totalPercent())
        .max(Comparator.comparingDouble(Variant::totalPercent))
        .map(
            it ->
                String.format(
                    Locale.ROOT,
                    "%s; %.0f%% in the %s",
                    loop.summary(),
                    100 * it.totalPercent() / row.totalPercent(),
                    Arguments.word(it.role()).replace('-', ' ')))
        .orElse(loop.summary());
  }
}
