package dev.optweave.weave.anatomy;

import dev.optweave.binary.induction.TripCount;
import dev.optweave.binary.isa.Operation;
import dev.optweave.weave.anatomy.Anatomy.Part;
import dev.optweave.weave.anatomy.Anatomy.Role;
import dev.optweave.weave.anatomy.Finding.Kind;
import dev.optweave.weave.code.OutlinedRegions;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.loops.Nest;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the compiler rearranged an instance among the loops around and beside it. */
final class NestFindings {
  private final Surroundings around;
  private final List<Part> parts;
  private final Part main;
  private final MachineLoop loop;
  private final List<Finding> findings;

  NestFindings(Surroundings around, List<Part> parts, Part main, List<Finding> findings) {
    this.around = around;
    this.parts = parts;
    this.main = main;
    this.findings = findings;
    loop = main.shape().loop();
  }

  void addAll(Roles roles) {
    addParallel();
    addFission(roles);
    addInterchange();
    addTiling();
    addUnrollAndJam();
  }

  /** An outlined region's outermost loop is shared out if the region asks which part is its own. */
  private void addParallel() {
    if (!OutlinedRegions.isOutlined(around.function) || !isOutermostOfSource()) {
      return;
    }
    String symbol = around.function.symbol();
    List<Integer> rows =
        around
            .function
            .body()
            .rows()
            .filter(
                row ->
                    around.module.instructions().isCall(row)
                        && sharesWork(around.module.code().calleeSymbol(row)))
            .boxed()
            .toList();
    if (!rows.isEmpty()) {
      String how =
          symbol.contains("._loopfn.")
              ? "Parallelized by the compiler"
              : "Runs in parallel under OpenMP";
      findings.add(new Finding(Kind.PARALLEL, how, rows));
    }
  }

  private static boolean sharesWork(String callee) {
    return callee.equals("omp_get_thread_num")
        || callee.startsWith("GOMP_loop_")
        || callee.startsWith("__kmpc_for_static_init")
        || callee.startsWith("__kmpc_dispatch_next");
  }

  /** The loop that fetches chunks of iterations lies around it, and is no loop of the source. */
  private boolean isOutermostOfSource() {
    MachineLoop outer = around.parent(loop);
    return outer == null
        || outer.instance().equals(loop.instance())
        || outer.basis() != MachineLoop.Basis.SOURCE;
  }

  /** Loops in a row that each store for other lines of the body. */
  private void addFission(Roles roles) {
    List<Shape> bodies =
        parts.stream()
            .filter(part -> part.role() == Role.VECTOR_BODY || part.role() == Role.SCALAR_BODY)
            .map(Part::shape)
            .toList();
    List<Shape> pieces = new ArrayList<>();
    for (Shape body : bodies) {
      boolean isInARow =
          bodies.stream()
              .anyMatch(
                  it ->
                      body.doesOtherWork(it)
                          && (roles.leadsTo(body, it) || roles.leadsTo(it, body)));
      if (isInARow && pieces.stream().allMatch(body::doesOtherWork)) {
        pieces.add(body);
      }
    }
    List<Integer> headers = pieces.stream().map(it -> it.loop().headerRow()).toList();
    if (headers.size() > 1) {
      findings.add(new Finding(Kind.FISSION, "Split into " + headers.size() + " loops", headers));
    }
  }

  private void addInterchange() {
    Nest.Node node = around.node(loop);
    if (node != null
        && around.parent(loop) instanceof MachineLoop outer
        && around.node(outer) instanceof Nest.Node other
        && !node.equals(other)
        && node.contains(other)
        && !isTiled()) {
      String text = "Interchanged with the loop of line " + outer.position().line();
      findings.add(
          new Finding(Kind.INTERCHANGE, text, List.of(outer.headerRow(), loop.headerRow())));
    }
  }

  private void addTiling() {
    for (Part part : parts) {
      MachineLoop inner = part.shape().loop();
      if (tileLoop(inner) instanceof MachineLoop outer
          && part.shape().tripCount() instanceof TripCount count) {
        long size = count.trips() * Math.max(1, part.width().iterations());
        findings.add(
            new Finding(
                Kind.TILING,
                "Tiled, " + size + " iterations a tile",
                List.of(outer.headerRow(), count.testRow())));
        return;
      }
    }
  }

  private boolean isTiled() {
    return parts.stream().anyMatch(part -> tileLoop(part.shape().loop()) != null);
  }

  /** A loop of the same instance further out, with a loop of another between the two. */
  private @Nullable MachineLoop tileLoop(MachineLoop inner) {
    boolean crossed = false;
    MachineLoop outer = around.parent(inner);
    for (int level = 0; outer != null && level < 8; level++, outer = around.parent(outer)) {
      if (!outer.instance().equals(inner.instance())) {
        crossed = true;
      } else if (crossed) {
        return outer;
      }
    }
    return null;
  }

  /** The jammed loop does a multiple of the products that the one for leftover rows does. */
  private void addUnrollAndJam() {
    List<Integer> jammed = products(main);
    for (Part plain : parts) {
      int single = products(plain).size();
      MachineLoop outer = around.parent(loop);
      if (single > 0
          && outer != null
          && jammed.size() > single
          && jammed.size() % single == 0
          && plain.role() == main.role()
          && plain.width().iterations() == main.width().iterations()
          && !plain.shape().doesOtherWork(main.shape())
          && around.function.loops().parent(plain.shape().loop().index()) != outer.index()) {
        String text =
            "Does %d iterations of the loop of line %d at once (unroll-and-jam)"
                .formatted(jammed.size() / single, outer.position().line());
        findings.add(new Finding(Kind.UNROLL_AND_JAM, text, jammed));
        return;
      }
    }
  }

  private static List<Integer> products(Part part) {
    return part.shape().rows(it -> Shape.isWork(it) && it.category() != Operation.Category.CALL);
  }
}
