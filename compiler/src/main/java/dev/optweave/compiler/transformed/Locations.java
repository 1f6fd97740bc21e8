package dev.optweave.compiler.transformed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.core.IntList;
import dev.optweave.core.Interned;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** The metadata that leads from a "!dbg" to a source place: locations, their scopes, and files. */
final class Locations {
  /** Also ends a chain that damage has made a circle. */
  private static final int DEEPEST_INLINING = 200;

  // A row for each such node, by ascending number, as LLVM prints them. What it lacks is -1.
  private final IntList nodes = new IntList();
  private final IntList lines = new IntList();
  private final IntList columns = new IntList();
  private final IntList callers = new IntList();

  /** A location's scope, a scope's file, or a file's path in the pool. */
  private final IntList links = new IntList();

  private final Interned<String> paths = new Interned<>();
  private int lastNode = -1;

  void read(String line) {
    int node = line.startsWith("!") ? numberAt(line, 1) : -1;
    if (node <= lastNode) {
      return;
    }
    lastNode = node;
    int kind = line.indexOf("!DI");
    if (line.startsWith("!DILocation(", kind)) {
      add(
          numberAfter(line, "line: ", kind),
          numberAfter(line, "column: ", kind),
          numberAfter(line, "inlinedAt: !", kind),
          numberAfter(line, "scope: !", kind));
    } else if (line.startsWith("!DISubprogram(", kind)
        || line.startsWith("!DILexicalBlock", kind)) {
      add(-1, -1, -1, numberAfter(line, "file: !", kind));
    } else if (line.startsWith("!DIFile(", kind)) {
      String name = string(line, "filename: \"");
      String directory = string(line, "directory: \"");
      boolean isWhole = name.startsWith("/") || directory.isEmpty();
      add(-1, -1, -1, paths.intern(isWhole ? name : directory + "/" + name));
    }
  }

  int lastNode() {
    return lastNode;
  }

  /** A location's place and its calls, innermost first. Line 0 is what LLVM gives merged code. */
  List<SourceLine> chain(int node) {
    List<SourceLine> chain = new ArrayList<>();
    for (int row = rowOf(node); row >= 0 && chain.size() < DEEPEST_INLINING; ) {
      int scope = rowOf(links.get(row));
      int file = scope < 0 ? -1 : rowOf(links.get(scope));
      int path = file < 0 ? -1 : links.get(file);
      if (lines.get(row) <= 0 || path < 0 || path >= paths.size()) {
        break;
      }
      chain.add(new SourceLine(paths.get(path), lines.get(row), Math.max(0, columns.get(row))));
      row = rowOf(callers.get(row));
    }
    return List.copyOf(chain);
  }

  /** The number that follows the first key from some index on, or -1. */
  static int numberAfter(String line, String key, int from) {
    int at = line.indexOf(key, from);
    return at < 0 ? -1 : numberAt(line, at + key.length());
  }

  /** In LLVM's strings a backslash comes before another, or before a byte in hexadecimal. */
  static String unescape(String text) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    byte[] escaped = text.getBytes(UTF_8);
    for (int at = 0; at < escaped.length; at++) {
      boolean isEscape = escaped[at] == '\\' && at + 1 < escaped.length;
      if (isEscape
          && at + 2 < escaped.length
          && HexFormat.isHexDigit(escaped[at + 1])
          && HexFormat.isHexDigit(escaped[at + 2])) {
        bytes.write(
            HexFormat.fromHexDigit(escaped[at + 1]) << 4 | HexFormat.fromHexDigit(escaped[at + 2]));
        at += 2;
      } else {
        bytes.write(escaped[isEscape ? ++at : at]);
      }
    }
    return bytes.toString(UTF_8);
  }

  private void add(int line, int column, int caller, int link) {
    nodes.add(lastNode);
    lines.add(line);
    columns.add(column);
    callers.add(caller);
    links.add(link);
  }

  private int rowOf(int node) {
    int low = 0;
    int high = nodes.size();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (nodes.get(middle) < node) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low < nodes.size() && nodes.get(low) == node ? low : -1;
  }

  private static int numberAt(String line, int start) {
    int end = start;
    while (end < line.length() && line.charAt(end) >= '0' && line.charAt(end) <= '9') {
      end++;
    }
    return end == start || end - start > 9 ? -1 : Integer.parseInt(line, start, end, 10);
  }

  private static String string(String line, String key) {
    int at = line.indexOf(key);
    int end = at < 0 ? -1 : line.indexOf('"', at + key.length());
    return end < 0 ? "" : unescape(line.substring(at + key.length(), end));
  }
}
