package dev.optweave.source.fortran;

import java.util.ArrayList;
import java.util.List;

/** Finds the parts of a statement, which has no blanks and nothing inside its strings. */
final class Syntax {
  private Syntax() {}

  static boolean isLetter(char c) {
    return c >= 'a' && c <= 'z';
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  /** The character at an index, or a blank outside the text. */
  static char at(String text, int index) {
    return index >= 0 && index < text.length() ? text.charAt(index) : ' ';
  }

  /** Where the letters, digits and underscores from an index on end. */
  static int wordEnd(String text, int from) {
    int end = from;
    for (char c = at(text, end); isLetter(c) || isDigit(c) || c == '_' || c == '$'; ) {
      c = at(text, ++end);
    }
    return end;
  }

  static int digitsEnd(String text, int from) {
    int end = from;
    while (isDigit(at(text, end))) {
      end++;
    }
    return end;
  }

  /** The name that starts at an index, or nothing. */
  static String name(String text, int from) {
    return isLetter(at(text, from)) ? text.substring(from, wordEnd(text, from)) : "";
  }

  static boolean isName(String text) {
    return !text.isEmpty() && name(text, 0).length() == text.length();
  }

  /** The index after the bracket that closes the one at an index, which it is if none opens. */
  static int pastGroup(String text, int open) {
    if (depthChange(at(text, open)) <= 0) {
      return open;
    }
    int depth = 0;
    for (int i = open; i < text.length(); i++) {
      depth += depthChange(text.charAt(i));
      if (depth == 0) {
        return i + 1;
      }
    }
    return text.length();
  }

  /** What stands in the brackets that open at an index, or nothing. */
  static String group(String text, int open) {
    int end = pastGroup(text, open);
    return end - open < 2 ? "" : text.substring(open + 1, end - 1);
  }

  /** The first index outside brackets at which a text stands, or -1. */
  static int find(String text, String wanted, int from) {
    int depth = 0;
    for (int i = from; i < text.length(); i++) {
      if (depth == 0 && text.startsWith(wanted, i)) {
        return i;
      }
      depth += depthChange(text.charAt(i));
    }
    return -1;
  }

  /** The parts between the commas outside brackets. */
  static List<String> items(String text) {
    List<String> items = new ArrayList<>();
    for (int from = 0; from < text.length(); ) {
      int comma = find(text, ",", from);
      int end = comma < 0 ? text.length() : comma;
      items.add(text.substring(from, end));
      from = end + 1;
    }
    return items;
  }

  /** What follows {@code ::} or, without one, a keyword of some length. */
  static String after(String text, int keywordLength) {
    int colons = find(text, "::", 0);
    return text.substring(colons < 0 ? keywordLength : colons + 2);
  }

  /** Where the label and the construct's name end. */
  static int start(String text) {
    int label = digitsEnd(text, 0);
    int name = label + name(text, label).length();
    return name > label && at(text, name) == ':' && at(text, name + 1) != ':' ? name + 1 : label;
  }

  /**
   * The index of the equals sign if an assignment starts at an index, else -1. Fortran has no
   * reserved words, so this is asked before any keyword is looked for.
   */
  static int assignment(String text, int from) {
    int end = from;
    do {
      int part = end == from ? end : end + 1;
      end = part + name(text, part).length();
      if (end == part) {
        return -1;
      }
      while (depthChange(at(text, end)) > 0) {
        end = pastGroup(text, end);
      }
    } while (at(text, end) == '%');
    return at(text, end) == '=' && find(text, ",", end) < 0 ? end : -1;
  }

  private static int depthChange(char c) {
    return c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
  }
}
