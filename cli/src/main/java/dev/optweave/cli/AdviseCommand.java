package dev.optweave.cli;

import dev.optweave.cli.text.Table;
import dev.optweave.cli.text.Text;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.query.Query;
import dev.optweave.query.advise.Advice;
import dev.optweave.query.advise.AdviseQuery;
import dev.optweave.query.advise.AdviseQuery.Advised;
import dev.optweave.query.advise.trial.Trials;
import dev.optweave.server.wire.Document;
import dev.optweave.server.wire.Page;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

final class AdviseCommand extends InputCommand<Advised> {
  private static final int SHOWN_ITEMS = 10;
  private static final int STEPS_TOLD_WHOLE = 10;
  private static final long QUIET_NANOS = 2_000_000_000L;

  @Override
  public Usage usage() {
    return inputUsage(
            "advise",
            "PATH",
            """
        Rank what is worth changing, each with its evidence, change and risk.
        With a run or a profile, the order is by measured cost.
        Trials compile copies in a scratch folder, and need a build by `optweave build`.

        optweave advise run
        optweave advise ./app --try         compile each change, and say what came of it
        optweave advise ./app --run './app 200'   also time it, and compare the output
        """)
        .with(
            Option.TRY,
            Option.RUN,
            Option.FUNCTION,
            Option.FILE,
            Option.RECORDS,
            Option.CPU,
            Option.LANES,
            Option.WINDOW,
            Option.TOP,
            Option.SORT);
  }

  @Override
  Query<Advised> query(Arguments arguments, Terminal terminal) {
    AdviseQuery query =
        new AdviseQuery(
            null,
            arguments.value(Option.MODULE),
            arguments.value(Option.FUNCTION),
            arguments.value(Option.FILE),
            arguments.value(Option.CPU),
            arguments.value(Option.LANES),
            arguments.value(Option.WINDOW));
    if (!arguments.has(Option.TRY) && !arguments.has(Option.RUN)) {
      return query;
    }
    return workspace -> {
      try (Trials trials = new Trials(arguments.value(Option.RUN), progress(terminal))) {
        return query.answer(workspace, trials, page(arguments).limit());
      }
    };
  }

  /** Small units compile many times a second. A short search is told whole, with what won. */
  private static Consumer<String> progress(Terminal terminal) {
    AtomicLong quietUntil = new AtomicLong(System.nanoTime());
    AtomicLong steps = new AtomicLong();
    return step -> {
      if (steps.incrementAndGet() <= STEPS_TOLD_WHOLE
          || System.nanoTime() - quietUntil.get() >= 0) {
        quietUntil.set(System.nanoTime() + QUIET_NANOS);
        terminal.say(step);
      }
    };
  }

  @Override
  Page page(Arguments arguments) {
    return TableCommand.top(arguments, SHOWN_ITEMS);
  }

  @Override
  void show(Advised answer, Page page, Terminal terminal) {
    List<Advice> shown = Document.rows(answer, page);
    for (int i = 0; i < shown.size(); i++) {
      new AdviceText(terminal).print(i + 1, shown.get(i));
      terminal.print("");
    }
    int total = answer.advice().size();
    if (total == 0) {
      terminal.print("No advice: nothing was found that is worth changing.");
    } else if (shown.size() < total) {
      terminal.print(
          "%d of %s items; --top 0 lists all.".formatted(shown.size(), Table.grouped(total)));
    }
    terminal.print(Text.escape("CPU: " + answer.cpu() + "."));
    answer.notes().forEach(terminal::print);
    if (shown.stream().anyMatch(it -> it.triable() && it.outcome() == null)) {
      terminal.print(
          "Add --try to compile the changes in a scratch folder and see what they bring.");
    }
  }
}
