package dev.optweave.cli;

import dev.optweave.cli.text.Table;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.query.export.CellArrays;
import dev.optweave.query.export.Export;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.mesh.Ensemble;
import dev.optweave.weave.selection.Scope;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

final class ExportCommand implements Subcommand {
  @Override
  public Usage usage() {
    return new Usage(
            "export",
            "PATH",
            Set.of(
                Option.FORMAT,
                Option.OUTPUT,
                Option.EVENT,
                Option.LANES,
                Option.WINDOW,
                Option.MEMBER,
                Option.STEP,
                Option.LEVEL,
                Option.TIMER,
                Option.SOURCE_MAP,
                Option.SOURCE_ROOT,
                Option.RECORDS,
                Option.DEBUG_DIR,
                Option.BINARY),
            """
        Write a binary's, profile's, trace's or mesh's facts in another tool's format.
        pprof has all events, with lines and inlined calls. folded has a line for each
        stack, with one event's weight, for flamegraph.pl or speedscope. chrome is a
        trace as JSON for Perfetto, with messages as arrows. vtu is a mesh for
        ParaView and VisIt, with its blocks, fields and values per rank. parquet is a
        folder with a file for each table that sql --list shows, for pandas or DuckDB.

        optweave export run --format parquet -o tables
        optweave export run --format pprof -o run.pb.gz
        optweave export run --format chrome --lanes 0-3 -o run.json
        optweave export ocean.mpas --format vtu -o ocean.vtu
        optweave export perf.data --format folded --event cycles -o stacks.txt
        optweave export run --format folded -o /dev/stdout | flamegraph.pl >run.svg
        """)
        .choosing(Option.FORMAT, Export.Format.values());
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    Export.Format format = arguments.choice(Option.FORMAT, Export.Format.class);
    if (format == null) {
      throw arguments.error("export needs --format");
    }
    Path input = Path.of(arguments.operands().getFirst());
    Path output = Outputs.file(arguments, "export");
    Outputs.requireOther(output, input);
    Scope scope = Scope.parse(null, arguments.value(Option.LANES), arguments.value(Option.WINDOW));
    Workspace workspace = Inputs.open(List.of(input), arguments, null);
    if (workspace.subject(null).mesh() instanceof Ensemble ensemble) {
      Outputs.requireOther(output, ensemble.mesh().path());
    }
    CellArrays.Choice cells =
        new CellArrays.Choice(
            arguments.value(Option.MEMBER),
            arguments.number(Option.STEP, Integer.MAX_VALUE, 1),
            arguments.number(Option.LEVEL, Integer.MAX_VALUE, 1),
            arguments.all(Option.TIMER));
    new Export(format, arguments.all(Option.EVENT), scope, cells)
        .write(workspace, output)
        .forEach(
            (table, rows) -> {
              if (rows > 0) {
                terminal.print("%13s  %s".formatted(Table.grouped(rows), output.resolve(table)));
              }
            });
    terminal.flush();
    workspace.warnings().forEach(terminal::warn);
  }
}
