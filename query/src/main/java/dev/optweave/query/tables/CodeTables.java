package dev.optweave.query.tables;

import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.binary.flow.Origin;
import dev.optweave.query.functions.FunctionsQuery;
import dev.optweave.query.functions.FunctionsQuery.FunctionRow;
import dev.optweave.query.summary.ModuleFacts;
import dev.optweave.query.tables.Shared.Host;
import dev.optweave.query.words.Address;
import dev.optweave.tables.Columns;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.Position;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/** The modules, their functions, and where in the source their code is from. */
final class CodeTables {
  private record Described(Host host, FunctionRow row) {}

  private record Call(Host host, Attribution attribution, int scope, String callee) {}

  private record Line(Host host, Position position, int instructions) {}

  static final FactTable<?> MODULES =
      new FactTable<>(
          "modules",
          "An executable, library or object file that was opened, or that has samples",
          (facts, sink) -> facts.modules().forEach(it -> sink.accept(ModuleFacts.of(it.code))),
          new Columns<ModuleFacts>()
              .text("module", "Its file name, made unique", ModuleFacts::module)
              .text("path", "Where it was read", ModuleFacts::path)
              .text("kind", "Such as `shared library`", ModuleFacts::kind)
              .text("architecture", "`x86-64` or `AArch64`", ModuleFacts::architecture)
              .text("build_id", "In hexadecimal", ModuleFacts::buildId)
              .text("debug_file", "Where its debug information is", ModuleFacts::debugFile)
              .text(
                  "compiler",
                  "That of most of its units",
                  it -> it.compilers().isEmpty() ? null : it.compilers().getFirst().producer()));

  static final FactTable<?> FUNCTIONS =
      new FactTable<>(
          "functions",
          "A function's machine code, with its cold parts",
          byFunction(
              host ->
                  List.of(new Described(host, FunctionsQuery.row(host.code(), host.function())))),
          new Columns<Described>()
              .with(Shared.HOST, Described::host)
              .text(
                  "symbol",
                  "Its linkage name; static functions can share one",
                  it -> it.row.symbol())
              .text("name", "Demangled", it -> it.row.name())
              .with(Shared.ADDRESS, it -> new Address(it.row.address(), it.row.section()))
              .text("file", Shared.FILE, it -> it.row.file())
              .integer("line", "Where it starts", it -> it.row.line())
              .bigint("bytes", "The size of its code", it -> it.row.bytes())
              .integer("instructions", "How many it has", it -> it.row.instructions())
              .integer("blocks", "Its basic blocks", it -> it.row.blocks())
              .integer("loops", "Its machine loops", it -> it.row.loops())
              .integer(
                  "vectorized_loops", "Those that are vectorized", it -> it.row.vectorizedLoops())
              .integer(
                  "inlined_calls",
                  "The calls that were inlined into it",
                  it -> it.row.inlinedCalls())
              .word("origin", "How its extent is known", Origin.class, it -> it.row.origin())
              .text(
                  "outlined_from",
                  "For an OpenMP region, the symbol of its parent",
                  it -> it.row.outlinedFrom()));

  static final FactTable<?> INLINED_CALLS =
      new FactTable<>(
          "inlined_calls",
          "A call that was inlined",
          byFunction(CodeTables::calls),
          new Columns<Call>()
              .with(Shared.HOST, Call::host)
              .bigint(
                  "inlined_call_id",
                  "Its id",
                  it -> it.host.module().callId(it.host.function(), it.scope))
              .bigint(
                  "parent_id",
                  "The inlined call that it lies in",
                  it ->
                      it.host.module().callId(it.host.function(), it.attribution.parent(it.scope)))
              .text("callee", "The name of the function that was inlined", Call::callee)
              .text(
                  "callee_symbol",
                  "Its linkage name",
                  it ->
                      it.attribution.declaration(it.scope) instanceof Declaration found
                          ? found.linkageName()
                          : null)
              .with(
                  Shared.place("Where the call is"),
                  it -> it.host.at(it.attribution.callSite(it.scope)))
              .integer(
                  "instructions",
                  "With those of the calls inside it",
                  it -> it.attribution.instructions(it.scope)));

  static final FactTable<?> LINES =
      new FactTable<>(
          "lines",
          "A source line that has code in a function. Inlined code counts for its own line",
          byFunction(CodeTables::lines),
          new Columns<Line>()
              .with(Shared.HOST, Line::host)
              .with(Shared.place("Its number"), it -> it.host.at(it.position))
              .integer("instructions", "How many it became there", Line::instructions));

  private CodeTables() {}

  static <R> BiConsumer<Facts, Consumer<R>> byFunction(Function<Host, List<R>> rows) {
    return (facts, sink) ->
        facts
            .modules()
            .forEach(module -> module.byFunction(it -> rows.apply(new Host(module, it)), sink));
  }

  private static List<Call> calls(Host host) {
    Attribution attribution = host.code().attribution(host.function());
    return IntStream.range(1, attribution.size())
        .mapToObj(it -> new Call(host, attribution, it, host.code().scopeName(host.function(), it)))
        .toList();
  }

  private static List<Line> lines(Host host) {
    Attribution attribution = host.code().attribution(host.function());
    Map<Position, Integer> counts = new LinkedHashMap<>();
    host.function()
        .body()
        .rows()
        .mapToObj(attribution::position)
        .filter(Position::isKnown)
        .forEach(at -> counts.merge(new Position(at.file(), at.line(), 0), 1, Integer::sum));
    return counts.entrySet().stream()
        .map(it -> new Line(host, it.getKey(), it.getValue()))
        .toList();
  }
}
