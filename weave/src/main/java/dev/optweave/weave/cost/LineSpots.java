package dev.optweave.weave.cost;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.IntList;
import dev.optweave.profile.Frames;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.cost.Spot.Precision;
import dev.optweave.weave.loops.MachineLoop;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Places costs that were recorded by line in one function's code. A line's cost is taken to lie in
 * the deepest loops that have an instruction of it, since those run it most often.
 */
final class LineSpots {
  /** Tools join the folders of debug information differently, so only a file's name is compared. */
  private record NamedLine(String file, int line) {
    static NamedLine of(String path, int line) {
      return new NamedLine(path.substring(path.lastIndexOf('/') + 1), line);
    }
  }

  private final Function function;
  private final List<MachineLoop> loops;
  private final Map<NamedLine, IntList> rowsByLine = new HashMap<>();

  LineSpots(CodeModule module, Function function) {
    this.function = function;
    loops = module.loops(function);
    Attribution attribution = module.attribution(function);
    function
        .body()
        .rows()
        .forEach(
            row -> {
              Position at = attribution.position(row);
              if (at.isKnown()) {
                NamedLine line = NamedLine.of(module.sources().name(at.file()), at.line());
                rowsByLine.computeIfAbsent(line, _ -> new IntList()).add(row);
              }
            });
  }

  Spot at(Frames.@Nullable Name name) {
    IntList all =
        name != null && name.sourceFile() instanceof String file
            ? rowsByLine.get(NamedLine.of(file, name.line()))
            : null;
    if (all == null) {
      return new Spot(function, function.entryRow(), Precision.FUNCTION);
    }
    int deepest = Arrays.stream(all.toArray()).map(this::depth).max().orElseThrow();
    int[] rows = Arrays.stream(all.toArray()).filter(row -> depth(row) == deepest).toArray();
    return new Spot(function, rows[0], deepest == 0 ? Precision.MACHINE_LOOP : precision(rows));
  }

  private Precision precision(int[] rows) {
    List<MachineLoop> around =
        Arrays.stream(rows).map(function::loopOf).distinct().mapToObj(loops::get).toList();
    MachineLoop first = around.getFirst();
    if (around.size() == 1) {
      return Precision.MACHINE_LOOP;
    } else if (around.stream().allMatch(it -> it.instance().equals(first.instance()))) {
      return Precision.INSTANCE;
    }
    return around.stream().allMatch(it -> it.position().equals(first.position()))
        ? Precision.SOURCE_LOOP
        : Precision.FUNCTION;
  }

  private int depth(int row) {
    int loop = function.loopOf(row);
    return loop < 0 ? 0 : function.loops().depth(loop);
  }
}
