package dev.optweave.source;

import dev.optweave.core.IntList;
import dev.optweave.core.Sorted;

/** Where the lines of a text lie. Lines end in a line feed, and they and columns count from 1. */
final class Lines {
  private static final int TAB_WIDTH = 8;

  private final String text;
  private final int[] starts;

  Lines(String text) {
    this.text = text;
    IntList found = new IntList();
    for (int at = 0; at < text.length(); at = endFrom(at) + 1) {
      found.add(at);
    }
    starts = found.toArray();
  }

  String text() {
    return text;
  }

  int count() {
    return starts.length;
  }

  int start(int line) {
    return starts[line - 1];
  }

  /** The offset of the line's line feed, or the end of the text. */
  int end(int line) {
    return line < starts.length ? starts[line] - 1 : endFrom(start(line));
  }

  String get(int line) {
    return line < 1 || line > starts.length ? "" : text.substring(start(line), end(line));
  }

  int lineAt(int offset) {
    return Sorted.floor(starts, offset) + 1;
  }

  int columnAt(int offset) {
    return offset - start(lineAt(offset)) + 1;
  }

  /** How far the line is indented on the screen. */
  int indent(int line) {
    int width = 0;
    for (int at = start(line); at < text.length() && isBlank(text.charAt(at)); at++) {
      width += text.charAt(at) == '\t' ? TAB_WIDTH - width % TAB_WIDTH : 1;
    }
    return width;
  }

  /** Whether only blanks stand before the offset on its line. */
  boolean startsLine(int offset) {
    int at = offset - 1;
    while (at >= 0 && isBlank(text.charAt(at))) {
      at--;
    }
    return at < 0 || text.charAt(at) == '\n';
  }

  static boolean isBlank(char c) {
    return c <= ' ' && c != '\n';
  }

  private int endFrom(int offset) {
    int end = text.indexOf('\n', offset);
    return end < 0 ? text.length() : end;
  }
}
