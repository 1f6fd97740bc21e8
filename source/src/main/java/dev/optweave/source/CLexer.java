package dev.optweave.source;

import java.util.Set;

/** Splits C and C++ into the few kinds of token that the shape of statements depends on. */
final class CLexer {
  enum Token {
    /** An identifier, keyword or number. */
    WORD,
    LITERAL,
    /** One character, or {@code ::} or {@code [[}. */
    PUNCTUATION,
    /** A whole preprocessor line; its text lacks the {@code #} and comments. */
    DIRECTIVE,
    END
  }

  private static final Set<String> RAW_PREFIXES = Set.of("R", "LR", "uR", "UR", "u8R");
  private static final int MAX_RAW_DELIMITER = 16;

  private final String source;
  private int at;
  private int start;
  private int last;
  private String text = "";
  private boolean atLineStart = true;

  CLexer(String source) {
    this.source = source;
    at = pastSplices(0);
  }

  /** The offset of the token's first character. */
  int start() {
    return start;
  }

  /** The offset of the token's last character. */
  int last() {
    return last;
  }

  String text() {
    return text;
  }

  Token next() {
    skipSpace();
    while (peek() == '\n') {
      advance();
      atLineStart = true;
      skipSpace();
    }
    if (at >= source.length()) {
      return Token.END;
    }
    boolean directive = atLineStart && peek() == '#';
    atLineStart = false;
    return directive ? directive() : token();
  }

  private Token directive() {
    int hash = at;
    advance();
    StringBuilder line = new StringBuilder();
    for (skipSpace(); at < source.length() && peek() != '\n'; skipSpace()) {
      token();
      line.append(text).append(' ');
    }
    start = hash;
    text = line.toString();
    return Token.DIRECTIVE;
  }

  private Token token() {
    start = at;
    char first = peek();
    advance();
    Token token = Token.PUNCTUATION;
    if (first == '"' || first == '\'') {
      skipQuoted(first);
      token = Token.LITERAL;
    } else if (isWordPart(first)) {
      boolean number = first >= '0' && first <= '9';
      while (isWordPart(peek())
          || (number && (peek() == '.' || (peek() == '\'' && isWordPart(peekSecond()))))) {
        advance();
      }
      token = Token.WORD;
    } else if ((first == ':' || first == '[') && peek() == first) {
      advance();
    }
    text = source.substring(start, last + 1);
    if (token != Token.LITERAL && text.indexOf('\n') >= 0) {
      text = text.replaceAll("[\\\\\\s]", "");
    }
    return peek() == '"' && RAW_PREFIXES.contains(text) && skipRaw() ? Token.LITERAL : token;
  }

  /** An unclosed quote, as in {@code #error don't}, ends with its line. */
  private void skipQuoted(char quote) {
    while (at < source.length() && peek() != '\n') {
      char c = peek();
      advance();
      if (c == quote) {
        return;
      }
      if (c == '\\' && at < source.length() && peek() != '\n') {
        advance();
      }
    }
  }

  private boolean skipRaw() {
    int open = source.indexOf('(', at, Math.min(source.length(), at + MAX_RAW_DELIMITER + 2));
    if (open < 0 || source.substring(at + 1, open).chars().anyMatch(c -> c <= ' ' || c == ')')) {
      return false;
    }
    String closer = ")" + source.substring(at + 1, open) + '"';
    int close = source.indexOf(closer, open);
    at = (close < 0 ? source.length() : close + closer.length()) - 1;
    advance();
    return true;
  }

  /** Skips blanks and comments, but no line feed outside a comment. */
  private void skipSpace() {
    while (at < source.length()) {
      if (Lines.isBlank(peek())) {
        advance();
      } else if (peek() == '/' && peekSecond() == '/') {
        while (at < source.length() && peek() != '\n') {
          advance();
        }
      } else if (peek() == '/' && peekSecond() == '*') {
        advance();
        advance();
        while (at < source.length() && !(peek() == '*' && peekSecond() == '/')) {
          advance();
        }
        advance();
        advance();
      } else {
        return;
      }
    }
  }

  private char peek() {
    return charAt(at);
  }

  private char peekSecond() {
    return charAt(pastSplices(at + 1));
  }

  private char charAt(int offset) {
    return offset < source.length() ? source.charAt(offset) : 0;
  }

  private void advance() {
    last = at;
    at = pastSplices(at + 1);
  }

  /** Compilers allow blanks between the backslash and the line's end. */
  private int pastSplices(int offset) {
    while (charAt(offset) == '\\') {
      int end = offset + 1;
      while (charAt(end) == ' ' || charAt(end) == '\t') {
        end++;
      }
      if (charAt(end) != '\n') {
        break;
      }
      offset = end + 1;
    }
    return offset;
  }

  static String wordAt(String source, int offset) {
    int end = offset;
    while (end < source.length() && isWordPart(source.charAt(end))) {
      end++;
    }
    return source.substring(offset, end);
  }

  private static boolean isWordPart(char c) {
    return c >= 0x80 || c == '_' || c == '$' || Character.isLetterOrDigit(c);
  }
}
