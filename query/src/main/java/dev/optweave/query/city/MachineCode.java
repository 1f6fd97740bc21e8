package dev.optweave.query.city;

import dev.optweave.binary.flow.Function;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.program.CodeLinks;
import dev.optweave.weave.program.WholeProgram;
import dev.optweave.weave.subject.Subject;
import java.util.Arrays;
import java.util.stream.Collectors;

/** What each of a program's functions has become in its modules, inlined or not. */
final class MachineCode {
  private record Key(String subject) {}

  /** By function. */
  final double[] instructions;

  private final WholeProgram whole;

  private MachineCode(WholeProgram whole) {
    this.whole = whole;
    instructions = new double[whole.program().functions().size()];
    for (CodeLinks links : whole.links()) {
      for (Function function : links.module().functions()) {
        Attribution attribution = links.module().attribution(function);
        for (int scope = 0; scope < attribution.size(); scope++) {
          add(links.owner(function, scope), attribution.instructions(scope));
          if (scope > 0) {
            add(links.owner(function, attribution.parent(scope)), -attribution.instructions(scope));
          }
        }
      }
    }
  }

  static MachineCode of(Workspace workspace, Subject subject) {
    return workspace
        .recent()
        .get(new Key(subject.id()), MachineCode.class, () -> new MachineCode(subject.program()));
  }

  /**
   * Nothing was seen of a function. That is 0 only if its code is where it would have been seen.
   */
  double unseen(int function) {
    return instructions[function] > 0 ? 0 : Double.NaN;
  }

  /** A vector body and its scalar remainder are one vectorized copy. NaN without loops. */
  double[] vectorizedShares() {
    double[] vectorized = new double[instructions.length];
    int[] all = new int[instructions.length];
    for (CodeLinks links : whole.links()) {
      links.module().loops().stream()
          .filter(it -> it.isVectorized() || it.function().loops().isInnermost(it.index()))
          .collect(Collectors.groupingBy(MachineLoop::instance))
          .values()
          .forEach(
              copy -> {
                int owner = links.owner(copy.getFirst().function(), copy.getFirst().scope());
                if (owner >= 0) {
                  all[owner]++;
                  vectorized[owner] += copy.stream().anyMatch(MachineLoop::isVectorized) ? 1 : 0;
                }
              });
    }
    Arrays.setAll(vectorized, function -> vectorized[function] / all[function]);
    return vectorized;
  }

  private void add(int function, int count) {
    if (function >= 0) {
      instructions[function] += count;
    }
  }
}
