package dev.optweave.mesh.metis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.optweave.core.InputException;
import dev.optweave.core.IntList;
import dev.optweave.core.MappedFile;
import dev.optweave.core.TextLines;
import dev.optweave.core.Warnings;
import dev.optweave.mesh.graph.CellGraph;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A METIS graph, such as MPAS's graph.info: a header, then each cell's neighbours from 1. */
public final class GraphFile {
  private final CellGraph graph;
  private final double @Nullable [] weights;

  private GraphFile(CellGraph graph, double @Nullable [] weights) {
    this.graph = graph;
    this.weights = weights;
  }

  public CellGraph graph() {
    return graph;
  }

  /** The first weight of each cell, if the file has any. */
  public double @Nullable [] weights() {
    return weights;
  }

  /** Whether its first line that is no comment can be a header. */
  public static boolean recognises(Path path) {
    return TextLines.decode(MappedFile.head(path).getBytes(ISO_8859_1))
        .lines()
        .filter(line -> !line.isBlank() && !NumberLines.isComment(line))
        .findFirst()
        .filter(line -> line.matches("\\h*\\d+(\\h+\\d+){1,3}\\h*"))
        .isPresent();
  }

  public static GraphFile read(Path path, Warnings warnings) {
    NumberLines lines = new NumberLines(path);
    int header =
        IntStream.range(0, lines.size())
            .filter(line -> lines.count(line) > 0)
            .findFirst()
            .orElseThrow(() -> new InputException(path + ": is empty"));
    int format = lines.count(header) > 2 ? lines.get(header, 2) : 0;
    int weightCount = lines.count(header) > 3 ? lines.get(header, 3) : 1;
    if (lines.count(header) < 2
        || lines.count(header) > 4
        || lines.get(header, 0) < 1
        || !Integer.toString(format).matches("[01]{1,3}")
        || weightCount < 1
        || weightCount > Short.MAX_VALUE) {
      throw lines.error(header, "a METIS graph starts with its numbers of cells and of edges");
    }
    int sizes = format / 100;
    int weights = format / 10 % 10 * weightCount;
    int step = 1 + format % 10;
    if (sizes > 0 || weights > 1 || step > 1) {
      warnings.add(
          "graphs with unused weights",
          path + ": only each cell's first weight is used; sizes and edge weights are not");
    }
    int[] rows = cellLines(path, lines, header);
    CellGraph graph = readEdges(lines, rows, sizes + weights, step);
    if (graph.edges() != lines.get(header, 1)
        && listed(lines, rows, sizes + weights, step) != 2L * lines.get(header, 1)) {
      throw lines.error(
          header,
          "declares %d edges, but the cells have %d"
              .formatted(lines.get(header, 1), graph.edges()));
    }
    return new GraphFile(
        graph,
        weights == 0
            ? null
            : Arrays.stream(rows).mapToDouble(row -> weight(lines, row, sizes)).toArray());
  }

  /** The text of a graph with a weight for each cell or without. */
  public static String format(CellGraph graph, int @Nullable [] weights) {
    StringBuilder text = new StringBuilder(graph.cells() + " " + graph.edges());
    text.append(weights == null ? "\n" : " 10\n");
    for (int cell = 0; cell < graph.cells(); cell++) {
      text.append(weights == null ? "" : weights[cell]);
      for (int edge = graph.firstEdge(cell); edge < graph.endEdge(cell); edge++) {
        text.append(' ').append(graph.target(edge) + 1);
      }
      text.append('\n');
    }
    return text.toString();
  }

  /** An empty line is a cell without neighbours, unless there are enough lines without it. */
  private static int[] cellLines(Path path, NumberLines lines, int header) {
    int cells = lines.get(header, 0);
    int[] filled =
        IntStream.range(header + 1, lines.size()).filter(line -> lines.count(line) > 0).toArray();
    int all = lines.size() - header - 1;
    if (filled.length == cells) {
      return filled;
    } else if (all >= cells
        && (filled.length == 0 || filled[filled.length - 1] <= header + cells)) {
      return IntStream.rangeClosed(header + 1, header + cells).toArray();
    }
    throw new InputException(
        "%s: declares %d cells, but has lines for %d"
            .formatted(path, cells, filled.length > cells ? filled.length : all));
  }

  private static CellGraph readEdges(NumberLines lines, int[] rows, int skipped, int step) {
    IntList pairs = new IntList();
    for (int cell = 0; cell < rows.length; cell++) {
      if (lines.count(rows[cell]) < skipped || (lines.count(rows[cell]) - skipped) % step != 0) {
        throw lines.error(rows[cell], "lacks a weight that the header calls for");
      }
      for (int i = skipped; i < lines.count(rows[cell]); i += step) {
        int other = lines.get(rows[cell], i);
        if (other < 1 || other > rows.length) {
          throw lines.error(
              rows[cell],
              "neighbour %d is not among the cells 1 to %d".formatted(other, rows.length));
        }
        pairs.add(cell);
        pairs.add(other - 1);
      }
    }
    CellGraph graph = CellGraph.of(rows.length, pairs);
    requireMutual(lines, rows, pairs, graph);
    return graph;
  }

  /** The graph has every edge both ways, so each of a cell's must also be on its own line. */
  private static void requireMutual(NumberLines lines, int[] rows, IntList pairs, CellGraph graph) {
    int[] listedBy = new int[rows.length];
    for (int cell = 0, i = 0; cell < rows.length; cell++) {
      for (; i < pairs.size() && pairs.get(i) == cell; i += 2) {
        listedBy[pairs.get(i + 1)] = cell + 1;
      }
      for (int edge = graph.firstEdge(cell); edge < graph.endEdge(cell); edge++) {
        if (listedBy[graph.target(edge)] != cell + 1) {
          throw lines.error(
              rows[cell],
              "cell %d doesn't list cell %d, which lists it"
                  .formatted(cell + 1, graph.target(edge) + 1));
        }
      }
    }
  }

  /** In a small periodic mesh, two cells can touch along more than one edge. */
  private static long listed(NumberLines lines, int[] rows, int skipped, int step) {
    return Arrays.stream(rows).mapToLong(row -> (lines.count(row) - skipped) / step).sum();
  }

  private static double weight(NumberLines lines, int row, int index) {
    if (lines.get(row, index) < 0) {
      throw lines.error(row, "a weight can't be negative");
    }
    return lines.get(row, index);
  }
}
