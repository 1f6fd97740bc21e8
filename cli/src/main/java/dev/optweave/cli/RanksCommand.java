package dev.optweave.cli;

import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.query.Query;
import dev.optweave.query.ranks.RanksAnswer;
import dev.optweave.query.ranks.RanksAnswer.CorrelationList;
import dev.optweave.query.ranks.RanksAnswer.RankList;
import dev.optweave.query.ranks.RanksAnswer.SeriesList;
import dev.optweave.query.ranks.RanksQuery;
import dev.optweave.server.wire.Page;
import java.util.Set;

final class RanksCommand extends InputCommand<RanksAnswer> {
  @Override
  public Usage usage() {
    Set<Option> options =
        Set.of(
            Option.BY,
            Option.TIMER,
            Option.METRIC,
            Option.INCLUSIVE,
            Option.THREADS,
            Option.LANES,
            Option.WINDOW,
            Option.TOP,
            Option.SORT,
            Option.JSON,
            Option.CSV,
            Option.DEBUG_DIR,
            Option.BINARY);
    return new Usage(
            "ranks",
            "PROFILE",
            options,
            """
        Show how evenly the ranks share the work, and what explains it.
        PROFILE is a run folder, a trace, a TAU profile (a folder, tauprofile.xml or .ppk),
        or a CSV table with a column called rank. --by takes one of these:
          timer        the spread and outliers of each timer (the default)
          rank         one timer's value on each rank (the default with --timer)
          correlation  what goes with one timer, and which of that is the likely cause
        Without --timer, the last two are about computation, which is all but MPI.

        optweave ranks run
        optweave ranks tauprofile.xml --by correlation
        optweave ranks profiles --timer 'MPI_Wait*' --sort value
        """)
        .choosing(Option.BY, RanksQuery.RanksTopic.values());
  }

  @Override
  Query<RanksAnswer> query(Arguments arguments, Terminal terminal) {
    return new RanksQuery(
        null,
        arguments.choice(Option.BY, RanksQuery.RanksTopic.class),
        arguments.value(Option.TIMER),
        arguments.value(Option.METRIC),
        arguments.has(Option.INCLUSIVE),
        arguments.has(Option.THREADS),
        arguments.value(Option.LANES),
        arguments.value(Option.WINDOW));
  }

  @Override
  Page page(Arguments arguments) {
    return TableCommand.top(arguments, TableCommand.TABLE_ROWS);
  }

  @Override
  void show(RanksAnswer answer, Page page, Terminal terminal) {
    switch (answer) {
      case SeriesList it -> TableCommand.print(it, "rows", RanksText.series(), page, terminal);
      case RankList it ->
          TableCommand.print(it, "rows", RanksText.ranks(it.unit()), page, terminal);
      case CorrelationList it ->
          TableCommand.print(it, "correlations", RanksText.correlations(), page, terminal);
    }
    RanksText.notes(answer).forEach(terminal::print);
  }
}
