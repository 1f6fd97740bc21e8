package dev.optweave.query.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.core.IntList;
import dev.optweave.core.Interned;
import dev.optweave.core.PairIndex;
import dev.optweave.query.hot.Measure;
import dev.optweave.weave.cost.Routine;
import dev.optweave.weave.cost.Sites;
import dev.optweave.weave.cost.StackCosts;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A line for each stack, as flamegraph.pl and speedscope read it: its functions from the outermost,
 * and the weight of one event. An inlined function's name ends in _[i].
 */
final class FoldedStacks {
  private final Measure measure;
  private final Sites sites;
  private final Map<Routine, String> routineNames;
  private final Interned<String> names = new Interned<>();

  /** Stacks of names: each is its caller's and one more name. */
  private final PairIndex paths = new PairIndex();

  FoldedStacks(Measure measure) {
    this.measure = measure;
    sites = measure.costs().sites();
    routineNames = sites.routineNames();
  }

  void write(OutputStream out) throws IOException {
    StackCosts stacks = measure.costs().stacks();
    int[] pathOf = findPaths(stacks);
    long[] weights = new long[paths.size()];
    for (int stack = 0; stack < stacks.size(); stack++) {
      weights[pathOf[stack]] += stacks.weight(stack, measure.event());
    }
    List<byte[]> texts = names.list().stream().map(name -> name.getBytes(UTF_8)).toList();
    IntList line = new IntList();
    for (int path = 0; path < weights.length; path++) {
      for (int at = weights[path] > 0 ? path : -1; at >= 0; at = paths.first(at)) {
        line.add((int) paths.second(at));
      }
      while (!line.isEmpty()) {
        out.write(texts.get(line.removeLast()));
        out.write((line.isEmpty() ? " " + weights[path] + "\n" : ";").getBytes(UTF_8));
      }
    }
  }

  private int[] findPaths(StackCosts stacks) {
    int[][] namesOf = new int[sites.size()][];
    int[] pathOf = new int[stacks.size()];
    for (int stack = 0; stack < stacks.size(); stack++) {
      int frame = stacks.frame(stack);
      if (namesOf[frame] == null) {
        namesOf[frame] = namesOf(frame);
      }
      pathOf[stack] = stacks.caller(stack) < 0 ? -1 : pathOf[stacks.caller(stack)];
      for (int name : namesOf[frame]) {
        pathOf[stack] = paths.intern(pathOf[stack], name);
      }
    }
    return pathOf;
  }

  private int[] namesOf(int frame) {
    IntList found = new IntList();
    found.add(intern(Objects.requireNonNull(routineNames.get(sites.routine(frame)))));
    for (Declaration callee : sites.inlined(frame).reversed()) {
      found.add(intern(callee.qualifiedName() + "_[i]"));
    }
    return found.toArray();
  }

  /** The format has no way to quote its separators. */
  private int intern(String name) {
    return names.intern(name.replace(';', ':').replaceAll("\\p{Cc}", " "));
  }
}
