package dev.optweave.source;

import dev.optweave.core.IntList;
import dev.optweave.core.Sorted;
import dev.optweave.source.SourceLoop.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The loop statements of one file, and which of them a place lies in. */
public final class SourceLoops {
  private final List<SourceLoop> all;
  private final Lines lines;

  // The text, cut into stretches that each have one innermost loop or -1.
  private final int[] stretchStarts;
  private final int[] stretchLoops;
  private final int[] loopByLine;

  /** From a line as callers count it to the line of the scanned text, or 0. */
  private final IntUnaryOperator scannedLine;

  static SourceLoops scan(Lines lines, SourceLanguage language) {
    return new SourceLoops(
        lines,
        switch (language) {
          case C, CPP -> CLoopScanner.scan(lines);
          case FORTRAN, FORTRAN_FIXED ->
              FortranLoopScanner.scan(lines, language == SourceLanguage.FORTRAN_FIXED);
          case OTHER -> List.of();
        });
  }

  private SourceLoops(Lines lines, List<LoopDraft> drafts) {
    this.lines = lines;
    List<LoopDraft> loops = numbered(drafts);
    all = loops.stream().map(this::finish).toList();
    IntList starts = new IntList();
    IntList owners = new IntList();
    cutIntoStretches(loops, starts, owners);
    stretchStarts = starts.toArray();
    stretchLoops = owners.toArray();
    loopByLine = all.isEmpty() ? new int[0] : deepestByLine();
    scannedLine = line -> line;
  }

  /** The loops of a text under the line numbers of {@link SourceText#renumbered}. */
  SourceLoops(SourceLoops scanned, int[] scannedLines) {
    lines = scanned.lines;
    stretchStarts = scanned.stretchStarts;
    stretchLoops = scanned.stretchLoops;
    loopByLine = scanned.loopByLine;
    scannedLine = line -> line > 0 && line < scannedLines.length ? scannedLines[line] : 0;
    int[] back = new int[lines.count() + 1];
    for (int line = 1; line < scannedLines.length; line++) {
      if (scannedLines[line] > 0 && scannedLines[line] < back.length) {
        back[scannedLines[line]] = line;
      }
    }
    for (int line = 1; line < back.length; line++) {
      back[line] = back[line] > 0 ? back[line] : Math.max(1, back[line - 1]);
    }
    IntUnaryOperator renumber = line -> back[Math.min(line, back.length - 1)];
    all = scanned.all.stream().map(loop -> loop.renumbered(renumber)).toList();
  }

  /** In source order, so a loop comes after its parent. */
  public List<SourceLoop> all() {
    return all;
  }

  /**
   * The index of the innermost loop around a place, or -1. For column 0, which means unknown, it is
   * the innermost loop that covers any of the line.
   */
  public int innermostAt(int atLine, int column) {
    int line = scannedLine.applyAsInt(atLine);
    if (line < 1 || line >= loopByLine.length) {
      return -1;
    }
    if (column <= 0 || loopByLine[line] < 0) {
      return loopByLine[line];
    }
    int offset = (int) Math.min(lines.start(line) + (column - 1L), lines.end(line));
    int stretch = Sorted.floor(stretchStarts, offset);
    return stretch < 0 ? -1 : stretchLoops[stretch];
  }

  private static List<LoopDraft> numbered(List<LoopDraft> drafts) {
    // Branches of an #if can disagree on where a loop ends. It must still hold its children.
    for (LoopDraft draft : drafts.reversed()) {
      if (draft.parent != null) {
        draft.parent.extendTo(draft.last);
      }
    }
    List<LoopDraft> loops = new ArrayList<>();
    for (LoopDraft draft : drafts) {
      draft.index = draft.isLoop ? loops.size() : parentOf(draft);
      if (draft.isLoop) {
        loops.add(draft);
      }
    }
    return loops;
  }

  private static int parentOf(LoopDraft draft) {
    return draft.parent == null ? -1 : draft.parent.index;
  }

  private SourceLoop finish(LoopDraft draft) {
    Span head = span(draft.start, draft.headEnd);
    return new SourceLoop(
        draft.kind,
        parentOf(draft),
        lines.lineAt(draft.keyword),
        lines.columnAt(draft.keyword),
        lines.lineAt(draft.last),
        lines.columnAt(draft.last),
        head,
        draft.tailStart < 0 ? head : span(draft.tailStart, draft.end()));
  }

  private Span span(int first, int last) {
    int lastLine = lines.lineAt(last);
    int lastColumn = last >= lines.end(lastLine) ? Integer.MAX_VALUE : lines.columnAt(last);
    return new Span(lines.lineAt(first), lines.columnAt(first), lastLine, lastColumn);
  }

  /** Of stretches that start at the same offset, the last one counts. */
  private static void cutIntoStretches(List<LoopDraft> loops, IntList starts, IntList owners) {
    IntList open = new IntList();
    int at = 0;
    for (int next = 0; next <= loops.size(); next++) {
      int start = next < loops.size() ? loops.get(next).start : Integer.MAX_VALUE;
      while (!open.isEmpty() && loops.get(open.last()).end() < Math.max(start, at)) {
        at = Math.max(at, loops.get(open.removeLast()).end() + 1);
        starts.add(at);
        owners.add(open.isEmpty() ? -1 : open.last());
      }
      if (next < loops.size()) {
        at = Math.max(at, start);
        starts.add(at);
        owners.add(next);
        open.add(next);
      }
    }
  }

  private int[] deepestByLine() {
    int[] depths = new int[all.size()];
    for (int loop = 0; loop < depths.length; loop++) {
      int parent = all.get(loop).parent();
      depths[loop] = parent < 0 ? 0 : depths[parent] + 1;
    }
    int[] deepest = new int[lines.count() + 1];
    Arrays.fill(deepest, -1);
    for (int stretch = 0; stretch + 1 < stretchStarts.length; stretch++) {
      int loop = stretchLoops[stretch];
      if (loop < 0 || stretchStarts[stretch] == stretchStarts[stretch + 1]) {
        continue;
      }
      int lastLine = lines.lineAt(stretchStarts[stretch + 1] - 1);
      for (int line = lines.lineAt(stretchStarts[stretch]); line <= lastLine; line++) {
        if (deepest[line] < 0 || depths[loop] > depths[deepest[line]]) {
          deepest[line] = loop;
        }
      }
    }
    return deepest;
  }
}
