package dev.optweave.source.tree;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.List;

/**
 * A comment or a preprocessor directive. A directive spans the comments on its line.
 *
 * @param directive its name, such as "ifdef"; empty for a comment
 * @param end the offset after its last byte
 */
public record Trivia(boolean isComment, String directive, int start, int end) {
  /** A raw string's delimiter is no longer (C++ [lex.string]). */
  private static final int LONGEST_DELIMITER = 16;

  /** A stretch of text with a space for each comment, and a char for each other byte. */
  public static String code(byte[] bytes, int from, int to) {
    String text = new String(bytes, from, to - from, ISO_8859_1);
    StringBuilder code = new StringBuilder();
    int at = 0;
    for (Trivia trivia : scan(text)) {
      if (trivia.isComment) {
        code.append(text, at, trivia.start).append(' ');
        at = trivia.end;
      }
    }
    return code.append(text, at, text.length()).toString();
  }

  static List<Trivia> scan(byte[] bytes) {
    return scan(new String(bytes, ISO_8859_1));
  }

  private static List<Trivia> scan(String text) {
    int limit = text.length();
    List<Trivia> found = new ArrayList<>();
    int open = -1;
    boolean startsLine = true;
    int at = text.startsWith("\357\273\277") ? 3 : 0;
    while (at < limit) {
      char c = text.charAt(at);
      int next = at + 1;
      if (c == '\n' || c == '\r') {
        close(found, open, at);
        open = -1;
        startsLine = true;
      } else if (c == '\\' && afterSplice(text, at) > at) {
        next = afterSplice(text, at);
      } else if (c == '/' && (text.startsWith("/*", at) || text.startsWith("//", at))) {
        next = text.charAt(at + 1) == '*' ? after(text, "*/", at + 2) : lineEnd(text, at);
        found.add(new Trivia(true, "", at, next));
      } else if (c > ' ') {
        if (c == '#' && startsLine) {
          open = found.size();
          int name = next;
          while (name < limit && (text.charAt(name) == ' ' || text.charAt(name) == '\t')) {
            name++;
          }
          found.add(new Trivia(false, text.substring(name, wordEnd(text, name)), at, limit));
        } else {
          boolean inInclude = open >= 0 && found.get(open).directive.startsWith("include");
          next = inInclude && c == '<' ? quoteEnd(text, at, '>') : tokenEnd(text, at);
        }
        startsLine = false;
      }
      at = next;
    }
    return found;
  }

  private static void close(List<Trivia> found, int open, int end) {
    if (open >= 0) {
      found.set(open, new Trivia(false, found.get(open).directive, found.get(open).start, end));
    }
  }

  private static int tokenEnd(String text, int at) {
    char c = text.charAt(at);
    if (c == '"' || c == '\'') {
      return quoteEnd(text, at, c);
    }
    int end = Math.max(at + 1, wordEnd(text, at));
    // In 1'000 the quote separates digits.
    while (c >= '0' && c <= '9' && text.startsWith("'", end) && wordEnd(text, end + 1) > end + 1) {
      end = wordEnd(text, end + 1);
    }
    if (text.startsWith("R\"", end - 1) && text.substring(at, end).matches("(u8|[uUL])?R")) {
      int open = text.indexOf('(', end, Math.min(text.length(), end + LONGEST_DELIMITER + 2));
      return open < 0 ? end : after(text, ")" + text.substring(end + 1, open) + '"', open);
    }
    return end;
  }

  private static int wordEnd(String text, int from) {
    int at = from;
    while (at < text.length()
        && (Character.isLetterOrDigit(text.charAt(at)) || text.charAt(at) == '_')) {
      at++;
    }
    return at;
  }

  /** A quote that isn't closed ends with its line. */
  private static int quoteEnd(String text, int from, char quote) {
    int at = from + 1;
    while (at < text.length()) {
      char c = text.charAt(at);
      if (c == quote || c == '\n' || c == '\r') {
        return c == quote ? at + 1 : at;
      }
      at = c == '\\' ? Math.max(at + 2, afterSplice(text, at)) : at + 1;
    }
    return text.length();
  }

  private static int lineEnd(String text, int from) {
    int at = from;
    while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
      at = text.charAt(at) == '\\' ? Math.max(at + 1, afterSplice(text, at)) : at + 1;
    }
    return at;
  }

  /** Past the line end that follows a backslash; if none does, the backslash's own offset. */
  private static int afterSplice(String text, int backslash) {
    int at = backslash + 1;
    while (text.startsWith(" ", at) || text.startsWith("\t", at)) {
      at++;
    }
    if (text.startsWith("\r\n", at)) {
      return at + 2;
    }
    return text.startsWith("\n", at) || text.startsWith("\r", at) ? at + 1 : backslash;
  }

  private static int after(String text, String closer, int from) {
    int at = text.indexOf(closer, from);
    return at < 0 ? text.length() : at + closer.length();
  }
}
