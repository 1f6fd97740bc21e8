package dev.optweave.weave.diff;

import dev.optweave.core.IntList;
import dev.optweave.core.LongList;
import dev.optweave.source.SourceText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where the lines of one version of a file are in another. Functions are paired by name, wherever
 * they have moved, and the lines from each to the next are aligned.
 */
final class LineMap {
  private static final int ALIKE = 20;
  private static final int OVERLAPPING = 8;
  private static final int BESIDE = 2;
  private static final int GAP = 10;

  /**
   * Lines with marks, ascending. A mark stands for a line's text, or for its columns of code.
   *
   * @param tokens beside columns, those at which a token of the line starts; else 0
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Marks(int[] lines, long[] marks, long[] tokens, boolean areColumns) {
    static Marks of(Footprint code, @Nullable SourceText text) {
      NavigableMap<Integer, Long> tokens = new TreeMap<>();
      code.columns.keySet().forEach(line -> tokens.put(line, 0L));
      for (int line = 1; text != null && line <= text.lineCount(); line++) {
        if (!Statements.at(text, line).isEmpty()) {
          tokens.put(line, Statements.tokenColumns(text, line));
        }
      }
      return new Marks(
          tokens.keySet().stream().mapToInt(Integer::intValue).toArray(),
          tokens.keySet().stream().mapToLong(line -> code.columns.getOrDefault(line, 0L)).toArray(),
          tokens.values().stream().mapToLong(Long::longValue).toArray(),
          true);
    }

    static Marks of(SourceText text) {
      IntList lines = new IntList();
      LongList marks = new LongList();
      for (int line = 1; line <= text.lineCount(); line++) {
        String key = Statements.key(Statements.at(text, line));
        if (!key.isEmpty()) {
          lines.add(line);
          marks.add((long) key.length() << 32 ^ key.hashCode());
        }
      }
      return new Marks(lines.toArray(), marks.toArray(), new long[lines.size()], false);
    }

    int from(int line) {
      int found = Arrays.binarySearch(lines, line);
      return found >= 0 ? found : -found - 1;
    }

    int lastLine() {
      return lines.length == 0 ? 0 : lines[lines.length - 1];
    }
  }

  private final Marks from;
  private final Marks to;
  private final int[] lines;
  private int alike;

  private LineMap(Footprint fromCode, Marks from, Footprint toCode, Marks to) {
    this.from = from;
    this.to = to;
    lines = new int[Math.max(fromCode.lastLine(), from.lastLine()) + 1];
    NavigableMap<Integer, Integer> starts = starts(fromCode, toCode);
    NavigableSet<Integer> toStarts = new TreeSet<>(starts.values());
    starts.forEach(
        (start, toStart) ->
            alignStretch(
                start,
                Objects.requireNonNullElse(starts.higherKey(start), lines.length),
                toStart,
                Objects.requireNonNullElse(toStarts.higher(toStart), Integer.MAX_VALUE)));
  }

  static LineMap byText(Footprint from, SourceText fromText, Footprint to, SourceText toText) {
    return new LineMap(from, Marks.of(fromText), to, Marks.of(toText));
  }

  /** For a version whose text is gone: the columns that have code tell its lines apart. */
  static LineMap byCode(Footprint from, Footprint to, @Nullable SourceText toText) {
    return new LineMap(from, Marks.of(from, null), to, Marks.of(to, toText));
  }

  /** The line in the other version, or 0 if it has none. */
  int of(int line) {
    return line > 0 && line < lines.length ? lines[line] : 0;
  }

  int[] all() {
    return lines;
  }

  /** The share of the shorter version's lines that the other has unchanged. */
  double likeness() {
    return alike / (double) Math.max(1, Math.min(from.lines.length, to.lines.length));
  }

  /** Overloads are paired in their order, if both versions have as many. */
  private static NavigableMap<Integer, Integer> starts(Footprint from, Footprint to) {
    Map<String, List<Integer>> toLines = byName(to);
    NavigableMap<Integer, Integer> starts = new TreeMap<>(Map.of(0, 0));
    byName(from)
        .forEach(
            (name, lines) -> {
              List<Integer> others = toLines.getOrDefault(name, List.of());
              for (int i = 0; i < lines.size() && lines.size() == others.size(); i++) {
                starts.put(lines.get(i), others.get(i));
              }
            });
    return starts;
  }

  private static Map<String, List<Integer>> byName(Footprint code) {
    Map<String, List<Integer>> lines = new HashMap<>();
    code.functions.forEach(
        (line, name) -> lines.computeIfAbsent(name, _ -> new ArrayList<>()).add(line));
    return lines;
  }

  private void alignStretch(int start, int end, int toStart, int toEnd) {
    // Each compiler gives code to other lines, so lines without any must keep their distance.
    int[] left = slots(from, start, end);
    int[] right = slots(to, toStart, toEnd);
    int[] partners =
        Alignment.of(left.length, right.length, GAP, (i, j) -> score(left[i], right[j]));
    int last = start;
    int toLast = toStart;
    lines[start] = toStart;
    for (int i = 0; i < left.length; i++) {
      if (partners[i] >= 0) {
        int line = from.lines[left[i]];
        int toLine = to.lines[right[partners[i]]];
        fill(last, line, toLast, toLine);
        lines[line] = toLine;
        alike += score(left[i], right[partners[i]]) == ALIKE ? 1 : 0;
        last = line;
        toLast = toLine;
      }
    }
    if (from.areColumns) {
      fill(last, end, toLast, toEnd);
    }
  }

  /** The indexes of the marks in a stretch. Among columns, a line without code is there as -1. */
  private static int[] slots(Marks marks, int start, int end) {
    int first = marks.from(start);
    int past = marks.from(end);
    if (!marks.areColumns || first == past) {
      return IntStream.range(first, past).toArray();
    }
    int[] slots = new int[marks.lines[past - 1] - start + 1];
    Arrays.fill(slots, -1);
    for (int i = first; i < past; i++) {
      slots[marks.lines[i] - start] = i;
    }
    return slots;
  }

  private int score(int left, int right) {
    if (left < 0 || right < 0) {
      return 0;
    } else if (from.marks[left] == to.marks[right]) {
      return ALIKE;
    }
    long columns = from.areColumns ? from.marks[left] : 0;
    // Each compiler picks other tokens of a statement, but none points between them.
    if ((columns & ~1L) != 0 && (columns & ~to.tokens[right]) == 0) {
      return Math.min(ALIKE - 1, OVERLAPPING + 3 * Long.bitCount(columns));
    }
    return (columns & to.marks[right]) != 0 ? OVERLAPPING : BESIDE;
  }

  /** The lines between two pairs follow the first. A text's were all tried, and have no partner. */
  private void fill(int after, int before, int toAfter, int toBefore) {
    for (int step = 1;
        from.areColumns && after + step < before && toAfter + step < toBefore;
        step++) {
      lines[after + step] = toAfter + step;
    }
  }
}
