package dev.optweave.query.report;

import dev.optweave.binary.flow.Function;
import dev.optweave.binary.induction.TripCount;
import dev.optweave.core.graph.LoopForest;
import dev.optweave.query.words.Foci;
import dev.optweave.query.words.Place;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.anatomy.Width;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.selection.Focus;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The machine loops around, beside and inside an instance, in the order in which they can run. */
final class NestSketch {
  /** A larger nest is cut to the loops around and inside the instance. */
  private static final int WHOLE_NEST = 16;

  private static final int MOST_BOXES = 48;

  /**
   * A machine loop, or the straight code that a source loop became. Boxes stand in preorder.
   *
   * @param loop the machine loop's number in its function
   * @param shape its lanes and interleave factor, or its copies of the body
   */
  public record NestBox(
      int depth,
      String instance,
      @Nullable Integer loop,
      @Nullable String label,
      String role,
      boolean main,
      boolean vectorized,
      @Nullable String shape,
      @Nullable Long trips,
      @Nullable Place place,
      @Nullable String source,
      Focus focus) {}

  /** The parent is the machine loop around it, or -1. Straight code has no part. */
  private record Node(LoopInstance instance, Anatomy.@Nullable Part part, int parent, int block) {
    int loop() {
      return part == null ? -1 : part.shape().loop().index();
    }
  }

  private final CodeModule code;
  private final LoopForest forest;
  private final Map<Integer, List<Node>> children = new HashMap<>();
  private final List<NestBox> boxes;
  private final int leftOut;

  NestSketch(LoopInstance current, List<LoopInstance> ofFunction) {
    code = current.report().code();
    Function function = current.function();
    forest = function.loops();
    int[] rank = function.blocks().edges().forwardRanks();
    List<Node> own = nodes(current);
    ofFunction.stream()
        .flatMap(instance -> nodes(instance).stream())
        .sorted(Comparator.comparingInt(node -> rank[node.block]))
        .forEach(node -> children.computeIfAbsent(node.parent, _ -> new ArrayList<>()).add(node));

    Set<Integer> around = new HashSet<>();
    for (Node node : own) {
      for (int loop = node.parent; loop >= 0 && around.add(loop); ) {
        loop = forest.parent(loop);
      }
    }
    Predicate<Node> onPath =
        node -> node.instance.number() == current.number() || around.contains(node.loop());
    List<Node> all = walk(node -> node.parent >= 0 || onPath.test(node));
    List<Node> shown =
        all.size() <= WHOLE_NEST
            ? all
            : walk(
                node -> onPath.test(node) || (node.parent >= 0 && !around.contains(node.parent)));
    boxes = shown.stream().limit(MOST_BOXES).map(this::box).toList();
    leftOut = all.size() - boxes.size();
  }

  List<NestBox> boxes() {
    return boxes;
  }

  int leftOut() {
    return leftOut;
  }

  private List<Node> nodes(LoopInstance instance) {
    Function function = instance.function();
    List<Node> nodes = new ArrayList<>();
    for (Anatomy.Part part : instance.anatomy().parts()) {
      int loop = part.shape().loop().index();
      nodes.add(new Node(instance, part, forest.parent(loop), forest.header(loop)));
    }
    if (nodes.isEmpty() && !instance.remains().isEmpty()) {
      int row = instance.remains().getFirst();
      nodes.add(new Node(instance, null, function.loopOf(row), function.blocks().blockOf(row)));
    }
    return nodes;
  }

  /** In preorder, without what lies inside a node that is left out. */
  private List<Node> walk(Predicate<Node> isShown) {
    List<Node> order = new ArrayList<>();
    Deque<Node> pending = new ArrayDeque<>(children.getOrDefault(-1, List.of()));
    while (!pending.isEmpty()) {
      Node node = pending.pop();
      if (isShown.test(node)) {
        order.add(node);
        if (node.part != null) {
          children.getOrDefault(node.loop(), List.of()).reversed().forEach(pending::push);
        }
      }
    }
    return order;
  }

  private NestBox box(Node node) {
    LoopInstance instance = node.instance;
    int depth = node.parent < 0 ? 1 : forest.depth(node.parent) + 1;
    Place place = Place.of(code, instance.position());
    String source = Place.textOf(code, instance.position());
    if (node.part == null) {
      String role = instance.report().summary();
      return new NestBox(
          depth,
          instance.key(),
          null,
          null,
          role,
          false,
          false,
          null,
          null,
          place,
          source,
          instance.focus());
    }
    MachineLoop loop = node.part.shape().loop();
    return new NestBox(
        depth,
        instance.key(),
        loop.index(),
        loop.label(),
        role(node.part),
        loop.equals(instance.mainLoop()),
        loop.isVectorized(),
        shape(node.part.width()),
        node.part.shape().tripCount() instanceof TripCount count ? count.trips() : null,
        place,
        source,
        Foci.loop(code, loop));
  }

  static String role(Anatomy.Part part) {
    MachineLoop loop = part.shape().loop();
    return switch (part.role()) {
      case VECTOR_BODY -> "Vector body";
      case VECTOR_EPILOGUE -> "Vector epilogue";
      case SCALAR_REMAINDER -> "Scalar remainder";
      case PEELED_PROLOGUE -> "Peeled prologue";
      case ALIAS_FALLBACK -> "Fallback if arrays overlap";
      case FALLBACK -> "Fallback";
      case SCALAR_BODY ->
          loop.function().loops().isInnermost(loop.index()) ? "Scalar body" : "Outer loop";
    };
  }

  static @Nullable String shape(Width width) {
    if (width.bits() == 0) {
      return width.factor() > 1 ? "unrolled × " + width.factor() : null;
    }
    if (width.lanes() == 0) {
      return width.bits() < 0 ? "scalable vectors" : width.bits() + "-bit vectors";
    }
    return width.lanes() + " lanes × " + width.factor();
  }
}
