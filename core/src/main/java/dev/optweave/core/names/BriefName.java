package dev.optweave.core.names;

import java.util.List;

/** Picks the qualified name out of a demangled one, in one pass. */
final class BriefName {
  /** Scopes without a name, as the demangler and the reader of debug information write them. */
  private static final List<String> NAMELESS =
      List.of("(anonymous namespace)", "(lambda)", "(unnamed class)");

  private static final String OPERATOR = "operator";
  private static final List<String> QUALIFIERS =
      List.of(" const", " volatile", " restrict", " &&", " &", " noexcept");

  /** Each comes before those that it starts with. */
  private static final List<String> OPERATORS =
      List.of(
          "()", "[]", "<=>", "<<=", ">>=", "->*", "<<", ">>", "<=", ">=", "->", "<", ">", "==",
          "!=", "&&", "||", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=");

  private final String text;
  private final String suffix;
  private final StringBuilder name = new StringBuilder();
  private int at;

  /** In {@code operator unsigned long}, a blank does not end a return type. */
  private boolean inOperator;

  BriefName(String demangled) {
    int end = demangled.length();
    for (String mark : List.of(" [clone ", " [simd ", "@")) {
      int found = demangled.indexOf(mark);
      end = found > 0 ? Math.min(end, found) : end;
    }
    text = demangled.substring(0, end);
    suffix = demangled.substring(end);
  }

  String read() {
    String prefix = text.substring(0, prefixEnd());
    at = prefix.length();
    while (at < text.length()) {
      step();
    }
    return (name.isEmpty() ? text : prefix + name) + suffix;
  }

  /** The end of words such as "vtable for " or "non-virtual thunk to ", or 0. */
  private int prefixEnd() {
    for (int i = 0; i < text.length() && "(<:".indexOf(text.charAt(i)) < 0; i++) {
      if (text.startsWith(" for ", i) || text.startsWith(" to ", i)) {
        return text.indexOf(' ', i + 1) + 1;
      }
    }
    return 0;
  }

  private void step() {
    char c = text.charAt(at);
    if (c == '(' && NAMELESS.stream().anyMatch(scope -> text.startsWith(scope, at))) {
      copyTo(pastGroup(at));
    } else if (isOperatorAt(at)) {
      copyTo(pastOperator(at));
      inOperator = true;
    } else if (text.startsWith("[abi:", at)) {
      at = pastGroup(at);
    } else if (text.startsWith("{lambda", at)) {
      int end = pastGroup(at);
      name.append("{lambda").append(text, Math.max(text.lastIndexOf('#', end - 1), at + 7), end);
      at = end;
    } else if (c == '{') {
      copyTo(pastGroup(at));
    } else if (c == '<') {
      name.append("<…>");
      at = pastGroup(at);
    } else if (c == '(') {
      parentheses();
    } else if (c == ')') {
      // A function type, which has no name to pick.
      name.setLength(0);
      at = text.length();
    } else if ((c == ' ' || c == '*' || c == '&') && !inOperator) {
      name.setLength(0);
      at++;
    } else {
      copyTo(at + 1);
    }
  }

  private void parentheses() {
    boolean afterBlank = at > 0 && text.charAt(at - 1) == ' ';
    if (afterBlank && !inOperator && !text.startsWith("decltype (", at - "decltype ".length())) {
      // The name lies inside its return type: void (*handler<int>(int))(char).
      at++;
      return;
    }
    at = pastGroup(at);
    for (String qualifier : QUALIFIERS) {
      at += text.startsWith(qualifier, at) ? qualifier.length() : 0;
    }
    if (text.startsWith(")", at) || text.startsWith(" requires ", at)) {
      at = text.length();
    }
    inOperator = false;
  }

  private void copyTo(int end) {
    name.append(text, at, end);
    at = end;
  }

  private boolean isOperatorAt(int index) {
    return text.startsWith(OPERATOR, index)
        && !isWordPart(index - 1)
        && !isWordPart(index + OPERATOR.length());
  }

  private int pastOperator(int index) {
    int start = index + OPERATOR.length();
    // LLVM puts no blank between operator< and its template arguments.
    if (text.startsWith("<<", start) && isWordPart(start + 2)) {
      return start + 1;
    }
    for (String operator : OPERATORS) {
      if (text.startsWith(operator, start)) {
        return start + operator.length();
      }
    }
    return start;
  }

  /** The index after the bracket that closes the one here, or the text's length. */
  private int pastGroup(int open) {
    boolean angled = text.charAt(open) == '<';
    int angles = 0;
    int brackets = 0;
    int i = open;
    do {
      char c = text.charAt(i);
      if (c == 'o' && isOperatorAt(i)) {
        i = pastOperator(i);
        continue;
      }
      if (c == '(' || c == '[' || c == '{') {
        brackets++;
      } else if (c == ')' || c == ']' || c == '}') {
        brackets--;
      } else if (angled && brackets == 0 && (c == '<' || c == '>')) {
        int operator = i == open ? 0 : comparisonLength(i);
        angles += operator > 0 ? 0 : c == '<' ? 1 : -1;
        i += Math.max(operator - 1, 0);
      }
      i++;
    } while (i < text.length() && (brackets > 0 || angles > 0));
    return i;
  }

  /** The length of the operator here in an expression such as {@code (1)<(2)}; 0 for a bracket. */
  private int comparisonLength(int index) {
    if (text.startsWith("<<", index) || text.startsWith("=", index + 1)) {
      return 2;
    }
    char before = text.charAt(index - 1);
    if (text.charAt(index) == '<') {
      boolean call = text.startsWith("operator()", index - "operator()".length());
      return before == ')' && !call ? 1 : 0;
    }
    return text.startsWith(")>>(", index - 1) ? 2 : before == '-' ? 1 : 0;
  }

  private boolean isWordPart(int index) {
    return index >= 0
        && index < text.length()
        && Character.isJavaIdentifierPart(text.charAt(index));
  }
}
