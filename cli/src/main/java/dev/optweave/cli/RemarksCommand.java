package dev.optweave.cli;

import dev.optweave.cli.text.Amounts;
import dev.optweave.cli.text.Cells;
import dev.optweave.cli.text.Table;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.compiler.remarks.Cause;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.core.names.Names;
import dev.optweave.query.Query;
import dev.optweave.query.remarks.RemarkWords;
import dev.optweave.query.remarks.RemarksQuery;
import dev.optweave.query.remarks.RemarksQuery.RemarkList;
import dev.optweave.query.remarks.RemarksQuery.RemarkRow;
import java.util.Objects;

final class RemarksCommand extends TableCommand<RemarkRow, RemarkList> {
  @Override
  public Usage usage() {
    return inputUsage(
            "remarks",
            "BINARY [FILE[:LINE]]",
            """
        List what the compiler said it did and refused, in its own words.
        A refusal's cause is inferred from that text. A loop's line stands for the whole
        loop. After a function, @12 means the copy inlined at its line 12, and @? an
        unknown copy. Given a profile for BINARY, those on the costliest code come first.

        optweave remarks ./app --topic vectorization --outcome refused
        optweave remarks ./app solver.f90:120
        optweave remarks ./app --cause aliasing --function smooth
        optweave remarks ./app --records build/reports --json
        """)
        .with(
            Option.EVENT,
            Option.LANES,
            Option.WINDOW,
            Option.TOPIC,
            Option.OUTCOME,
            Option.CAUSE,
            Option.FUNCTION,
            Option.SEARCH,
            Option.ALL,
            Option.RECORDS,
            Option.TOP,
            Option.SORT)
        .choosing(Option.TOPIC, Topic.values())
        .choosing(Option.OUTCOME, Outcome.values())
        .choosing(Option.CAUSE, Cause.values());
  }

  @Override
  Query<RemarkList> query(Arguments arguments, Terminal terminal) {
    return new RemarksQuery(
        arguments.value(Option.MODULE),
        arguments.operands().size() > 1 ? arguments.operands().get(1) : null,
        arguments.choice(Option.TOPIC, Topic.class),
        arguments.choice(Option.OUTCOME, Outcome.class),
        arguments.choice(Option.CAUSE, Cause.class),
        arguments.value(Option.FUNCTION),
        arguments.value(Option.SEARCH),
        arguments.has(Option.ALL),
        arguments.all(Option.EVENT),
        arguments.value(Option.LANES),
        arguments.value(Option.WINDOW));
  }

  @Override
  String noun() {
    return "remarks";
  }

  @Override
  Table<RemarkRow> table() {
    return new Table<RemarkRow>()
        .amount("SELF", row -> Amounts.percent(row.selfPercent()))
        .amount("TOTAL", row -> Amounts.percent(row.totalPercent()))
        .elastic(
            "SOURCE", row -> Cells.place(Objects.requireNonNullElse(row.file(), "?"), row.line()))
        .elastic("FUNCTION", RemarksCommand::function)
        .elastic("MEMBER", row -> Cells.member(row.module()))
        .fixed("TOPIC", row -> Arguments.word(row.topic()))
        .fixed("OUTCOME", RemarksCommand::outcome)
        .elastic(
            "TEXT",
            row ->
                (row.repeats() > 1 ? row.repeats() + "x " : "")
                    + RemarkWords.readable(row.text(), row.callee()));
  }

  @Override
  void showBelow(RemarkList answer, Terminal terminal) {
    EventText.printBasis(answer.events(), terminal);
    if (answer.remedy() != null) {
      terminal.print("No compiler records were found. " + answer.remedy());
    } else if (answer.hidden() > 0) {
      terminal.print(
          "--all adds %s on system headers and other topics."
              .formatted(Table.grouped(answer.hidden())));
    }
  }

  private static String function(RemarkRow row) {
    String name = row.name() == null ? "" : Names.brief(row.name()).replace("…", "...");
    if (row.inlinedThrough() == null) {
      return name + "@?";
    }
    return row.inlinedThrough().isEmpty()
        ? name
        : name + "@" + Objects.toString(row.inlinedThrough().getLast().line(), "?");
  }

  private static String outcome(RemarkRow row) {
    String word = Arguments.word(row.outcome());
    return row.cause() instanceof Cause cause && cause != Cause.OTHER
        ? word + ": " + Arguments.word(cause)
        : word;
  }
}
