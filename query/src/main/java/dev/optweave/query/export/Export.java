package dev.optweave.query.export;

import dev.optweave.core.AtomicFile;
import dev.optweave.core.InputException;
import dev.optweave.query.hot.Measure;
import dev.optweave.query.tables.Facts;
import dev.optweave.query.tables.ParquetExport;
import dev.optweave.trace.Slice;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.mesh.Ensemble;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Subject;
import dev.optweave.weave.trace.TracedRun;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A request for a file that another tool reads.
 *
 * @param events of a profile; none for all that the format can hold
 * @param cells what to write of a mesh
 */
public record Export(Format format, List<String> events, Scope scope, CellArrays.Choice cells) {
  public enum Format {
    PPROF,
    FOLDED,
    CHROME,
    VTU,
    PARQUET
  }

  /**
   * What is wrong with the request shows before any file is touched.
   *
   * @return of a format that fills a folder, the number of rows in each file
   */
  public Map<String, Long> write(Workspace workspace, Path output) {
    Subject subject = workspace.subject(scope.subject());
    if (format != Format.VTU && !cells.equals(CellArrays.Choice.USUAL)) {
      throw new InputException("--member, --step, --level and --timer are for the format vtu");
    }
    switch (format) {
      case PPROF -> AtomicFile.write(output, new Pprof(Measure.of(subject, events, scope))::write);
      case FOLDED ->
          AtomicFile.write(output, new FoldedStacks(Measure.of(subject, events, scope))::write);
      case CHROME -> AtomicFile.write(output, chrome(subject.requireTrace()));
      case VTU -> AtomicFile.write(output, vtu(subject.requireMesh()));
      case PARQUET -> {
        return ParquetExport.write(new Facts(workspace, events, scope), output);
      }
    }
    return Map.of();
  }

  private AtomicFile.Contents vtu(Ensemble ensemble) {
    if (!events.isEmpty() || !scope.equals(Scope.whole(scope.subject()))) {
      throw new InputException("vtu holds whole runs, so it takes no --event, --lanes or --window");
    }
    return new Vtu(ensemble.mesh().requirePolygons(), CellArrays.of(ensemble, cells))::write;
  }

  private AtomicFile.Contents chrome(TracedRun run) {
    if (!events.isEmpty()) {
      throw new InputException(
          "--event picks a profile's events, and chrome is a format for traces");
    }
    Slice slice = run.slice(scope);
    run.trace().requireEvents("events to export");
    run.problems();
    return out -> ChromeJson.write(run, slice, out);
  }
}
