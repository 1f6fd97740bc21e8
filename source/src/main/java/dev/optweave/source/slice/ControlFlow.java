package dev.optweave.source.slice;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * The control-flow graph of a function as it is written. Its first block is the entry and its last
 * the exit, and both are empty.
 */
public record ControlFlow(List<BasicBlock> blocks, List<Edge> edges) {
  /**
   * Code that runs from its start to its end.
   *
   * @param statements the nodes of the statements and conditions that start in it
   */
  public record BasicBlock(List<Integer> statements, boolean reachable) {}

  /** Its label says when it is taken, such as "true", "case 2" or "exception", or is empty. */
  public record Edge(int from, int to, String label) {}

  static ControlFlow of(Flow flow) {
    BitSet reachable = flow.reachable();
    int[] target = skipEmpty(flow);
    List<Block> kept = new ArrayList<>(flow.blocks);
    kept.removeIf(
        it ->
            target[it.index] != it.index || (!reachable.get(it.index) && it.statements.isEmpty()));
    kept.remove(flow.exit);
    int[] entries = new int[target.length];
    kept.forEach(block -> block.edges.forEach(edge -> entries[target[edge.to().index]]++));
    BitSet follows = new BitSet();
    for (Block block : kept) {
      if (block.edges.size() == 1 && block.index != flow.entry.index) {
        int next = target[block.edges.getFirst().to().index];
        boolean joins = entries[next] == 1 && next != flow.exit.index && block.skipped == null;
        follows.set(next, joins && reachable.get(block.index));
      }
    }
    List<List<Block>> chains = new ArrayList<>();
    for (Block first : kept.stream().filter(it -> !follows.get(it.index)).toList()) {
      List<Block> chain = new ArrayList<>(List.of(first));
      while (chain.getLast().edges.size() == 1
          && follows.get(target[chain.getLast().edges.getFirst().to().index])) {
        chain.add(flow.blocks.get(target[chain.getLast().edges.getFirst().to().index]));
      }
      chains.add(chain);
    }
    chains.subList(1, chains.size()).sort((a, b) -> Integer.compare(position(a), position(b)));
    chains.add(List.of(flow.exit));
    return join(chains, target, reachable);
  }

  private static ControlFlow join(List<List<Block>> chains, int[] target, BitSet reachable) {
    int[] numbers = new int[target.length];
    Arrays.fill(numbers, -1);
    List<BasicBlock> blocks = new ArrayList<>();
    for (List<Block> chain : chains) {
      numbers[chain.getFirst().index] = blocks.size();
      blocks.add(new BasicBlock(statements(chain), reachable.get(chain.getFirst().index)));
    }
    List<Edge> edges = new ArrayList<>();
    for (int from = 0; from < chains.size(); from++) {
      for (Block.Edge edge : chains.get(from).getLast().edges) {
        if (numbers[target[edge.to().index]] >= 0) {
          edges.add(new Edge(from, numbers[target[edge.to().index]], edge.label()));
        }
      }
    }
    return new ControlFlow(blocks, edges);
  }

  private static List<Integer> statements(List<Block> chain) {
    return chain.stream()
        .flatMap(block -> Arrays.stream(block.statements.toArray()).boxed())
        .toList();
  }

  /** Nodes are numbered in the order of the source. */
  private static int position(List<Block> chain) {
    List<Integer> statements = statements(chain);
    return statements.isEmpty() ? Integer.MAX_VALUE : statements.getFirst();
  }

  /** By block, the first from it on that does anything. */
  private static int[] skipEmpty(Flow flow) {
    int[] target = new int[flow.blocks.size()];
    Arrays.fill(target, -1);
    for (Block start : flow.blocks) {
      List<Block> passed = new ArrayList<>();
      Block block = start;
      while (target[block.index] < 0) {
        target[block.index] = block.index;
        if (block.statements.isEmpty()
            && block.edges.size() == 1
            && block.index != flow.entry.index) {
          passed.add(block);
          block = block.edges.getFirst().to();
        }
      }
      int found = target[block.index];
      passed.forEach(it -> target[it.index] = found);
    }
    return target;
  }
}
