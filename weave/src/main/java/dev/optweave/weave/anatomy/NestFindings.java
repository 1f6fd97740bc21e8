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
    addTiling();
    addInterchange();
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
        && findings.stream().noneMatch(it -> it.kind() == Kind.TILING)) {
      String text = "Interchanged with the loop of line " + outer.position().line();
      findings.add(
          new Finding(Kind.INTERCHANGE, text, List.of(outer.headerRow(), loop.headerRow())));
    }
  }

  /**
   * Each tiled loop becomes two, so the machine nest is deeper than the source's by two or more.
   */
  private void addTiling() {
    List<Integer> stores = main.shape().rows(it -> it.memory() != null && it.memory().writes());
    Nest.Node body = stores.isEmpty() ? null : around.nest.around(stores.getFirst());
    if (body == null
        || main.shape().leastUnitStride() == 0
        || !around.function.loops().isInnermost(loop.index())) {
      return;
    }
    int statements = 0;
    for (Nest.Node node = body;
        node != null && node.scope() == body.scope();
        node = node.parent()) {
      statements++;
    }
    List<MachineLoop> levels = new ArrayList<>(); // From the inside out.
    for (MachineLoop it = loop;
        it != null && it.scope() == body.scope() && levels.size() <= 2 * statements;
        it = around.parent(it)) {
      levels.add(it);
    }
    int tiled = levels.size() - statements;
    if (tiled < 2 || tiled > statements || levels.stream().anyMatch(MachineLoop::isIrreducible)) {
      return;
    }
    List<String> sizes = new ArrayList<>();
    for (MachineLoop level : levels.subList(0, tiled).reversed()) {
      int iterations = level.index() == loop.index() ? main.width().iterations() : 1;
      TripCount count = around.shape(level).tripCount();
      sizes.add(
          count == null || iterations == 0
              ? "unknown"
              : String.valueOf(count.trips() * iterations));
    }
    String text =
        sizes.stream().allMatch("unknown"::equals)
            ? "Tiled in "
                + tiled
                + " dimensions, with sizes that the code doesn't show as constants"
            : "Tiled, with tiles of " + String.join(" × ", sizes) + " iterations";
    findings.add(
        new Finding(
            Kind.TILING, text, levels.reversed().stream().map(MachineLoop::headerRow).toList()));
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
