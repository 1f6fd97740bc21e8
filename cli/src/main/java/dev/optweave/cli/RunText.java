package dev.optweave.cli;

import dev.optweave.capture.run.Processor;
import dev.optweave.cli.SummaryCommand.Fact;
import dev.optweave.cli.text.Amounts;
import dev.optweave.core.LoadedFile;
import dev.optweave.query.summary.RunSummary.RepeatFacts;
import dev.optweave.query.summary.RunSummary.RunFacts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The facts that the summary of a run shows. */
final class RunText {
  private static final int MOST_LISTED = 10;

  private RunText() {}

  static List<Fact> facts(RunFacts run) {
    List<Fact> facts = new ArrayList<>();
    facts.add(new Fact("command", String.join(" ", run.command())));
    facts.add(new Fact("started", run.started() + " in " + run.directory()));
    facts.add(new Fact(run.hosts().size() > 1 ? "hosts" : "host", some(run.hosts())));
    if (run.processor() instanceof Processor cpu) {
      facts.add(new Fact("processor", processor(cpu)));
    }
    for (RepeatFacts repeat : run.repeats().stream().limit(MOST_LISTED).toList()) {
      facts.add(
          new Fact(
              run.repeats().size() > 1 ? "repeat " + repeat.repeat() : "ran for", outcome(repeat)));
    }
    if (run.repeats().size() > MOST_LISTED) {
      facts.add(new Fact("", run.repeats().size() - MOST_LISTED + " more; --json lists all"));
    }
    facts.add(new Fact("keeps", some(run.keptBinaries().stream().map(LoadedFile::name).toList())));
    run.notices().forEach(notice -> facts.add(new Fact("note", notice)));
    facts.removeIf(fact -> fact.value().isEmpty());
    return facts;
  }

  private static String processor(Processor cpu) {
    String name = cpu.model().isEmpty() ? cpu.vendor() + " " + cpu.modelNumber() : cpu.model();
    String caches =
        cpu.cacheBytes().stream()
            .map(bytes -> bytes % (1 << 20) == 0 ? (bytes >> 20) + " MiB" : (bytes >> 10) + " KiB")
            .collect(Collectors.joining(", "));
    return name
        + "; "
        + BuildSummary.count(cpu.cores(), "core")
        + (caches.isEmpty() ? "" : "; caches of " + caches);
  }

  private static String outcome(RepeatFacts repeat) {
    String times =
        repeat.wallSeconds() instanceof Double wall
                && repeat.userSeconds() instanceof Double user
                && repeat.systemSeconds() instanceof Double system
            ? "%s (user %s, system %s)"
                .formatted(Amounts.seconds(wall), Amounts.seconds(user), Amounts.seconds(system))
            : "an unknown time";
    return times
        + (repeat.ranks() > 0 ? " on " + BuildSummary.count(repeat.ranks(), "rank") : "")
        + (repeat.status() == null ? "; its end was not seen" : "; status " + repeat.status());
  }

  private static String some(List<String> names) {
    String listed = names.stream().limit(MOST_LISTED).collect(Collectors.joining(", "));
    return names.size() > MOST_LISTED
        ? listed + " and " + (names.size() - MOST_LISTED) + " more"
        : listed;
  }
}
