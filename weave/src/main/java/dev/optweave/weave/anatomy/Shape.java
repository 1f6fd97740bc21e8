package dev.optweave.weave.anatomy;

import dev.optweave.binary.induction.Evolution;
import dev.optweave.binary.induction.Stream;
import dev.optweave.binary.induction.TripCount;
import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Operation.Category;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.loops.Nest;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The measures of one machine loop's own blocks. */
public final class Shape {
  /** Instructions that came from one place of the source and do the same. */
  private record Twins(int scope, Position position, Category category, boolean stores) {}

  private final MachineLoop loop;
  private final List<Integer> rows;
  private final List<Operation> operations;
  private final List<Stream> streams;
  private final @Nullable TripCount tripCount;
  private final long counterStep;
  private final List<Integer> repeated;
  private final Set<Integer> storingLines;

  Shape(Surroundings around, MachineLoop loop) {
    this.loop = loop;
    rows = around.ownRows(loop);
    Set<Integer> own = Set.copyOf(rows);
    operations = rows.stream().map(around::operation).toList();
    Evolution evolution = new Evolution(around.module.binary(), around.function, loop.index());
    streams = Stream.of(evolution, own::contains);
    counterStep = Math.abs(evolution.counterStep());
    tripCount =
        TripCount.of(
            around.module.binary(), around.function, around.predecessors, loop.index(), evolution);
    repeated = repeated(around);
    storingLines =
        rows.stream()
            .filter(
                row ->
                    around.storesData(row)
                        && around.attribution.contains(
                            loop.scope(), around.attribution.scopeOf(row)))
            .map(row -> around.attribution.positionIn(loop.scope(), row).line())
            .collect(Collectors.toSet());
  }

  public MachineLoop loop() {
    return loop;
  }

  /** How often it goes round, if constants decide that. */
  public @Nullable TripCount tripCount() {
    return tripCount;
  }

  List<Stream> streams() {
    return streams;
  }

  List<Operation> operations() {
    return operations;
  }

  List<Integer> rows(Predicate<Operation> test) {
    List<Integer> found = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      if (test.test(operations.get(i))) {
        found.add(rows.get(i));
      }
    }
    return found;
  }

  /** The step of the value that its exit test compares, or 0. */
  long counterStep() {
    return counterStep;
  }

  /** The copies of one store or operation of the source, of which all others have a multiple. */
  List<Integer> repeated() {
    return repeated;
  }

  /** Whether both store, and never for the same line of the source. */
  boolean doesOtherWork(Shape other) {
    return !storingLines.isEmpty()
        && !other.storingLines.isEmpty()
        && Collections.disjoint(storingLines, other.storingLines);
  }

  List<Stream> unitStreams() {
    return streams.stream()
        .filter(it -> it.pattern() == Stream.Pattern.UNIT && it.stride().amount() != 0)
        .toList();
  }

  /** The fewest bytes by which a trip moves through an array without gaps, or 0. */
  long leastUnitStride() {
    return unitStreams().stream().mapToLong(it -> Math.abs(it.stride().amount())).min().orElse(0);
  }

  /** For a scalar loop, the source iterations in a trip: repeats that the strides bear out. */
  int unroll() {
    if (!loop.function().loops().isInnermost(loop.index())) {
      return 1;
    }
    long factor = Math.max(1, repeated.size());
    for (Stream stream : streams) {
      if (stream.stride().advances()) {
        int bytes = stream.references().getFirst().access().bytes();
        boolean isUnit = stream.pattern() == Stream.Pattern.UNIT && bytes > 0;
        factor = gcd(factor, isUnit ? Math.abs(stream.stride().amount()) / bytes : factor);
      }
    }
    // Without arrays to measure by, repeats on different branches may be copies of one iteration.
    boolean isStraight = loop.function().loops().ownNodes(loop.index()).length == 1;
    return (int)
        (isStraight || leastUnitStride() > 0 ? factor : gcd(factor, Math.max(1, counterStep)));
  }

  private List<Integer> repeated(Surroundings around) {
    Nest.Node node = around.node(loop);
    List<Integer> own = new ArrayList<>();
    for (int row : rows) {
      if (node == null || node.equals(around.nest.around(row))) {
        own.add(row);
      }
    }
    return repeated(around, own);
  }

  /** Stores tell best how often a body is there; else its other work does. */
  static List<Integer> repeated(Surroundings around, List<Integer> rows) {
    Map<Twins, List<Integer>> groups = new HashMap<>();
    for (int row : rows) {
      Operation operation = around.operation(row);
      Position position = around.attribution.position(row);
      Operation.Access access = operation.memory();
      boolean touchesData = access != null && around.arrayNames.get().isOffStack(access, row);
      if (position.isKnown() && (touchesData || isWork(operation))) {
        boolean stores = touchesData && access != null && access.writes();
        Category category =
            touchesData && !isWork(operation) ? Category.MOVE : operation.category();
        Twins key = new Twins(around.attribution.scopeOf(row), position, category, stores);
        groups.computeIfAbsent(key, _ -> new ArrayList<>()).add(row);
      }
    }
    boolean stores = groups.keySet().stream().anyMatch(Twins::stores);
    groups.keySet().removeIf(key -> key.stores != stores);
    return common(groups.values());
  }

  private static List<Integer> common(Collection<List<Integer>> groups) {
    long divisor = groups.stream().mapToLong(List::size).reduce(0, Shape::gcd);
    return groups.stream()
        .min((a, b) -> a.size() != b.size() ? a.size() - b.size() : a.getFirst() - b.getFirst())
        .map(group -> group.subList(0, (int) divisor))
        .orElse(List.of());
  }

  /** Arithmetic on data rather than on counters and addresses, and calls. */
  static boolean isWork(Operation operation) {
    return switch (operation.category()) {
      case ARITHMETIC, COMPARE, CONVERT -> operation.floatingPoint() || operation.packed();
      case MULTIPLY_ADD, DIVIDE, GATHER, CALL -> true;
      default -> false;
    };
  }

  private static long gcd(long a, long b) {
    return BigInteger.valueOf(a).gcd(BigInteger.valueOf(b)).longValue();
  }
}
