package dev.optweave.query.report;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.InputException;
import dev.optweave.core.Interest;
import dev.optweave.core.Parallel;
import dev.optweave.query.explain.Report;
import dev.optweave.query.words.Foci;
import dev.optweave.query.words.Place;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.selection.Focus;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An instance of a source loop, with its number among those of its function. */
record LoopInstance(Report report, int number) {
  static final Comparator<LoopInstance> BY_INTEREST =
      Comparator.comparing(LoopInstance::report, Report.BY_INTEREST);

  private record Examined(List<LoopInstance> instances) {}

  /** Clicks tend to stay in a function, and a large one takes long to examine. */
  static List<LoopInstance> in(CodeModule code, Function function) {
    Interest.check();
    return code.recent(function, Examined.class, () -> new Examined(examine(code, function)))
        .instances;
  }

  private static List<LoopInstance> examine(CodeModule code, Function function) {
    List<Report> reports = Report.of(code, function);
    return IntStream.range(0, reports.size())
        .mapToObj(i -> new LoopInstance(reports.get(i), i))
        .toList();
  }

  static List<LoopInstance> in(CodeModule code, List<Function> functions) {
    return Parallel.map(functions.size(), i -> in(code, functions.get(i))).stream()
        .flatMap(List::stream)
        .toList();
  }

  static LoopInstance withKey(CodeModule code, String key) {
    int function = key.matches("\\d{1,9}\\.\\d+") ? Integer.parseInt(key.split("\\.", 2)[0]) : -1;
    return (function < 0 || function >= code.functions().size()
            ? List.<LoopInstance>of()
            : in(code, code.functions().get(function)))
        .stream()
            .filter(it -> it.key().equals(key))
            .findFirst()
            .orElseThrow(() -> new InputException(code.id() + ": has no such loop; select again"));
  }

  /** It holds until the module is reloaded, so links don't carry it. */
  String key() {
    return function().index() + "." + number;
  }

  Anatomy anatomy() {
    return report.anatomy();
  }

  Function function() {
    return anatomy().function();
  }

  Position position() {
    return anatomy().position();
  }

  @Nullable MachineLoop mainLoop() {
    return anatomy().main() instanceof Anatomy.Part main ? main.shape().loop() : null;
  }

  boolean owns(MachineLoop loop) {
    return mainLoop() instanceof MachineLoop main && main.instance().equals(loop.instance());
  }

  /** The instructions that show what became of a loop of which no machine loop is left. */
  List<Integer> remains() {
    return anatomy().findings().stream().flatMap(it -> it.rows().stream()).toList();
  }

  Focus focus() {
    CodeModule code = report.code();
    if (mainLoop() instanceof MachineLoop main) {
      return Foci.loop(code, main);
    }
    if (Proof.of(code, remains()) instanceof Proof proof) {
      return proof.focus();
    }
    return Place.of(code, position()) instanceof Place place
        ? Foci.line(place)
        : Foci.scope(code, function(), anatomy().scope());
  }
}
