package dev.optweave.query.city;

import dev.optweave.query.city.CityMetric.Basis;
import dev.optweave.query.city.CityMetric.Unit;
import dev.optweave.query.city.Gauge.Reading;
import dev.optweave.query.diff.Compared;
import dev.optweave.source.program.Metrics;
import dev.optweave.source.program.Program;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.subject.Subject;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Stream;

/** The metrics on offer. Listing them measures nothing. */
final class Gauges {
  private Gauges() {}

  /** The measured ones come first, and of them the one that best stands for time. */
  static List<Gauge> of(Workspace workspace, Subject subject, Compared compared) {
    Basis basis =
        subject.program().program().basis() == Program.Basis.SOURCE ? Basis.SOURCE : Basis.BINARY;
    List<Gauge> own = ofOne(workspace, subject, basis);
    if (!(Changes.of(workspace, subject, compared) instanceof Changes changes)) {
      return own;
    }
    return Stream.concat(
            own.stream(), changes.gauges(own, ofOne(workspace, changes.other(), basis)).stream())
        .toList();
  }

  private static List<Gauge> ofOne(Workspace workspace, Subject subject, Basis basis) {
    List<Gauge> all = new ArrayList<>();
    if (subject.profile() != null && !subject.requireProfile().events().isEmpty()) {
      all.addAll(new ProfileGauges(workspace, subject).all());
    }
    if (subject.trace() != null) {
      all.addAll(new TraceGauges(workspace, subject).all());
    }
    all.addAll(ofProgram(subject, basis));
    if (!subject.modules().isEmpty()) {
      all.addAll(ofCode(workspace, subject));
    }
    return all;
  }

  private static List<Gauge> ofProgram(Subject subject, Basis basis) {
    record Static(
        String key, String noun, String meaning, ToDoubleBiFunction<Program, Integer> of) {}
    return Stream.of(
            new Static(
                "lines",
                "lines",
                "From its first line to its last",
                (it, i) -> metrics(it, i).lines() < 0 ? Double.NaN : metrics(it, i).lines()),
            new Static(
                "complexity",
                "paths",
                "Cyclomatic complexity: its independent paths",
                (it, i) -> metrics(it, i).complexity()),
            new Static(
                "nesting",
                "levels",
                "The most branches and loops around any of its statements",
                (it, i) -> metrics(it, i).nesting()),
            new Static(
                "operations",
                "operations",
                "Arithmetic operations, times ten for each loop around them",
                (it, i) -> metrics(it, i).operations()),
            new Static(
                "loops", "loops", "Its loops", (it, i) -> it.functions().get(i).loops().size()),
            new Static(
                "fan-in", "callers", "The functions that call it", (it, i) -> it.calls().fanIn(i)),
            new Static(
                "fan-out",
                "callees",
                "The functions that it calls",
                (it, i) -> it.calls().fanOut(i)))
        .map(
            it ->
                new Gauge(
                    CityMetric.count(it.key, it.key, it.meaning, basis, it.noun),
                    _ -> Reading.ofProgram(subject, it.of)))
        .toList();
  }

  private static List<Gauge> ofCode(Workspace workspace, Subject subject) {
    return List.of(
        new Gauge(
            CityMetric.count(
                "instructions",
                "code size",
                "The instructions of all its copies, inlined ones too",
                Basis.BINARY,
                "instructions"),
            _ -> Reading.amounts(MachineCode.of(workspace, subject).instructions)),
        new Gauge(
            CityMetric.of(
                "vectorized",
                "loops vectorized",
                "Of the copies of its innermost loops, those with vector code; unknown without any",
                Basis.BINARY,
                Unit.SHARE),
            _ -> Reading.ratios(MachineCode.of(workspace, subject).vectorizedShares())));
  }

  private static Metrics metrics(Program program, int function) {
    return program.functions().get(function).metrics();
  }
}
