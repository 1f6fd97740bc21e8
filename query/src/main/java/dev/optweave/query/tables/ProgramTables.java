package dev.optweave.query.tables;

import dev.optweave.binary.flow.Function;
import dev.optweave.source.program.CallKind;
import dev.optweave.source.program.Calls;
import dev.optweave.source.program.Finding;
import dev.optweave.source.program.Metrics;
import dev.optweave.source.program.Program;
import dev.optweave.source.program.ProgramClass;
import dev.optweave.source.program.ProgramFile;
import dev.optweave.source.program.ProgramFunction;
import dev.optweave.tables.Columns;
import dev.optweave.weave.program.CodeLinks;
import dev.optweave.weave.program.WholeProgram;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The whole-program model, as `code` shows it. */
final class ProgramTables {
  /** A thing by its index in the program's list of such things. */
  private record Row(Program program, int index) {
    ProgramFile file() {
      return program.files().get(index);
    }

    ProgramFunction function() {
      return program.functions().get(index);
    }

    ProgramClass type() {
      return program.classes().get(index);
    }

    Finding finding() {
      return program.findings().get(index);
    }

    Calls calls() {
      return program.calls();
    }

    @Nullable String path(int file) {
      return file < 0 ? null : program.files().get(file).path();
    }
  }

  private record Copy(Shared.Host host, int original) {}

  private static final String FILE = "The whole path of its file";

  static final FactTable<?> FILES =
      new FactTable<>(
          "source_files",
          "A source file or header of the program",
          each(it -> it.files().size()),
          new Columns<Row>()
              .text("file", "Its whole path", it -> it.file().path())
              .integer("lines", "How many it has", it -> Shared.natural(it.file().lines()))
              .flag(
                  "system_header",
                  "Whether it is the compiler's or an installed library's",
                  it -> it.file().system()));

  static final FactTable<?> INCLUDES =
      new FactTable<>(
          "source_includes",
          "An `#include`, or the `use` of a Fortran module",
          each(it -> it.includes().size()),
          new Columns<Row>()
              .text("file", FILE, it -> it.path(it.program.includes().get(it.index).file()))
              .integer(
                  "line",
                  "Its line",
                  it -> Shared.positive(it.program.includes().get(it.index).line()))
              .text(
                  "included",
                  "The file that it brings in",
                  it -> it.path(it.program.includes().get(it.index).included())));

  static final FactTable<?> CLASSES =
      new FactTable<>(
          "source_classes",
          "A class or one of its kin, or a Fortran module",
          each(it -> it.classes().size()),
          new Columns<Row>()
              .integer("class_id", "Its id", Row::index)
              .text("name", "With its namespaces", it -> it.type().name())
              .word("kind", "What it is", ProgramClass.Kind.class, it -> it.type().kind())
              .text("file", FILE, it -> it.path(it.type().file()))
              .integer("line", "Its first", it -> Shared.positive(it.type().line()))
              .integer("last_line", "Its last", it -> Shared.positive(it.type().lastLine())));

  static final FactTable<?> FUNCTIONS =
      new FactTable<>(
          "source_functions",
          "A function that the program defines. A template is one",
          each(it -> it.functions().size()),
          new Columns<Row>()
              .integer("source_function_id", "Its id", Row::index)
              .text(
                  "name",
                  "With its namespaces and classes, and without parameters",
                  it -> it.function().name())
              .text("symbol", "Its linkage name, if that is known", it -> it.function().symbol())
              .integer(
                  "class_id", "Its class or module", it -> Shared.natural(it.function().owner()))
              .text("file", FILE, it -> it.path(it.function().file()))
              .integer("line", "Its first", it -> Shared.positive(it.function().line()))
              .integer("last_line", "Its last", it -> Shared.positive(it.function().lastLine()))
              .word(
                  "basis",
                  "What the model was read from",
                  Program.Basis.class,
                  it -> it.program.basis())
              .with(
                  new Columns<Metrics>()
                      .integer("complexity", "McCabe's", it -> Shared.natural(it.complexity()))
                      .integer(
                          "nesting",
                          "The most branches and loops around a statement",
                          it -> Shared.natural(it.nesting()))
                      .bigint(
                          "operations",
                          "Its arithmetic, times 10 for each loop around it",
                          Metrics::operations),
                  it -> it.function().metrics())
              .integer("loops", "How many it has", it -> it.function().loops().size())
              .integer(
                  "fan_in",
                  "The other functions that call it for certain",
                  it -> it.calls().fanIn(it.index))
              .integer(
                  "fan_out", "Those that it calls for certain", it -> it.calls().fanOut(it.index)));

  static final FactTable<?> COPIES =
      new FactTable<>(
          "source_copies",
          "A function of machine code, with the source function that it is a copy of",
          (facts, sink) -> facts.ifModelled(whole -> copies(facts, whole, sink)),
          new Columns<Copy>()
              .with(Shared.HOST, Copy::host)
              .integer("source_function_id", "What it was compiled from", Copy::original));

  static final FactTable<?> CALLS =
      new FactTable<>(
          "source_calls",
          "A call site, once for each function that it may reach",
          each(it -> it.calls().size()),
          new Columns<Row>()
              .integer(
                  "caller_id",
                  "The `source_function_id` of the caller",
                  it -> it.calls().caller(it.index))
              .text("caller", "Its name", it -> it.calls().targetName(it.calls().caller(it.index)))
              .integer(
                  "callee_id",
                  "Null if the program doesn't define it",
                  it -> Shared.natural(it.calls().callee(it.index)))
              .text("callee", "Its name", it -> it.calls().targetName(it.calls().target(it.index)))
              .word(
                  "kind",
                  "How it finds the callee",
                  CallKind.class,
                  it -> it.calls().kind(it.index))
              .flag(
                  "certain",
                  "False if the call only may reach it",
                  it -> it.calls().isCertain(it.index))
              .text(
                  "file",
                  "The caller's",
                  it -> it.path(it.program.functions().get(it.calls().caller(it.index)).file()))
              .integer(
                  "line", "That of the call", it -> Shared.positive(it.calls().line(it.index))));

  static final FactTable<?> FINDINGS =
      new FactTable<>(
          "source_findings",
          "Something that a reader of the program should look at",
          each(it -> it.findings().size()),
          new Columns<Row>()
              .word("kind", "What was found", Finding.Kind.class, it -> it.finding().kind())
              .text("name", "Of what it is about", it -> it.finding().name())
              .text("message", "One sentence", it -> it.finding().message())
              .integer(
                  "source_function_id",
                  "The function that it is in",
                  it -> Shared.natural(it.finding().function()))
              .text("file", FILE, it -> it.path(it.finding().place().file()))
              .integer("line", "Its line", it -> Shared.positive(it.finding().place().line())));

  private ProgramTables() {}

  private static void copies(Facts facts, WholeProgram whole, Consumer<Copy> sink) {
    for (Numbered module : facts.modules()) {
      if (whole.links(module.code.id()) instanceof CodeLinks links) {
        for (Function function : module.functions()) {
          int original = links.original(function, 0);
          if (original >= 0) {
            sink.accept(new Copy(new Shared.Host(module, function), original));
          }
        }
      }
    }
  }

  private static BiConsumer<Facts, Consumer<Row>> each(ToIntFunction<Program> count) {
    return (facts, sink) ->
        facts.ifModelled(
            whole -> {
              for (int index = 0; index < count.applyAsInt(whole.program()); index++) {
                sink.accept(new Row(whole.program(), index));
              }
            });
  }
}
