package dev.optweave.weave.anatomy;

import dev.optweave.binary.isa.InstructionText;
import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.weave.anatomy.Anatomy.Verdict;
import dev.optweave.weave.anatomy.Finding.Kind;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.loops.Nest;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the code that a source loop left outside any machine loop of its own. */
record Remains(Surroundings around, Nest.Node node) {
  /** For a source loop that has no machine loop. */
  Anatomy anatomy() {
    if (libraryCall() instanceof Finding call) {
      return anatomy(Verdict.LIBRARY_CALL, List.of(call));
    } else if (fusedInto() instanceof MachineLoop host) {
      String text = "Fused into the loop of line " + host.position().line();
      return anatomy(Verdict.FUSED, List.of(new Finding(Kind.FUSION, text, stores())));
    }
    List<Integer> copies = Shape.repeated(around, rows());
    List<Integer> packed =
        rows().stream().filter(row -> isPackedWork(around.operation(row))).toList();
    if (!packed.isEmpty()) {
      return anatomy(
          Verdict.UNROLLED,
          List.of(new Finding(Kind.FULLY_UNROLLED, "Fully unrolled, in vector code", packed)));
    } else if (copies.size() > 1) {
      String text = "Fully unrolled: " + copies.size() + " copies of the body";
      return anatomy(Verdict.UNROLLED, List.of(new Finding(Kind.FULLY_UNROLLED, text, copies)));
    }
    return anatomy(Verdict.NO_LOOP, List.of());
  }

  /**
   * A call of memset or its kin, or the string instruction for it, that the source doesn't make.
   */
  @Nullable Finding libraryCall() {
    for (int row : rows()) {
      String routine = routine(row);
      String line = around.module.sources().line(around.attribution.position(row));
      if (routine != null && line != null && !line.contains("mem") && !isInOwnMachineLoop(row)) {
        return new Finding(Kind.LIBRARY_CALL, "Turned into " + routine, List.of(row));
      }
    }
    return null;
  }

  /** The machine loop of a neighbouring source loop that does this one's stores. */
  @Nullable MachineLoop fusedInto() {
    List<Integer> stores = stores();
    int loop = stores.isEmpty() ? -1 : around.function.loopOf(stores.getFirst());
    MachineLoop host = loop < 0 ? null : around.module.loops(around.function).get(loop);
    Nest.Node other = host == null ? null : around.node(host);
    return other != null && !other.contains(node) && !node.contains(other) ? host : null;
  }

  private @Nullable String routine(int row) {
    Operation operation = around.operation(row);
    if (operation.category() == Operation.Category.CALL
        || operation.category() == Operation.Category.BRANCH) {
      String callee = around.module.code().calleeSymbol(row);
      return List.of("memset", "memcpy", "memmove").stream()
          .filter(callee::contains)
          .findFirst()
          .orElse(null);
    } else if (operation.memory() != null
        && !operation.packed()
        && around.module.instructions().length(row) <= 3) {
      InstructionText text = around.module.print(new int[] {row}, Syntax.ATT).getFirst();
      return text.mnemonic().startsWith("rep stos")
          ? "memset"
          : text.mnemonic().startsWith("rep movs") ? "memcpy" : null;
    }
    return null;
  }

  private boolean isInOwnMachineLoop(int row) {
    int loop = around.function.loopOf(row);
    return loop >= 0
        && Objects.equals(around.node(around.module.loops(around.function).get(loop)), node);
  }

  private List<Integer> stores() {
    return rows().stream().filter(around::storesData).toList();
  }

  private List<Integer> rows() {
    return around.rowsByNode.getOrDefault(node, List.of());
  }

  private static boolean isPackedWork(Operation operation) {
    return operation.packed() && (Shape.isWork(operation) || operation.memory() != null);
  }

  private Anatomy anatomy(Verdict verdict, List<Finding> findings) {
    return new Anatomy(
        around.function,
        node.scope(),
        node.position(),
        verdict,
        List.of(),
        null,
        List.of(),
        findings);
  }
}
