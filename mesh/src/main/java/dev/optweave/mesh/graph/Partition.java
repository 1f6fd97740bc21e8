package dev.optweave.mesh.graph;

import dev.optweave.core.InputException;
import java.util.Arrays;

/** The block, numbered from 0, that owns each cell. */
public final class Partition {
  private final int[] owners;
  private final int[][] members;

  /** It has as many blocks as the highest number calls for. */
  public Partition(int[] owners) {
    this(owners, Arrays.stream(owners).max().orElse(-1) + 1);
  }

  public Partition(int[] owners, int blocks) {
    this.owners = owners.clone();
    int[] sizes = new int[blocks];
    for (int owner : owners) {
      sizes[owner]++;
    }
    members = Arrays.stream(sizes).mapToObj(int[]::new).toArray(int[][]::new);
    for (int cell = owners.length - 1; cell >= 0; cell--) {
      members[owners[cell]][--sizes[owners[cell]]] = cell;
    }
  }

  public int cells() {
    return owners.length;
  }

  public int blocks() {
    return members.length;
  }

  public int blockOf(int cell) {
    return owners[cell];
  }

  /** By cell. */
  public int[] owners() {
    return owners.clone();
  }

  /** In ascending order. */
  public int[] cellsOf(int block) {
    return members[block].clone();
  }

  /** As MPAS deals blocks: the same number to each rank, and then what is left one by one. */
  public int rankOf(int block, int ranks) {
    int each = blocks() / ranks;
    return block < each * ranks ? block / each : block - each * ranks;
  }

  /** Refuses a partition that was made for another mesh. The names are those of the two files. */
  public void requireCells(String name, int wanted, String meshName) {
    if (cells() != wanted) {
      throw new InputException(
          "%s: has %d cells, but %s has %d; it is a partition of another mesh"
              .formatted(name, cells(), meshName, wanted));
    }
  }
}
