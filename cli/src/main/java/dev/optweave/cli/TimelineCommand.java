package dev.optweave.cli;

import dev.optweave.cli.text.Table;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.query.Listing;
import dev.optweave.query.Query;
import dev.optweave.query.timeline.ByCounter;
import dev.optweave.query.timeline.ByCriticalPath;
import dev.optweave.query.timeline.ByFunction;
import dev.optweave.query.timeline.ByLane;
import dev.optweave.query.timeline.ByMessage;
import dev.optweave.query.timeline.ByObject;
import dev.optweave.query.timeline.ByPlacement;
import dev.optweave.query.timeline.ByWait;
import dev.optweave.query.timeline.Statistics;
import dev.optweave.query.timeline.TimelineQuery;
import dev.optweave.server.wire.Page;
import java.util.Set;

final class TimelineCommand extends InputCommand<Statistics> {
  @Override
  public Usage usage() {
    Set<Option> options =
        Set.of(
            Option.BY,
            Option.LANES,
            Option.WINDOW,
            Option.FUNCTION,
            Option.TOP,
            Option.SORT,
            Option.JSON,
            Option.CSV,
            Option.DEBUG_DIR,
            Option.BINARY);
    return new Usage(
            "timeline",
            "TRACE",
            options,
            """
        Show where a traced run's time went, and who waited for whom.
        TRACE is a run folder of record --trace, an OTF2 archive or a Chrome JSON trace.
        --by takes one of these:
          function       calls and time of each (the default)
          lane           busy and idle time of each thread; also process and host
          message        count, size, latency and round trips for each pair of ranks
          object         calls, life and busy time of each C++ object
          wait           late senders and receivers, barriers, collectives and locks
          critical-path  the work that decided the run's length
          placement      traffic between hosts, and a placement of ranks with less
          counter        the range of each counter or metric

        optweave timeline run --by wait
        optweave timeline traces.otf2 --by process --window 2:5
        optweave timeline trace.json.gz --function gemm --sort calls
        """)
        .choosing(Option.BY, TimelineQuery.Topic.values());
  }

  @Override
  Query<Statistics> query(Arguments arguments, Terminal terminal) {
    return new TimelineQuery(
        null,
        arguments.choice(Option.BY, TimelineQuery.Topic.class),
        arguments.value(Option.LANES),
        arguments.value(Option.WINDOW),
        arguments.value(Option.FUNCTION));
  }

  @Override
  Page page(Arguments arguments) {
    return TableCommand.top(arguments, TableCommand.TABLE_ROWS);
  }

  @Override
  void show(Statistics answer, Page page, Terminal terminal) {
    switch (answer) {
      case ByFunction it -> list(it, "calls", TimelineText.functions(), page, terminal);
      case ByLane it -> list(it, "lanes", TimelineText.lanes(it), page, terminal);
      case ByMessage it -> list(it, "messages", TimelineText.messages(), page, terminal);
      case ByObject it -> list(it, "objects", TimelineText.objects(), page, terminal);
      case ByWait it -> list(it, "waits", TimelineText.waits(), page, terminal);
      case ByCriticalPath it -> list(it, "steps", TimelineText.criticalPath(), page, terminal);
      case ByPlacement it ->
          list(it, "ranks on known hosts", TimelineText.placement(), page, terminal);
      case ByCounter it -> list(it, "counters", TimelineText.counters(), page, terminal);
    }
    TimelineText.notes(answer).forEach(terminal::print);
  }

  private static <R> void list(
      Listing<R> answer, String absent, Table<R> table, Page page, Terminal terminal) {
    TableCommand.print(answer, answer.rows().isEmpty() ? absent : "rows", table, page, terminal);
  }
}
