package dev.optweave.source.tree;

import dev.optweave.core.IntList;
import java.util.Arrays;

/**
 * Trees in preorder, one after the other. A node takes three ints: its shape, its first byte, and
 * its length in bytes together with the size of its subtree.
 */
public final class Nodes {
  private static final int WIDTH = 3;

  // In pages, since growing one array would for a moment need the room of two models.
  private static final int PAGE_BITS = 12;
  private static final int PAGE = 1 << PAGE_BITS;
  private static final int SIZE_BITS = 14;
  private static final int LENGTH_BITS = 31 - SIZE_BITS;

  private int[][] pages = new int[4][];
  private int count;

  /** The lengths and sizes that don't fit one int. Their nodes hold the complement of the index. */
  private final IntList wide = new IntList();

  public int count() {
    return count;
  }

  public void add(int shape, int start, int length, int size) {
    int at = (count & (PAGE - 1)) * WIDTH;
    int[] page = at == 0 ? addPage(new int[PAGE * WIDTH]) : pages[count >>> PAGE_BITS];
    page[at] = shape;
    page[at + 1] = start;
    if (length < 1 << LENGTH_BITS && size < 1 << SIZE_BITS) {
      page[at + 2] = (length << SIZE_BITS) | size;
    } else {
      page[at + 2] = ~wide.size();
      wide.add(length);
      wide.add(size);
    }
    count++;
  }

  int shape(int node) {
    return cell(node, 0);
  }

  int start(int node) {
    return cell(node, 1);
  }

  int length(int node) {
    int packed = cell(node, 2);
    return packed >= 0 ? packed >>> SIZE_BITS : wide.get(~packed);
  }

  public int size(int node) {
    int packed = cell(node, 2);
    return packed >= 0 ? packed & ((1 << SIZE_BITS) - 1) : wide.get(~packed + 1);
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
        int packed = page[at + 2];
        in.require(packed >= 0 || ~packed < wide.length - 1, "a node without a size");
        int length = packed >= 0 ? packed >>> SIZE_BITS : wide[~packed];
        int size = packed >= 0 ? packed & ((1 << SIZE_BITS) - 1) : wide[~packed + 1];
        while (ends[depth] == node) {
          depth--;
        }
        int shape = page[at];
        int start = page[at + 1];
        in.require(
            (shape | start | length | (size - 1)) >= 0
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
