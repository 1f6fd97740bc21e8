package dev.optweave.binary.flow;

import dev.optweave.binary.unwind.CallFrames;
import dev.optweave.binary.unwind.LandingPad;
import dev.optweave.core.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The rows of one function: its entry's extent, then its cold ones. A row's position counts through
 * them in that order, from 0.
 */
public final class Body {
  private final int[] extents;
  private final int[] firstRows;
  private final int size;

  Body(int[] extents, int[] firstRows) {
    this.extents = extents;
    this.firstRows = firstRows;
    int rows = 0;
    for (int part = 0; part < extents.length; part++) {
      rows += endRow(part) - firstRow(part);
    }
    size = rows;
  }

  /** The number of instructions, with the padding between its blocks. */
  public int size() {
    return size;
  }

  public int parts() {
    return extents.length;
  }

  public int firstRow(int part) {
    return firstRows[extents[part]];
  }

  public int endRow(int part) {
    return firstRows[extents[part] + 1];
  }

  /** All rows, in the order of their positions. */
  public IntStream rows() {
    return extents.length == 1
        ? IntStream.range(firstRow(0), endRow(0))
        : IntStream.range(0, parts())
            .flatMap(part -> IntStream.range(firstRow(part), endRow(part)));
  }

  int extent(int part) {
    return extents[part];
  }

  /** The part that holds a row, or -1. */
  public int partOf(int row) {
    for (int part = 0; part < extents.length; part++) {
      if (row >= firstRow(part) && row < endRow(part)) {
        return part;
      }
    }
    return -1;
  }

  /** The position of a row, or -1 if it isn't the function's. */
  public int position(int row) {
    int before = 0;
    for (int part = 0; part < extents.length; part++) {
      if (row >= firstRow(part) && row < endRow(part)) {
        return before + row - firstRow(part);
      }
      before += endRow(part) - firstRow(part);
    }
    return -1;
  }

  /** Each call that has a landing pad in this function, followed by the pad, as rows. */
  IntList landingPads(Instructions instructions, CallFrames frames) {
    List<LandingPad> sites = new ArrayList<>();
    for (int part = 0; part < extents.length; part++) {
      int frame = frames.indexAt(instructions.address(firstRow(part)));
      if (frame >= 0) {
        sites.addAll(frames.landingPads(frame));
      }
    }
    IntList pairs = new IntList(sites.size() * 2);
    for (LandingPad site : sites) {
      int pad = instructions.rowAt(site.pad());
      int row = instructions.firstRowFrom(site.start());
      while (position(pad) >= 0 && position(row) >= 0 && instructions.address(row) < site.end()) {
        if (instructions.isCall(row)) {
          pairs.add(row);
          pairs.add(pad);
        }
        row++;
      }
    }
    return pairs;
  }
}
