package dev.optweave.compiler.llvm;

import dev.optweave.compiler.remarks.Draft;
import dev.optweave.compiler.remarks.Origin;
import dev.optweave.compiler.remarks.RemarkSink;
import dev.optweave.compiler.remarks.Site;
import dev.optweave.core.TextLines;
import java.io.EOFException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Streams through the YAML of -fsave-optimization-record. LLVM writes a small, fixed part of YAML,
 * which is read by line here: a general parser is many times slower and can't skip a document.
 */
public final class LlvmRecords {
  private static final Pattern START =
      Pattern.compile("^--- !(Passed|Missed|Analysis|Failure)", Pattern.MULTILINE);
  private static final int LONGEST_VALUE = 1 << 20;
  private static final int MOST_ARGUMENTS = 64;

  private final TextLines lines;
  private final RemarkSink sink;
  private final LlvmRemarks remarks;

  // The document being read. There is none while the kind is null.
  private @Nullable String kind;
  private String pass = "";
  private String name = "";
  private @Nullable String symbol;
  private Site site = Site.UNKNOWN;
  private final StringBuilder text = new StringBuilder();
  private Map<String, String> arguments = new HashMap<>();
  private boolean isWanted;

  private LlvmRecords(TextLines lines, RemarkSink sink) {
    this.lines = lines;
    this.sink = sink;
    remarks = new LlvmRemarks(sink);
  }

  /** A unit without functions leaves an empty file. */
  public static boolean recognises(String head) {
    return head.isEmpty() || START.matcher(head).find();
  }

  public static void read(TextLines lines, RemarkSink sink) throws IOException {
    new LlvmRecords(lines, sink).readAll();
  }

  private void readAll() throws IOException {
    long unfinished = 0;
    boolean isStray = false;
    try {
      for (String line; (line = lines.next()) != null; ) {
        isStray = false;
        if (line.startsWith("--- !")) {
          unfinished += kind == null ? 0 : 1;
          start(line.substring(5).strip());
        } else if (kind != null && line.startsWith("...")) {
          end(kind);
        } else if (kind == null) {
          isStray = line.startsWith("-");
        } else if (isWanted) {
          readLine(line);
        }
      }
    } finally {
      remarks.finish();
    }
    if (kind != null || isStray) {
      throw new EOFException();
    } else if (unfinished > 0) {
      throw new IOException("records without an end: " + unfinished);
    }
  }

  private void start(String newKind) {
    kind = newKind;
    pass = "";
    name = "";
    symbol = null;
    site = Site.UNKNOWN;
    text.setLength(0);
    arguments = new HashMap<>();
    isWanted = true;
  }

  private void end(String endedKind) {
    if (isWanted && !pass.isEmpty()) {
      String message = text.toString().replace('\n', ' ').strip();
      remarks.accept(
          new Document(
              endedKind, name, new Origin(pass, symbol, site, List.of()), message, arguments));
    } else {
      sink.drop(1);
    }
    kind = null;
  }

  private void readLine(String line) throws IOException {
    int colon = line.indexOf(':');
    if (colon < 0) {
      return;
    }
    String key = line.substring(0, colon).stripTrailing();
    String value = line.substring(colon + 1).strip();
    switch (key) {
      case "Pass" -> pass = scalar(value);
      case "Name" -> {
        name = scalar(value);
        isWanted = kind != null && LlvmRemarks.wants(kind, pass, name);
      }
      case "Function" -> symbol = scalar(value);
      case "DebugLoc" -> site = site(flowMap(value));
      default -> {
        String item = key.stripLeading();
        if (item.startsWith("- ")
            && text.length() < LONGEST_VALUE
            && arguments.size() < MOST_ARGUMENTS) {
          String argument = scalar(value);
          text.append(argument);
          arguments.putIfAbsent(item.substring(2), argument);
        }
      }
    }
  }

  /** A map wraps after a comma when the path is long. */
  private String flowMap(String start) throws IOException {
    String map = start;
    for (int wraps = 0; wraps < 2 && map.endsWith(","); wraps++) {
      map += " " + Objects.requireNonNullElse(lines.next(), "").strip();
    }
    return map;
  }

  private static Site site(String map) {
    int file = map.indexOf("File:");
    int line = map.lastIndexOf("Line:");
    int comma = map.lastIndexOf(',', line);
    if (file < 0 || comma < file + 5) {
      return Site.UNKNOWN;
    }
    String numbers = map.substring(line);
    return new Site(
        Scalars.unquote(map.substring(file + 5, comma).strip()),
        Math.clamp(Draft.numberAfter("Line: ", numbers), 0, Integer.MAX_VALUE),
        Math.clamp(Draft.numberAfter("Column: ", numbers), 0, Integer.MAX_VALUE));
  }

  /** Before version 17 or so, LLVM left line ends inside single quotes. */
  private String scalar(String start) throws IOException {
    String value = start;
    for (int wraps = 0; wraps < 16 && Scalars.isOpen(value); wraps++) {
      value += " " + Objects.requireNonNullElse(lines.next(), "'").strip();
    }
    return Scalars.unquote(value);
  }
}
