package dev.optweave.capture.trial;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A change to some lines of one file. All other bytes stay as they are, line ends included.
 *
 * @param lines of the file with their ends, in one char for each byte
 * @param replaced by line number: the lines that take its place, of which the last is that line
 */
public record Edit(Path file, List<String> lines, NavigableMap<Integer, List<String>> replaced) {
  /** A line as it must be now, and what replaces it. All are without line ends. */
  public record Line(int number, String old, List<String> now) {}

  private static final int CONTEXT = 3;
  private static final String BYTE_ORDER_MARK = "\357\273\277";

  /**
   * Null if the file lacks these lines in UTF-8, and so no patch could be written as text.
   *
   * @param copy is read if the file isn't on this machine
   */
  public static @Nullable Edit of(Path file, Path copy, List<Line> changes) {
    List<String> lines;
    try {
      lines =
          List.of(
              Files.readString(Files.isRegularFile(file) ? file : copy, ISO_8859_1)
                  .split("(?<=\n)", 0));
    } catch (IOException _) {
      return null;
    }
    NavigableMap<Integer, List<String>> replaced = new TreeMap<>();
    for (Line change : changes) {
      String whole = change.number <= lines.size() ? lines.get(change.number - 1) : "";
      String mark = change.number == 1 && whole.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
      String start = mark + bytes(change.old);
      if (!whole.startsWith(start) || !whole.substring(start.length()).matches("(\r?\n)?")) {
        return null;
      }
      String end = whole.substring(start.length());
      List<String> now = new ArrayList<>();
      for (String line : change.now) {
        boolean isLast = now.size() == change.now.size() - 1;
        now.add(
            (now.isEmpty() ? mark : "") + bytes(line) + (end.isEmpty() && !isLast ? "\n" : end));
      }
      replaced.put(change.number, now);
    }
    return new Edit(Mirror.inRealFolder(file), lines, replaced);
  }

  /** Where a line of the file is after the edit. */
  public int moved(int line) {
    return line
        + replaced.headMap(line, true).values().stream().mapToInt(it -> it.size() - 1).sum();
  }

  byte[] edited() {
    StringBuilder text = new StringBuilder();
    for (int line = 1; line <= lines.size(); line++) {
      replaced.getOrDefault(line, List.of(lines.get(line - 1))).forEach(text::append);
    }
    return text.toString().getBytes(ISO_8859_1);
  }

  /** A unified diff for `patch -p1` in a folder, or in the root if the file isn't under that. */
  public String patch(Path folder) {
    String name = (file.startsWith(folder) ? folder : Path.of("/")).relativize(file).toString();
    String tab = name.contains(" ") ? "\t" : "";
    StringBuilder hunks = new StringBuilder();
    int context = context();
    List<Integer> numbers = List.copyOf(replaced.keySet());
    for (int first = 0, last = 0; first < numbers.size(); first = ++last) {
      while (last + 1 < numbers.size()
          && numbers.get(last + 1) - numbers.get(last) <= 2 * context + 1) {
        last++;
      }
      int from = Math.max(1, numbers.get(first) - context);
      addHunk(hunks, from, Math.min(lines.size(), numbers.get(last) + context));
    }
    return "--- a/" + name + tab + "\n+++ b/" + name + tab + "\n" + text(hunks.toString());
  }

  private void addHunk(StringBuilder out, int from, int to) {
    int newFrom = moved(from - 1) + 1;
    out.append(
        "@@ -%d,%d +%d,%d @@\n".formatted(from, to - from + 1, newFrom, moved(to) - newFrom + 1));
    for (int line = from; line <= to; line++) {
      String old = lines.get(line - 1);
      List<String> now = replaced.getOrDefault(line, List.of(old));
      boolean stays = now.getLast().equals(old);
      if (!stays) {
        addLine(out, '-', old);
      }
      for (int i = 0; i < now.size(); i++) {
        addLine(out, stays && i == now.size() - 1 ? ' ' : '+', now.get(i));
      }
    }
  }

  private static void addLine(StringBuilder out, char sign, String line) {
    out.append(sign).append(line);
    out.append(line.endsWith("\n") ? "" : "\n\\ No newline at end of file\n");
  }

  /** A patch is text, so it can't quote neighbours that are in another encoding. */
  private int context() {
    for (Map.Entry<Integer, List<String>> change : replaced.entrySet()) {
      int line = change.getKey();
      for (String near :
          lines.subList(Math.max(0, line - 1 - CONTEXT), Math.min(lines.size(), line + CONTEXT))) {
        if (!Arrays.equals(text(near).getBytes(UTF_8), near.getBytes(ISO_8859_1))) {
          return 0;
        }
      }
    }
    return CONTEXT;
  }

  private static String bytes(String text) {
    return new String(text.getBytes(UTF_8), ISO_8859_1);
  }

  private static String text(String bytes) {
    return new String(bytes.getBytes(ISO_8859_1), UTF_8);
  }
}
