package dev.optweave.query.tables;

import dev.optweave.compiler.remarks.Cause;
import dev.optweave.query.explain.Reason;
import dev.optweave.query.explain.Report;
import dev.optweave.query.tables.Shared.Host;
import dev.optweave.query.words.Address;
import dev.optweave.tables.Columns;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.loops.MachineLoop;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The machine loops, and the copies of source loops that they belong to. */
final class LoopTables {
  private record Instance(Host host, int number, Anatomy anatomy) {}

  private record Loop(Instance instance, Anatomy.Part part) {
    Host host() {
      return instance.host;
    }

    MachineLoop loop() {
      return part.shape().loop();
    }
  }

  private record Explained(Instance instance, Report report) {}

  private static final Columns<Instance> INSTANCE =
      new Columns<Instance>()
          .with(Shared.HOST, Instance::host)
          .text("name", "That function's", it -> it.host.name())
          .bigint(
              "instance_id",
              "The copy of the source loop",
              it -> it.host.module().instanceId(it.host.function(), it.number))
          .bigint(
              "inlined_call_id",
              "The inlined call that holds the source loop",
              it -> it.host.module().callId(it.host.function(), it.anatomy.scope()))
          .with(
              Shared.place("That of the `for`, `while` or `do`"),
              it -> it.host.at(it.anatomy.position()))
          .word(
              "verdict",
              "What became of that copy, inferred from the code",
              Anatomy.Verdict.class,
              it -> it.anatomy.verdict());

  static final FactTable<?> LOOPS =
      new FactTable<>(
          "loops",
          "A machine loop. A vector body and its scalar remainder are two, with one `instance_id`",
          dissected(LoopTables::loops),
          new Columns<Loop>()
              .bigint(
                  "loop_id",
                  "Its id",
                  it -> it.host().module().loopId(it.host().function(), it.loop().index()))
              .with(INSTANCE, Loop::instance)
              .word("role", "What it does for that copy", Anatomy.Role.class, it -> it.part.role())
              .flag("vectorized", "Whether this machine loop is", it -> it.loop().isVectorized())
              .integer(
                  "vector_bits",
                  "Null unless the width is fixed",
                  it -> Shared.positive(it.loop().vectorBits()))
              .integer(
                  "iterations_per_trip",
                  "Of the source loop",
                  it -> Shared.positive(it.part.width().iterations()))
              .text(
                  "element_type",
                  "The widest that it computes on",
                  it -> it.part.width().elementType())
              .text("label", "Such as `3.1`, within its function", it -> it.loop().label())
              .with(Shared.ADDRESS, it -> Address.ofRow(it.host().code(), it.loop().headerRow()))
              .bigint(
                  "parent_id",
                  "The machine loop around it",
                  it ->
                      it.host()
                          .module()
                          .loopId(
                              it.host().function(),
                              it.host().function().loops().parent(it.loop().index())))
              .integer("depth", "From 1", it -> it.loop().depth())
              .flag(
                  "innermost",
                  "Whether no machine loop lies in it",
                  it -> it.host().function().loops().isInnermost(it.loop().index()))
              .flag(
                  "irreducible", "Whether it has several entries", it -> it.loop().isIrreducible())
              .integer(
                  "instructions",
                  "With those of the loops inside it",
                  it -> it.loop().instructions()));

  static final FactTable<?> INSTANCES =
      new FactTable<>(
          "loop_instances",
          "One inlined, cloned or template copy of a source loop, even if no machine loop is left",
          dissected(LoopTables::explained),
          new Columns<Explained>()
              .with(INSTANCE, Explained::instance)
              .text("summary", "The verdict in a sentence", it -> it.report.summary())
              .flag(
                  "has_records",
                  "Whether the compiler's records of its unit were found",
                  it -> it.report.testimony().exists())
              .with(
                  new Columns<Reason>()
                      .word(
                          "cause",
                          "Why it is not vectorized, inferred from `reason`",
                          Cause.class,
                          Reason::cause)
                      .text("reason", "In the compiler's words", Reason::text),
                  it -> it.report.testimony().obstacle()));

  private LoopTables() {}

  private static <R> BiConsumer<Facts, Consumer<R>> dissected(
      Function<List<Instance>, List<R>> rows) {
    return (facts, sink) -> {
      for (Numbered module : facts.modules()) {
        for (var function : module.functions()) {
          Host host = new Host(module, function);
          List<Anatomy> all = module.anatomies(function);
          rows.apply(
                  IntStream.range(0, all.size())
                      .mapToObj(i -> new Instance(host, i, all.get(i)))
                      .toList())
              .forEach(sink);
        }
      }
    };
  }

  private static List<Loop> loops(List<Instance> instances) {
    List<Loop> loops = new ArrayList<>();
    instances.forEach(it -> it.anatomy.parts().forEach(part -> loops.add(new Loop(it, part))));
    loops.sort(Comparator.comparingInt(it -> it.loop().index()));
    return loops;
  }

  private static List<Explained> explained(List<Instance> instances) {
    return instances.stream()
        .map(it -> new Explained(it, Report.of(it.host.code(), it.anatomy)))
        .toList();
  }
}
