package dev.optweave.query.share;

import dev.optweave.core.names.Names;
import dev.optweave.profile.Event;
import dev.optweave.profile.Recording;
import dev.optweave.profile.ranks.RankValues;
import dev.optweave.query.cost.ProfileOverviewQuery;
import dev.optweave.query.hot.EventRow;
import dev.optweave.query.hot.Measure;
import dev.optweave.query.report.Badge;
import dev.optweave.query.share.SharedReport.Fact;
import dev.optweave.query.share.SharedReport.Item;
import dev.optweave.query.share.SharedReport.Link;
import dev.optweave.query.share.SharedReport.Section;
import dev.optweave.query.summary.Counts;
import dev.optweave.query.summary.Gap;
import dev.optweave.query.summary.MeshSummary;
import dev.optweave.query.summary.ModuleFacts;
import dev.optweave.query.summary.TraceSummary;
import dev.optweave.query.timeline.ByWait;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Seconds;
import dev.optweave.source.program.Program;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.mesh.Ensemble;
import dev.optweave.weave.remarks.Remarks;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.trace.TracedRun;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The first page of a report, with a part for each kind of thing that its subject has. */
final class Overview {
  private static final int MOST_MODULES = 3;
  private static final int LONGEST_FACT = 600;

  final List<Fact> figures = new ArrayList<>();
  final List<Section> lists = new ArrayList<>();
  final List<Gap> gaps = new ArrayList<>();
  final List<Fact> facts = new ArrayList<>();
  private final FunctionSheet.Setting setting;
  private final Highlights found;

  Overview(FunctionSheet.Setting setting, Highlights found, Scope scope) {
    this.setting = setting;
    this.found = found;
    Measure measure = setting.shares().measure();
    if (measure == null) {
      addList(
          "Notable loops",
          "the likeliest hot spots, as there is no profile",
          found.loops.stream().map(this::loop));
    } else {
      addProfile(measure, scope);
    }
    if (found.subject.trace() instanceof TracedRun run && found.waits instanceof ByWait waits) {
      addTrace(TraceSummary.of(run), waits);
    }
    if (found.subject.ranks() instanceof RankValues ranks) {
      addRanks(ranks);
    }
    if (found.subject.mesh() instanceof Ensemble ensemble) {
      addMesh(MeshSummary.of(ensemble));
    }
    if (!found.program.isEmpty()) {
      addCode(measure == null && found.waits == null);
    } else if (found.subject.isSource()) {
      addSource(found.subject.program().program());
    }
    addFact("Lanes counted", scope.lanes().isEmpty() ? null : String.join(", ", scope.lanes()));
    if (scope.window() != null) {
      String end =
          scope.window().end() == Long.MAX_VALUE
              ? "the end"
              : Seconds.text(scope.window().end() / 1e9);
      addFact("Time counted", "from " + Seconds.text(scope.window().start() / 1e9) + " to " + end);
    }
  }

  /** Null unless the report holds the function. */
  @Nullable Link link(@Nullable Pick pick, @Nullable Integer loop, @Nullable Place place) {
    int index = pick == null ? -1 : setting.picks().indexOf(pick);
    return index < 0 ? null : new Link(index, loop, place);
  }

  static @Nullable Place place(@Nullable String file, @Nullable Integer line) {
    return file == null || line == null ? null : new Place(file, line);
  }

