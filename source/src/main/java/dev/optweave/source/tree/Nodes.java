package dev.optweave.source.tree;

import dev.optweave.core.IntList;
import java.util.Arrays;

/**
 * Trees in preorder, one after the other. Nearly every node fits two ints: its shape with the size
 * of its subtree, and its first byte with its length.
 */
public final class Nodes {
  private static final int WIDTH = 2;

  // In pages, since growing one array would for a moment need the room of two models.
  private static final int PAGE_BITS = 12;
  private static final int PAGE = 1 << PAGE_BITS;
  private static final int SIZE_BITS = 8;
  private static final int LENGTH_BITS = 9;

  // The columns of a wide node.
  private static final int SHAPE = 0;
  private static final int START = 1;
  private static final int LENGTH = 2;
  private static final int SIZE = 3;

  private int[][] pages = new int[4][];
  private int count;

  /** The nodes that don't fit. The first int of such a node is the complement of its index here. */
  private final IntList wide = new IntList();

  public int count() {
    return count;
  }

  public void add(int shape, int start, int length, int size) {
    int at = (count & (PAGE - 1)) * WIDTH;
    int[] page = at == 0 ? addPage(new int[PAGE * WIDTH]) : pages[count >>> PAGE_BITS];
    if (shape < 1 << (31 - SIZE_BITS)
        && size < 1 << SIZE_BITS
        && start < 1 << (32 - LENGTH_BITS)
        && length < 1 << LENGTH_BITS) {
      page[at] = (shape << SIZE_BITS) | size;
      page[at + 1] = (start << LENGTH_BITS) | length;
    } else {
      page[at] = ~wide.size();
      wide.add(shape);
      wide.add(start);
      wide.add(length);
      wide.add(size);
    }
    count++;
  }

  int shape(int node) {
    int head = cell(node, 0);
    return head >= 0 ? head >>> SIZE_BITS : wide.get(~head + SHAPE);
  }

  int start(int node) {
    int head = cell(node, 0);
    return head >= 0 ? cell(node, 1) >>> LENGTH_BITS : wide.get(~head + START);
  }

  int length(int node) {
    int head = cell(node, 0);
    return head >= 0 ? cell(node, 1) & ((1 << LENGTH_BITS) - 1) : wide.get(~head + LENGTH);
  }

  public int size(int node) {
    int head = cell(node, 0);
    return head >= 0 ? head & ((1 << SIZE_BITS) - 1) : wide.get(~head + SIZE);
  }

  void write(Encoder out) {
    out.ints(wide.toArray());
    out.integer(count);
    for (int first = 0; first < count; first += PAGE) {
      out.ints(pages[first >>> PAGE_BITS], Math.min(PAGE, count - first) * WIDTH);
    }
  }

  /**
   * Checks that subtrees nest and that nodes lie within their files.
   *
   * @param limits for each shape, the size of its file
   */
  static Nodes read(Decoder in, int[] limits) {
    Nodes nodes = new Nodes();
    int[] wide = in.ints();
    Arrays.stream(wide).forEach(nodes.wide::add);
    int total = in.count(WIDTH * Integer.BYTES);
    int[] ends = new int[64];
    int depth = 0;
    ends[0] = total;
    while (nodes.count < total) {
      int[] page = nodes.addPage(in.ints());
      in.require(page.length == Math.min(PAGE, total - nodes.count) * WIDTH, "nodes are missing");
      for (int at = 0; at < page.length; at += WIDTH) {
        int node = nodes.count++;
        int head = page[at];
        in.require(head >= 0 || ~head < wide.length - SIZE, "a node is cut off");
        int shape = head >= 0 ? head >>> SIZE_BITS : wide[~head + SHAPE];
        int size = head >= 0 ? head & ((1 << SIZE_BITS) - 1) : wide[~head + SIZE];
        int start = head >= 0 ? page[at + 1] >>> LENGTH_BITS : wide[~head + START];
        int length = head >= 0 ? page[at + 1] & ((1 << LENGTH_BITS) - 1) : wide[~head + LENGTH];
        while (ends[depth] == node) {
          depth--;
        }
        in.require(
            (shape | start | length) >= 0
                && shape < limits.length
                && length <= limits[shape] - start
                && size > 0
                && size <= ends[depth] - node,
            "a node out of range");
        if (++depth == ends.length) {
          ends = Arrays.copyOf(ends, depth * 2);
        }
        ends[depth] = node + size;
      }
    }
    return nodes;
  }

  private int[] addPage(int[] page) {
    int index = count >>> PAGE_BITS;
    if (index == pages.length) {
      pages = Arrays.copyOf(pages, index * 2);
    }
    pages[index] = page;
    return page;
  }

  private int cell(int node, int column) {
    return pages[node >>> PAGE_BITS][(node & (PAGE - 1)) * WIDTH + column];
  }
}
