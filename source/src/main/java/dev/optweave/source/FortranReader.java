package dev.optweave.source;

import dev.optweave.core.IntList;

/** Joins Fortran lines into statements (Fortran 2018, 6.3). */
final class FortranReader {
  /**
   * One statement.
   *
   * @param text in lower case, without blanks, comments or the insides of strings
   * @param offsets where each character of the text lies in the file
   * @param from the start of its first line, or what follows a semicolon there
   * @param to its semicolon, or the end of its last line
   */
  record Statement(String text, IntList offsets, int from, int to) {}

  interface Sink {
    void statement(Statement statement);

    /** A comment such as {@code !$omp do}, from after its {@code $}. */
    void sentinel(String text, int offset);

    /** A preprocessor line, from after its {@code #}. */
    void directive(String text, int offset);
  }

  private static final int BODY_COLUMN = 6;
  private static final int CARD_BODY_END = 72;
  private static final int CARD_END = 80;
  private static final int MAX_LABEL_DIGITS = 5;

  private final Lines lines;
  private final Sink sink;
  private final StringBuilder text = new StringBuilder();
  private IntList offsets = new IntList();
  private int from;
  private int to;
  private char quote;
  private boolean continued;

  FortranReader(Lines lines, Sink sink) {
    this.lines = lines;
    this.sink = sink;
  }

  /** Whether a statement starts in the label field, which fixed form forbids. */
  static boolean looksFreeForm(Lines lines) {
    for (int number = 1; number <= lines.count(); number++) {
      String line = lines.get(number);
      if (line.stripLeading().startsWith("#")) {
        number = lastLineOfDirective(lines, number);
      } else if (!line.isBlank() && "cCdD*".indexOf(line.charAt(0)) < 0) {
        int indent = lines.indent(number);
        if (indent < MAX_LABEL_DIGITS && Character.isLetter(line.charAt(indent))) {
          return true;
        }
      }
    }
    return false;
  }

  void read(boolean fixedForm) {
    for (int number = 1; number <= lines.count(); number++) {
      String line = lines.get(number);
      int start = lines.start(number);
      int first = firstNonBlank(line, 0);
      if (first == line.length()) {
        continue;
      }
      boolean inMarkColumn = fixedForm && first == BODY_COLUMN - 1 && line.startsWith("     ");
      char lead = inMarkColumn ? ' ' : line.charAt(first);
      boolean comment = lead == '!' || (fixedForm && first == 0 && "cCdD*".indexOf(lead) >= 0);
      if (lead == '#') {
        flushUnlessContinued();
        sink.directive(line.substring(first + 1).split("/[*/]", 2)[0], start);
        number = lastLineOfDirective(lines, number);
      } else if (!comment) {
        readLine(line, start, fixedForm);
      } else if (line.startsWith("$ ", first + 1)) {
        // OpenMP's conditional compilation: the sentinel counts as two blanks.
        readLine(" ".repeat(first + 2) + line.substring(first + 2), start, fixedForm);
      } else if (line.startsWith("$", first + 1)) {
        flushUnlessContinued();
        sink.sentinel(line.substring(first + 2), start);
      }
    }
    flush();
  }

  private void readLine(String line, int start, boolean fixedForm) {
    if (fixedForm) {
      readFixed(line, start);
    } else {
      int first = firstNonBlank(line, 0);
      readCode(line, start, line.startsWith("&", first) ? first + 1 : first, true);
      flushUnlessContinued();
    }
  }

  private void readFixed(String line, int start) {
    int tab = line.indexOf('\t');
    boolean tabbed = tab >= 0 && tab < BODY_COLUMN;
    int mark = tabbed ? tab + 1 : BODY_COLUMN - 1;
    char c = mark < line.length() ? line.charAt(mark) : ' ';
    boolean continuation = tabbed ? c >= '1' && c <= '9' : c != ' ' && c != '0';
    String code = tabbed ? line : withoutSequenceNumber(line);
    if (!continuation) {
      flush();
      readCode(code.substring(0, Math.min(mark, code.length())), start, 0, false);
    }
    readCode(code, start, tabbed && !continuation ? mark : mark + 1, false);
    to = start + line.length();
  }

  /** Whether the compiler read past column 72 is unknown, so only a card's number is cut. */
  private static String withoutSequenceNumber(String line) {
    boolean numbered =
        line.length() > CARD_BODY_END
            && line.stripTrailing().length() <= CARD_END
            && line.chars().skip(CARD_BODY_END).noneMatch(c -> c == ',' || c == ')' || c == '\'');
    return numbered ? line.substring(0, CARD_BODY_END) : line;
  }

  private void readCode(String line, int start, int column, boolean freeForm) {
    if (text.isEmpty()) {
      from = start;
    }
    continued = false;
    for (int i = column; i < line.length() && (quote != 0 || line.charAt(i) != '!'); i++) {
      char c = line.charAt(i);
      if (c == '&' && (freeForm || quote == 0)) {
        int next = firstNonBlank(line, i + 1);
        continued = freeForm && (next == line.length() || (quote == 0 && line.charAt(next) == '!'));
      } else if (c == quote || (quote == 0 && (c == '\'' || c == '"'))) {
        quote = quote == 0 ? c : 0;
        append('"', start + i);
      } else if (quote == 0 && c == ';') {
        to = start + i;
        flush();
        from = start + i + 1;
      } else if (quote == 0 && c > ' ') {
        append(Character.toLowerCase(c), start + i);
      }
    }
    to = start + line.length();
  }

  private void append(char c, int offset) {
    text.append(c);
    offsets.add(offset);
  }

  private void flushUnlessContinued() {
    if (!continued) {
      flush();
    }
  }

  private void flush() {
    if (!text.isEmpty()) {
      sink.statement(new Statement(text.toString(), offsets, from, to));
      text.setLength(0);
      offsets = new IntList();
    }
    quote = 0;
  }

  private static int lastLineOfDirective(Lines lines, int first) {
    int last = first;
    while (lines.get(last).stripTrailing().endsWith("\\")) {
      last++;
    }
    return last;
  }

  private static int firstNonBlank(String line, int from) {
    int at = from;
    while (at < line.length() && Lines.isBlank(line.charAt(at))) {
      at++;
    }
    return at;
  }
}