  private void addProfile(Measure measure, Scope scope) {
    EventRow event = measure.eventRows().getFirst();
    var about = new ProfileOverviewQuery(scope, measure.event()).answer(setting.workspace());
    boolean isTime = event.unit() == Event.Unit.NANOSECONDS;
    boolean isSimulated = event.basis() == Event.Basis.SIMULATED;
    figures.add(
        isTime
            ? new Fact("CPU time", Seconds.text(event.total() / 1e9))
            : figure(event.name() + (isSimulated ? ", simulated" : ""), event.total()));
    if (!isSimulated) {
      figures.add(figure("samples", event.samples()));
    }
    if (about.threads() > 1) {
      figures.add(figure("threads", about.threads()));
    }
    addList("Hottest loops", "without inner loops and calls", found.loops.stream().map(this::loop));
    addList(
        "Hottest functions",
        "with what was inlined into them",
        found.routines.stream()
            .limit(Highlights.ROWS)
            .map(
                it ->
                    item(
                        setting.shares().self(it.getValue()),
                        Name.of(it.getKey().name()).brief(),
                        it.getKey().image().name(),
                        null,
                        link(found.pick(it.getKey()), null, null))));
    addList(
        "Cost by module",
        "",
        about.images().stream()
            .map(
                it ->
                    item(
                        measure
                            .costs()
                            .share(it.spent().self().get(measure.event()), measure.event()),
                        it.name(),
                        "",
                        null,
                        null))
            .filter(it -> Objects.requireNonNull(it.share()) > 0));
    gaps.addAll(about.gaps());
    Recording recording = about.recording();
    addFact("Command", recording.command());
    addFact("Recorded by", recording.tool() + ", counting " + event.name());
    addFact("Host", recording.host());
    addFact("CPU", recording.cpu());
  }

  private Item loop(Highlights.Loop loop) {
    CodeModule code = loop.report().code();
    Position at = loop.main().position();
    Link link = link(loop.pick(), loop.main().index(), null);
    if (at.isKnown() && link != null) {
      setting.excerpts().addLine(code, at.file(), at.line());
    }
    String function = Name.of(loop.pick().name()).brief();
    return new Item(
        loop.share(),
        "Loop " + loop.main().label(),
        true,
        loop.report().summary() + " · in " + function,
        Place.of(code, at),
        Badge.of(loop.report()),
        link);
  }

  private void addTrace(TraceSummary trace, ByWait waits) {
    figures.add(new Fact("traced", Seconds.text(trace.trace().seconds())));
    figures.add(figure("lanes", trace.lanes()));
    figures.add(figure("calls", trace.calls()));
    figures.add(figure("messages", trace.messages()));
    double all = Math.max(waits.laneSeconds(), Double.MIN_NORMAL);
    addList(
        "Largest waits",
        "of the time of all lanes",
        waits.rows().stream().limit(Highlights.ROWS).map(it -> wait(it, all)));
    addList(
        "Longest functions",
        "of the time of all lanes, without what they call",
        found.traced.stream()
            .limit(Highlights.ROWS)
            .map(
                it ->
                    item(
                        it.exclusiveSeconds() / all,
                        Name.of(it.name()).brief(),
                        "%s in %,d %s"
                            .formatted(
                                Seconds.text(it.exclusiveSeconds()),
                                it.calls(),
                                it.calls() == 1 ? "call" : "calls"),
                        place(it.file(), it.line()),
                        link(found.withSymbol(it.module(), it.symbol(), it.file()), null, null))));
    addFact("Trace", Objects.requireNonNullElse(trace.trace().creator(), trace.trace().format()));
  }

  private Item wait(ByWait.Row row, double all) {
    Place place = place(row.file(), row.line());
    String kind = row.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
    return item(
        row.seconds() / all,
        Name.of(row.call()).brief(),
        "%s waited %s for %s: %s"
            .formatted(
                lane(row.rank(), row.lane()),
                Seconds.text(row.seconds()),
                lane(row.causeRank(), row.causeLane()),
                kind),
        place,
        link(found.holder(row.module(), row.file(), row.line()), null, place));
  }

  private static String lane(@Nullable Integer rank, String key) {
    return (rank != null && key.equals(rank.toString()) ? "rank " : "lane ") + key;
  }

  private void addRanks(RankValues ranks) {
    figures.add(figure("ranks", ranks.size()));
    RankLists.addTo(this, ranks);
  }

