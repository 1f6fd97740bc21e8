package dev.optweave.source.slice;

import static dev.optweave.source.tree.SyntaxTree.NONE;

import dev.optweave.core.IntList;
import dev.optweave.core.Lazy;
import dev.optweave.source.program.Groups;
import java.util.BitSet;
import java.util.function.IntConsumer;

/** Vertices and what they depend on. Edges can be followed once all of them are added. */
final class Graph {
  private final IntList nodes = new IntList();
  private final BitSet merges = new BitSet();
  private final IntList dependents = new IntList();
  private final IntList dependencies = new IntList();
  private final Lazy<Groups> backward = new Lazy<>(() -> group(dependents));
  private final Lazy<Groups> forward = new Lazy<>(() -> group(dependencies));

  int size() {
    return nodes.size();
  }

  /** Adds a vertex for a node of the tree, or for NONE if it stands for no text. */
  int add(int node) {
    nodes.add(node);
    return nodes.size() - 1;
  }

  /** Adds a vertex that only passes on the values of others. */
  int addMerge() {
    merges.set(size());
    return add(NONE);
  }

  int node(int vertex) {
    return nodes.get(vertex);
  }

  boolean isMerge(int vertex) {
    return merges.get(vertex);
  }

  void depend(int dependent, int dependency) {
    dependents.add(dependent);
    dependencies.add(dependency);
  }

  void forEachNext(int vertex, Direction direction, IntConsumer next) {
    boolean isForward = direction == Direction.FORWARD;
    Groups edges = (isForward ? forward : backward).get();
    for (int i = 0; i < edges.size(vertex); i++) {
      next.accept((isForward ? dependents : dependencies).get(edges.get(vertex, i)));
    }
  }

  private Groups group(IntList ends) {
    return new Groups(size(), ends.size(), ends::get);
  }
}
