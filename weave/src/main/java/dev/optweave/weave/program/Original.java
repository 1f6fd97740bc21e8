package dev.optweave.weave.program;

import dev.optweave.binary.flow.Function;
import dev.optweave.weave.code.CodeModule;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A source function, as its copies in machine code show it. */
final class Original {
  /**
   * What all its copies agree in, whether they are instances, clones or inlined calls.
   *
   * @param file empty if it is unknown
   */
  record Identity(String file, int line, String name) implements Comparable<Identity> {
    @Override
    public int compareTo(Identity other) {
      int order = file.compareTo(other.file);
      order = order != 0 ? order : Integer.compare(line, other.line);
      return order != 0 ? order : name.compareTo(other.name);
    }
  }

  /** A function (scope 0) or an inlined call, with the number of its own instructions. */
  record Copy(CodeModule module, Function function, int scope, int size) {}

  final Identity identity;
  final List<Copy> regions = new ArrayList<>(0);
  final MachineMetrics.Measure measure = new MachineMetrics.Measure();
  int index = -1;
  private @Nullable Copy fullest;

  Original(Identity identity) {
    this.identity = identity;
  }

  /** Inlining drops branches that its arguments decide, so a copy that is not inlined wins. */
  void offer(CodeModule module, Function function, int scope, int size) {
    if (fullest == null
        || ((scope == 0) == (fullest.scope == 0) ? size > fullest.size : scope == 0)) {
      fullest = new Copy(module, function, scope, size);
    }
  }

  /** The copies whose code is measured: the fullest, and its OpenMP regions. */
  List<Copy> measured() {
    return Stream.concat(Stream.ofNullable(fullest), regions.stream()).toList();
  }

  @Nullable String symbol() {
    return fullest == null || fullest.scope > 0 ? null : fullest.function.symbol();
  }
}