  private void addMesh(MeshSummary mesh) {
    figures.add(figure("cells", mesh.cells()));
    addList(
        "Partitions",
        "with %d layers of halo".formatted(mesh.haloLayers()),
        mesh.members().stream()
            .limit(Highlights.ROWS)
            .flatMap(
                member ->
                    Stream.ofNullable(member.partition())
                        .map(
                            it ->
                                item(
                                    null,
                                    member.name(),
                                    "%,d blocks of %,d to %,d cells with their halos"
                                        .formatted(it.blocks(), it.total().min(), it.total().max()),
                                    null,
                                    null))));
  }

  private void addCode(boolean isAlone) {
    if (isAlone) {
      Counts counts = Counts.of(found.program);
      figures.add(figure("functions", counts.functions()));
      figures.add(figure("instructions", counts.instructions()));
      figures.add(figure("machine loops", counts.loops()));
      figures.add(figure("vectorized", counts.vectorizedLoops()));
      figures.add(figure("inlined calls", counts.inlinedCalls()));
    }
    for (CodeModule code : found.program.subList(0, Math.min(MOST_MODULES, found.program.size()))) {
      ModuleFacts module = ModuleFacts.of(code);
      addFact(
          "Binary", "%s (%s %s)".formatted(module.module(), module.architecture(), module.kind()));
      addFact("Build id", module.buildId());
      module.compilers().stream()
          .limit(MOST_MODULES)
          .forEach(it -> addFact("Compiler", it.producer()));
    }
    gaps.addAll(Gap.of(found.program.getFirst()));
    if (found.program.stream().allMatch(it -> it.remarks().files().isEmpty())) {
      gaps.add(
          new Gap(
              "There are no compiler records, so nothing says why a loop is not vectorized.",
              Remarks.HOW_TO_GET));
    }
  }

  /** For a source folder, which has no machine code to show. */
  private void addSource(Program program) {
    figures.add(figure("files", program.files().stream().filter(it -> !it.system()).count()));
    figures.add(figure("functions", program.functions().size()));
    figures.add(figure("findings", program.findings().size()));
    addList(
        "Most complex functions",
        "by McCabe's count",
        program.functions().stream()
            .filter(it -> it.file() >= 0 && !program.files().get(it.file()).system())
            .sorted(Comparator.comparingInt(it -> -it.metrics().complexity()))
            .limit(Highlights.ROWS)
            .map(
                it ->
                    item(
                        null,
                        Name.of(it.name()).brief(),
                        "complexity " + it.metrics().complexity(),
                        place(program, it.file(), it.line()),
                        null)));
    addList(
        "Findings",
        "the gravest",
        program.findings().stream()
            .limit(Highlights.ROWS)
            .map(
                it ->
                    item(
                        null,
                        Name.of(it.name()).text(),
                        Names.elide(it.message(), LONGEST_FACT),
                        place(program, it.place().file(), it.place().line()),
                        null)));
    gaps.add(
        new Gap(
            "There is no machine code, and so no assembly, remarks or advice.",
            "Make the report of a binary or a run."));
  }

  private static @Nullable Place place(Program program, int file, int line) {
    return file < 0 || line < 1 ? null : new Place(program.files().get(file).path(), line);
  }

  void addList(String title, String note, Stream<Item> items) {
    List<Item> list = items.toList();
    if (!list.isEmpty()) {
      lists.add(new Section(title, note, list));
    }
  }

  private void addFact(String name, @Nullable String value) {
    if (value != null) {
      facts.add(new Fact(name, Names.elide(value, LONGEST_FACT)));
    }
  }

  private static Fact figure(String name, long number) {
    return new Fact(name, "%,d".formatted(number));
  }

  static Item item(
      @Nullable Double share,
      String text,
      String detail,
      @Nullable Place place,
      @Nullable Link link) {
    return new Item(share, text, false, detail, place, null, link);
  }
}
