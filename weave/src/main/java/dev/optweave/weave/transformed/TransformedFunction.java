package dev.optweave.weave.transformed;

import dev.optweave.binary.flow.Function;
import dev.optweave.compiler.transformed.Form;
import dev.optweave.compiler.transformed.Statement;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selected;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A function as its compiler had it before making machine code.
 *
 * @param producer the compiler, as the debug information names it
 */
public record TransformedFunction(
    Function function,
    Form form,
    String producer,
    Path file,
    List<Line> lines,
    List<String> warnings)
    implements Transformation {

  /** Some lines of a source file. */
  public record Span(int file, int first, int last) {
    private boolean has(Position at) {
      return at.file() == file && at.line() >= first && at.line() <= last;
    }
  }

  /**
   * The indexes of the lines that a selection reaches. No compiler records which instructions a
   * statement became, so the two are tied by their source lines and inlined calls.
   */
  public BitSet reachedBy(@Nullable Focus focus, Selected selected) {
    Predicate<Line> isReached =
        focus instanceof Focus.Lines ? atLines(selected.caption()) : atInstructions(selected);
    boolean isWhole = focus instanceof Focus.Function && selected.has(function.entryRow());
    BitSet reached = new BitSet();
    for (int i = 0; i < lines.size(); i++) {
      // A function that is selected as a whole would be all highlight: its signature stands for it.
      reached.set(i, isWhole ? i == 0 : isReached.test(lines.get(i)));
    }
    return reached;
  }

  /**
   * The source of some lines, of which a label at the end stands for its block. Code from several
   * source lines counts at the calls that it was inlined through, as it may be from many files.
   */
  public @Nullable Span sourceOf(int first, int last) {
    int end = last + 1;
    while (!isOperation(last) && end < lines.size() && isOperation(end)) {
      end++;
    }
    List<Line> placed =
        lines.subList(first, end).stream().filter(it -> it.position().isKnown()).toList();
    List<Position> own =
        placed.stream().map(it -> Line.withoutColumn(it.position())).distinct().toList();
    List<Position> outer = placed.stream().map(Line::outermost).filter(Position::isKnown).toList();
    List<Position> places = own.size() == 1 || outer.isEmpty() ? own : outer;
    if (places.isEmpty()) {
      return null;
    }
    int source = places.getFirst().file();
    var numbers =
        places.stream()
            .filter(at -> at.file() == source)
            .mapToInt(Position::line)
            .summaryStatistics();
    return new Span(source, numbers.getMin(), numbers.getMax());
  }

  public boolean isOperation(int index) {
    return lines.get(index).statement().kind() == Statement.Kind.OPERATION;
  }

  private static Predicate<Line> atLines(Selected.@Nullable Caption caption) {
    if (caption == null) {
      return _ -> false;
    }
    Span span = new Span(caption.position().file(), caption.position().line(), caption.lastLine());
    return line ->
        span.has(line.position())
            || line.calls().stream().flatMap(List::stream).anyMatch(span::has);
  }

  private Predicate<Line> atInstructions(Selected selected) {
    Attribution attribution = selected.module().attribution(function);
    record Origin(Position position, int scope) {}
    Set<List<Position>> stacks = new HashSet<>();
    selected
        .rows(function)
        .mapToObj(row -> new Origin(attribution.position(row), attribution.scopeOf(row)))
        .filter(origin -> origin.position.isKnown())
        .distinct()
        .forEach(at -> stacks.add(stack(at.position, Placing.callsOf(attribution, at.scope))));
    return line ->
        line.calls().stream().anyMatch(calls -> stacks.contains(stack(line.position(), calls)));
  }

  private static List<Position> stack(Position position, List<Position> calls) {
    return Stream.concat(Stream.of(position), calls.stream()).map(Line::withoutColumn).toList();
  }
}
