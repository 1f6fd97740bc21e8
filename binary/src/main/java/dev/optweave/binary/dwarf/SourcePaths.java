package dev.optweave.binary.dwarf;

import java.util.ArrayList;
import java.util.List;

/** Paths as a compiler recorded them. They are text: the files need not exist on this machine. */
final class SourcePaths {
  private SourcePaths() {}

  /** A path seen from a directory, without "." and with ".." only at the start. */
  static String join(String directory, String path) {
    String whole = path.startsWith("/") || directory.isEmpty() ? path : directory + "/" + path;
    if (!whole.contains("./") && !whole.contains("//") && !whole.endsWith(".")) {
      return whole;
    }
    boolean absolute = whole.startsWith("/");
    List<String> parts = new ArrayList<>();
    for (String part : whole.split("/", -1)) {
      if (!part.equals("..")) {
        if (!part.isEmpty() && !part.equals(".")) {
          parts.add(part);
        }
      } else if (!parts.isEmpty() && !parts.getLast().equals("..")) {
        parts.removeLast();
      } else if (!absolute) {
        parts.add(part);
      }
    }
    return (absolute ? "/" : "") + String.join("/", parts);
  }
}
