package dev.optweave.cli.text;

/** Makes text from a user's files safe to print, and fits it into columns. */
public final class Text {
  private static final String ELLIPSIS = "...";

  private Text() {}

  /** Spells out whatever a terminal would obey or hide: controls, and marks that reorder text. */
  public static String escape(String text) {
    if (text.chars().allMatch(c -> c >= ' ' && c < 0x7f)) {
      return text;
    }
    StringBuilder safe = new StringBuilder();
    for (int c : text.codePoints().toArray()) {
      if (c == '\t') {
        safe.append(' ');
      } else if (isVisible(c)) {
        safe.appendCodePoint(c);
      } else {
        safe.append((c < 0x100 ? "\\x%02x" : "\\u%04x").formatted(c));
      }
    }
    return safe.toString();
  }

  /** How many cells of a terminal the escaped text takes. */
  public static int width(String text) {
    return text.codePoints().map(Text::width).sum();
  }

  /** Drops the middle of text that is too wide: the ends of a name or path say the most. */
  public static String elide(String text, int width) {
    if (width(text) <= width) {
      return text;
    }
    int room = Math.max(0, width - ELLIPSIS.length());
    int head = 0;
    int used = 0;
    while (used + width(text.codePointAt(head)) <= room / 2) {
      used += width(text.codePointAt(head));
      head = text.offsetByCodePoints(head, 1);
    }
    int tail = text.length();
    while (used + width(text.codePointBefore(tail)) <= room) {
      used += width(text.codePointBefore(tail));
      tail = text.offsetByCodePoints(tail, -1);
    }
    return text.substring(0, head) + ELLIPSIS + text.substring(tail);
  }

  private static boolean isVisible(int c) {
    return switch (Character.getType(c)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      default -> true;
    };
  }

  // Java has no table of East Asian widths; these are the blocks that names and comments use.
  private static int width(int c) {
    if (c < 0x300) {
      return 1;
    } else if (Character.getType(c) == Character.NON_SPACING_MARK) {
      return 0;
    }
    boolean wide =
        Character.isIdeographic(c)
            || Character.isEmojiPresentation(c)
            || (c >= 0x3000 && c <= 0x30ff)
            || (c >= 0xac00 && c <= 0xd7a3)
            || (c >= 0xff01 && c <= 0xff60);
    return wide ? 2 : 1;
  }
}
