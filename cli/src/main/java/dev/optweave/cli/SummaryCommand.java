package dev.optweave.cli;

import dev.optweave.cli.code.CodeText;
import dev.optweave.cli.text.Table;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.query.Query;
import dev.optweave.query.code.ProgramFacts;
import dev.optweave.query.summary.Counts;
import dev.optweave.query.summary.ModuleFacts;
import dev.optweave.query.summary.SummaryQuery;
import dev.optweave.query.summary.SummaryQuery.BinarySummary;
import dev.optweave.query.summary.SummaryQuery.Summary;
import dev.optweave.server.wire.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;

final class SummaryCommand extends InputCommand<Summary> {
  private static final int MOST_COMPILERS = 5;

  record Fact(String what, String value) {}

  @Override
  public Usage usage() {
    return inputUsage(
        "summary",
        "PATH",
        """
        Count what is in a binary, a profile, a trace, a run, a mesh or a source folder.
        A binary is an executable, shared library, object file or static archive, and is
        analysed whole. A profile gives its events, its modules and the files to fetch.
        A mesh, METIS graph or .mpas index gives its cells, fields and partitions.

        optweave summary ./app
        optweave summary perf.data
        optweave summary ocean.nc
        optweave summary libapp.a --json
        """);
  }

  @Override
  Query<Summary> query(Arguments arguments, Terminal terminal) {
    return new SummaryQuery(arguments.value(Option.MODULE));
  }

  @Override
  void show(Summary summary, Page page, Terminal terminal) {
    List<Fact> facts = new ArrayList<>();
    if (summary.run() != null) {
      facts.addAll(RunText.facts(summary.run().run()));
    }
    if (summary.binary() != null) {
      addBinary(summary.binary(), facts);
    }
    if (summary.profile() != null) {
      facts.addAll(ProfileText.facts(summary.profile(), summary.run() != null));
    }
    if (summary.trace() != null) {
      facts.addAll(TimelineText.facts(summary.trace()));
    }
    if (summary.perRank() != null) {
      facts.addAll(RanksText.facts(summary.perRank()));
    }
    if (summary.mesh() != null) {
      facts.addAll(MeshText.facts(summary.mesh()));
    }
    if (summary.source() != null) {
      addSource(summary.source().program(), facts);
    }
    new Table<Fact>()
        .fixed("", Fact::what)
        .elastic("", Fact::value)
        .body(facts, terminal.width())
        .forEach(terminal::print);
  }

  private static void addSource(ProgramFacts program, List<Fact> facts) {
    facts.add(new Fact("folder", program.root()));
    if (program.model() instanceof ProgramFacts.ModelFacts model) {
      facts.add(new Fact("commands", model.commandsNote()));
      facts.add(new Fact("parsed", CodeText.units(model)));
      if (model.nodesAfterMerging() > 0) {
        facts.add(new Fact("tree", CodeText.nodes(model)));
      }
    }
    facts.add(new Fact("", ""));
    facts.add(count("files", program.files()));
    facts.add(count("lines", program.lines()));
    facts.add(count("functions", program.functions()));
    facts.add(count("classes", program.classes()));
    facts.add(count("calls", program.calls()));
    facts.add(count("findings", program.findings()));
  }

  private static void addBinary(BinarySummary summary, List<Fact> facts) {
    addOrigin(summary.modules(), facts);
    facts.add(new Fact("", ""));
    addCounts(summary.counts(), facts);
    if (!summary.libraries().isEmpty()) {
      facts.add(new Fact("", ""));
    }
    for (SummaryQuery.Library library : summary.libraries()) {
      String path = Objects.requireNonNullElse(library.path(), "not found");
      facts.add(new Fact("loads", library.module() + " (" + path + ")"));
    }
  }

  private static void addOrigin(List<ModuleFacts> modules, List<Fact> facts) {
    if (modules.size() == 1) {
      ModuleFacts only = modules.getFirst();
      String debugFile = Objects.requireNonNullElse(only.debugFile(), "none");
      facts.add(new Fact("file", only.path()));
      facts.add(new Fact("kind", only.architecture() + " " + only.kind()));
      facts.add(new Fact("build id", Objects.requireNonNullElse(only.buildId(), "none")));
      facts.add(new Fact("debug info", debugFile.equals(only.path()) ? "in the file" : debugFile));
    } else {
      modules.forEach(member -> facts.add(new Fact("member", member.module())));
    }
    TreeMap<String, Integer> units = new TreeMap<>();
    for (ModuleFacts module : modules) {
      module.compilers().forEach(row -> units.merge(row.producer(), row.units(), Integer::sum));
    }
    units.entrySet().stream()
        .sorted((a, b) -> Integer.compare(b.getValue(), a.getValue()))
        .limit(MOST_COMPILERS)
        .forEach(entry -> facts.add(new Fact("compiler", entry.getKey())));
    if (units.size() > MOST_COMPILERS) {
      facts.add(new Fact("", "and " + (units.size() - MOST_COMPILERS) + " more; --json lists all"));
    }
  }

  private static void addCounts(Counts counts, List<Fact> facts) {
    facts.add(count("functions", counts.functions()));
    facts.add(count("instructions", counts.instructions()));
    facts.add(count("blocks", counts.blocks()));
    facts.add(count("loops", counts.loops()));
    facts.add(count("  vectorized", counts.vectorizedLoops()));
    facts.add(count("  irreducible", counts.irreducibleLoops()));
    facts.add(count("inlined calls", counts.inlinedCalls()));
    facts.add(count("line rows", counts.lineRows()));
    if (counts.guessedJumps() > 0) {
      facts.add(count("guessed jumps", counts.guessedJumps()));
    }
  }

  private static Fact count(String what, long count) {
    return new Fact(what, Table.grouped(count));
  }
}
