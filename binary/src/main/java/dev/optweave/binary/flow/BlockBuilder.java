package dev.optweave.binary.flow;

import dev.optweave.binary.isa.Flow;
import dev.optweave.core.IntList;
import dev.optweave.core.graph.Graph;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Cuts one function into basic blocks and joins them, given what is known of its jumps. */
final class BlockBuilder {
  /** The rows that an indirect jump or a throwing call can lead to. */
  record Exits(EdgeKind kind, IntList rows) {}

  private final Instructions instructions;
  private final Returns returns;
  private final Body body;
  private final Map<Integer, Exits> exits = new HashMap<>();

  BlockBuilder(Instructions instructions, Returns returns, Body body, IntList landingPads) {
    this.instructions = instructions;
    this.returns = returns;
    this.body = body;
    for (int i = 0; i < landingPads.size(); i += 2) {
      IntList pad = new IntList(1);
      pad.add(landingPads.get(i + 1));
      setExits(landingPads.get(i), EdgeKind.EXCEPTION, pad);
    }
  }

  void setExits(int row, EdgeKind kind, IntList rows) {
    exits.put(row, new Exits(kind, rows));
  }

  Blocks build() {
    // By position: first whether a jump leads there, later the number of the block there.
    int[] blockAt = new int[body.size()];
    blockAt[0] = 1;
    for (int part = 0; part < body.parts(); part++) {
      markTargets(part, blockAt);
    }
    for (Exits exit : exits.values()) {
      for (int i = 0; i < exit.rows.size(); i++) {
        blockAt[body.position(exit.rows.get(i))] = 1;
      }
    }
    IntList firstRows = new IntList(body.size() / 3);
    IntList endRows = new IntList(body.size() / 3);
    for (int part = 0; part < body.parts(); part++) {
      cut(part, blockAt, firstRows, endRows);
    }
    return join(blockAt, firstRows.toArray(), endRows.toArray());
  }

  private void markTargets(int part, int[] blockAt) {
    for (int row = body.firstRow(part), end = body.endRow(part); row < end; row++) {
      int position = jumpPosition(row);
      if (position >= 0) {
        blockAt[position] = 1;
      }
    }
  }

  private void cut(int part, int[] blockAt, IntList firstRows, IntList endRows) {
    int end = body.endRow(part);
    int shift = body.position(body.firstRow(part)) - body.firstRow(part);
    boolean reached = true;
    for (int row = body.firstRow(part); row < end; ) {
      if (!reached && blockAt[row + shift] == 0 && isFiller(row)) {
        row++;
        continue;
      }
      blockAt[row + shift] = firstRows.size();
      firstRows.add(row++);
      while (row < end && blockAt[row + shift] == 0 && !endsBlock(row - 1)) {
        row++;
      }
      endRows.add(row);
      reached = fallsThrough(row - 1);
    }
  }

  private Blocks join(int[] blockAt, int[] firstRows, int[] endRows) {
    int count = firstRows.length;
    int[] positions = new int[count];
    int[] firstEdges = new int[count + 1];
    IntList edges = new IntList(count * 2); // The target, and in the low 3 bits the kind.
    for (int block = 0; block < count; block++) {
      positions[block] = body.position(firstRows[block]);
      int last = endRows[block] - 1;
      if (block + 1 < count && firstRows[block + 1] == last + 1 && fallsThrough(last)) {
        edges.add((block + 1) << 3 | EdgeKind.FALL_THROUGH.ordinal());
      }
      int position = jumpPosition(last);
      if (position >= 0) {
        EdgeKind kind = fallsThrough(last) ? EdgeKind.BRANCH : EdgeKind.JUMP;
        edges.add(blockAt[position] << 3 | kind.ordinal());
      }
      Exits exit = exits.isEmpty() ? null : exits.get(last);
      if (exit != null) {
        Arrays.stream(exit.rows.toArray())
            .sorted()
            .distinct()
            .forEach(row -> edges.add(blockAt[body.position(row)] << 3 | exit.kind.ordinal()));
      }
      firstEdges[block + 1] = edges.size();
    }
    int[] targets = edges.toArray();
    byte[] kinds = new byte[targets.length];
    for (int edge = 0; edge < targets.length; edge++) {
      kinds[edge] = (byte) (targets[edge] & 7);
      targets[edge] >>= 3;
    }
    return new Blocks(body, positions, firstRows, endRows, new Graph(firstEdges, targets), kinds);
  }

  /** Where a direct jump stays inside the function, else -1. */
  private int jumpPosition(int row) {
    int target = instructions.targets[row];
    if (target < 0) {
      return -1;
    }
    Flow flow = instructions.flow(row);
    return flow == Flow.JUMP || flow == Flow.CONDITIONAL_JUMP ? body.position(target) : -1;
  }

  private boolean isFiller(int row) {
    return instructions.flow(row) == Flow.NOP || instructions.flow(row) == Flow.TRAP;
  }

  private boolean endsBlock(int row) {
    return switch (instructions.flow(row)) {
      case NEXT, NOP, INVALID -> false;
      case CALL, INDIRECT_CALL ->
          !returns.callReturns(row) || (!exits.isEmpty() && exits.containsKey(row));
      case JUMP, CONDITIONAL_JUMP, INDIRECT_JUMP, RETURN, TRAP -> true;
    };
  }

  private boolean fallsThrough(int row) {
    return switch (instructions.flow(row)) {
      case NEXT, NOP, INVALID, CONDITIONAL_JUMP -> true;
      case CALL, INDIRECT_CALL -> returns.callReturns(row);
      case JUMP, INDIRECT_JUMP, RETURN, TRAP -> false;
    };
  }
}
