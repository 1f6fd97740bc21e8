package dev.optweave.weave.anatomy;

import dev.optweave.binary.isa.Decoder;
import dev.optweave.binary.isa.Terms;
import dev.optweave.binary.isa.Value;
import dev.optweave.core.graph.LoopForest;
import dev.optweave.weave.anatomy.Anatomy.Part;
import dev.optweave.weave.anatomy.Anatomy.Role;
import dev.optweave.weave.loops.MachineLoop;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Tells the machine loops of one instance apart by their widths and by which can follow which. */
final class Roles {
  /** The parts of one source loop lie close together; the bound keeps huge functions linear. */
  private static final int BLOCKS_AHEAD = 200;

  private static final int BLOCKS_BACK = 24;

  private final Surroundings around;
  private final List<Shape> shapes;
  private final Map<Shape, Width> widths = new HashMap<>();
  private final Map<Shape, Set<Integer>> ahead = new HashMap<>();

  Roles(Surroundings around, List<Shape> shapes) {
    this.around = around;
    this.shapes = shapes;
    shapes.forEach(shape -> widths.put(shape, Width.of(around, shape, shapes)));
  }

  /** The widest and largest of the machine loops. */
  Shape main() {
    return shapes.stream()
        .max(
            Comparator.comparing((Shape it) -> it.loop().isVectorized())
                .thenComparingInt(it -> width(it).iterations())
                .thenComparingInt(it -> it.loop().instructions()))
        .orElseThrow();
  }

  List<Part> parts(boolean checksAliases) {
    List<Shape> ordered = new ArrayList<>(shapes);
    ordered.sort(
        Comparator.comparingLong(
            it -> shapes.stream().filter(other -> leadsTo(other, it)).count()));
    return ordered.stream().map(it -> new Part(it, role(it, checksAliases), width(it))).toList();
  }

  /** Whether the second can run after the first, within one trip of the loop around both. */
  boolean leadsTo(Shape first, Shape second) {
    LoopForest forest = around.function.loops();
    int outer = forest.parent(first.loop().index());
    return !first.equals(second)
        && ahead
            .computeIfAbsent(
                first,
                _ ->
                    Surroundings.near(
                        around.blocks.edges(),
                        header(first),
                        BLOCKS_AHEAD + first.loop().instructions(),
                        block ->
                            outer < 0
                                || (forest.contains(outer, block)
                                    && block != forest.header(outer))))
            .contains(header(second));
  }

  private Role role(Shape shape, boolean checksAliases) {
    boolean isVector = shape.loop().isVectorized();
    // The pieces of a split loop follow one another too, but store for different lines.
    List<Shape> wider =
        shapes.stream().filter(it -> isWider(it, shape) && !it.doesOtherWork(shape)).toList();
    if (wider.stream().anyMatch(it -> leadsTo(it, shape))) {
      return isVector ? Role.VECTOR_EPILOGUE : Role.SCALAR_REMAINDER;
    } else if (isVector) {
      return Role.VECTOR_BODY;
    } else if (wider.stream().anyMatch(it -> leadsTo(shape, it))) {
      return Role.PEELED_PROLOGUE;
    } else if (wider.stream().noneMatch(it -> it.loop().isVectorized())) {
      return Role.SCALAR_BODY;
    }
    return checksAliases ? Role.ALIAS_FALLBACK : Role.FALLBACK;
  }

  private boolean isWider(Shape a, Shape b) {
    return a.loop().isVectorized() != b.loop().isVectorized()
        ? a.loop().isVectorized()
        : width(a).iterations() > width(b).iterations();
  }

  /** Comparisons of one array's address with another's on the way into a vector loop. */
  @Nullable Finding aliasCheck(Shape shape, List<ArrayUse> arrays) {
    MachineLoop loop = shape.loop();
    List<String> names = arrays.stream().map(ArrayUse::name).filter(Objects::nonNull).toList();
    if (!loop.isVectorized() || names.size() < 2 || arrays.stream().noneMatch(ArrayUse::writes)) {
      return null;
    }
    LoopForest forest = around.function.loops();
    List<Integer> rows = new ArrayList<>();
    Set<String> compared = new TreeSet<>();
    for (int block :
        Surroundings.near(
            around.predecessors,
            header(shape),
            BLOCKS_BACK,
            it ->
                forest.loopOf(it) < 0
                    || (forest.loopOf(it) < loop.index()
                        && loop.index() < forest.subtreeEnd(forest.loopOf(it))))) {
      for (int row = around.blocks.firstRow(block); row < around.blocks.endRow(block); row++) {
        List<String> pair = comparedArrays(row);
        if (names.containsAll(pair)
            && arrays.stream().anyMatch(it -> it.writes() && pair.contains(it.name()))) {
          rows.add(row);
          compared.addAll(pair);
        }
      }
    }
    rows.sort(null);
    String text = "Checks at run time that " + String.join(", ", compared) + " don't overlap";
    return rows.isEmpty() ? null : new Finding(Finding.Kind.ALIAS_CHECK, text, rows);
  }

  /** The two different arrays whose addresses an instruction subtracts, or none. */
  private List<String> comparedArrays(int row) {
    Decoder decoder = around.decoder.at(row);
    Value result = decoder.difference();
    for (int register = 0; result == null && register < Decoder.GENERAL_REGISTERS; register++) {
      result = decoder.definition(register); // AArch64 subtracts without setting the flags.
    }
    List<Value> terms = new ArrayList<>();
    Terms.split(result == null ? Value.UNKNOWN : result, terms);
    List<String> pair = new ArrayList<>();
    if (terms.size() == 2
        && terms.getLast() instanceof Value.Scaled(Value right, long factor)
        && factor == -1) {
      pair.add(around.arrayNames.get().of(terms.getFirst(), row).name());
      pair.add(around.arrayNames.get().of(right, row).name());
    }
    boolean differ =
        !pair.isEmpty() && !pair.contains(null) && !pair.getFirst().equals(pair.getLast());
    return differ ? pair : new ArrayList<>();
  }

  Width width(Shape shape) {
    return Objects.requireNonNull(widths.get(shape));
  }

  private int header(Shape shape) {
    return around.function.loops().header(shape.loop().index());
  }
}
