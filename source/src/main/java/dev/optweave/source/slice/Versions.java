package dev.optweave.source.slice;

import dev.optweave.core.IntList;
import dev.optweave.core.PairIndex;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * Links the reads of one function to the writes that reach them. As in static single assignment
 * form, they go through vertices that merge versions, so that the edges grow with the reads and not
 * with reads times writes.
 */
final class Versions {
  private record Access(
      int vertex, Block block, Collection<Location> locations, Step.Action action) {}

  private final Flow flow;
  private final Graph graph;
  private final IntPredicate isGlobal;
  private final List<Access> accesses = new ArrayList<>();

  /** By whole location and then by field, a number for each piece that accesses tell apart. */
  private final Map<Location, Map<Integer, Integer>> pieces = new LinkedHashMap<>();

  private final IntList globalPieces = new IntList();
  private final List<List<Block>> predecessors = new ArrayList<>();
  private int pieceCount;

  /** By block and piece, the vertex of its version at the end, or so far. */
  private final Map<Long, Integer> latest = new HashMap<>();

  /** The blocks and pieces whose version at the start was asked for, and its vertex. */
  private final PairIndex starts = new PairIndex();

  private final IntList startVertices = new IntList();

  Versions(Flow flow, Graph graph, IntPredicate isGlobal) {
    this.flow = flow;
    this.graph = graph;
    this.isGlobal = isGlobal;
  }

  /** The accesses of one block are added in their order. */
  void add(int vertex, Block block, Collection<Location> locations, Step.Action action) {
    accesses.add(new Access(vertex, block, locations, action));
    for (Location location : locations) {
      number(location.whole());
      number(location);
    }
  }

  void link() {
    for (Access access : accesses) {
      for (int piece : pieces(access.locations)) {
        long key = key(access.block, piece);
        switch (access.action) {
          case OVERWRITE -> latest.put(key, access.vertex);
          case WRITE -> {
            int merged = graph.addMerge();
            graph.depend(merged, access.vertex);
            graph.depend(merged, version(access.block, piece));
            latest.put(key, merged);
          }
          default -> graph.depend(access.vertex, version(access.block, piece));
        }
      }
    }
    findPredecessors();
    for (int start = 0; start < starts.size(); start++) {
      int piece = (int) starts.second(start);
      for (Block before : predecessors.get(starts.first(start))) {
        Block block = before;
        while (!latest.containsKey(key(block, piece))
            && starts.find(block.index, piece) < 0
            && predecessors.get(block.index).size() == 1) {
          block = predecessors.get(block.index).getFirst();
        }
        graph.depend(startVertices.get(start), version(block, piece));
      }
    }
  }

  /** The vertices that read some locations after a vertex, before anything overwrites them. */
  List<Integer> laterReads(int vertex) {
    Map<Block, List<Access>> byBlock = new HashMap<>();
    accesses.forEach(it -> byBlock.computeIfAbsent(it.block, _ -> new ArrayList<>()).add(it));
    List<Integer> found = new ArrayList<>();
    for (Access first : accesses.stream().filter(it -> it.vertex == vertex).toList()) {
      Set<Integer> wanted = pieces(first.locations);
      List<Access> own = byBlock.getOrDefault(first.block, List.of());
      List<Block> waiting = new ArrayList<>();
      if (collectReads(own.subList(own.indexOf(first), own.size()), wanted, found)) {
        first.block.edges.forEach(edge -> waiting.add(edge.to()));
      }
      for (BitSet seen = new BitSet(); !waiting.isEmpty(); ) {
        Block block = waiting.removeLast();
        if (!seen.get(block.index)
            && collectReads(byBlock.getOrDefault(block, List.of()), wanted, found)) {
          block.edges.forEach(edge -> waiting.add(edge.to()));
        }
        seen.set(block.index);
      }
    }
    return found;
  }

  /** Says whether any of the pieces outlasts the accesses. */
  private boolean collectReads(List<Access> some, Set<Integer> wanted, List<Integer> found) {
    for (Access access : some) {
      Set<Integer> touched = pieces(access.locations);
      if (access.action == Step.Action.OVERWRITE && touched.containsAll(wanted)) {
        return false;
      } else if (access.action == Step.Action.READ && touched.stream().anyMatch(wanted::contains)) {
        found.add(access.vertex);
      }
    }
    return true;
  }

  private void findPredecessors() {
    flow.blocks.forEach(_ -> predecessors.add(new ArrayList<>(2)));
    flow.reachable().stream()
        .mapToObj(flow.blocks::get)
        .forEach(block -> block.edges.forEach(it -> predecessors.get(it.to().index).add(block)));
  }

  private int version(Block block, int piece) {
    if (latest.get(key(block, piece)) instanceof Integer vertex) {
      return vertex;
    }
    int start = starts.intern(block.index, piece);
    if (start == startVertices.size()) {
      startVertices.add(graph.addMerge());
    }
    return startVertices.get(start);
  }

  private void number(Location location) {
    Map<Integer, Integer> fields =
        pieces.computeIfAbsent(location.whole(), _ -> new LinkedHashMap<>());
    if (fields.putIfAbsent(location.field(), pieceCount) == null) {
      if (isGlobal.test(location.variable())) {
        globalPieces.add(pieceCount);
      }
      pieceCount++;
    }
  }

  private Set<Integer> pieces(Collection<Location> locations) {
    Set<Integer> found = new LinkedHashSet<>();
    for (Location location : locations) {
      Map<Integer, Integer> fields = pieces.getOrDefault(location.whole(), Map.of());
      if (location.variable() == Location.GLOBALS) {
        for (int piece : globalPieces.toArray()) {
          found.add(piece);
        }
      } else if (location.field() == Location.ANY_FIELD) {
        found.addAll(fields.values());
      } else {
        found.add(fields.getOrDefault(location.field(), 0));
      }
    }
    return found;
  }

  /** Spread, since a Long's hash folds its halves together. */
  private static long key(Block block, int piece) {
    return ((long) block.index << 32 | piece) * 0x9E3779B97F4A7C15L;
  }
}
