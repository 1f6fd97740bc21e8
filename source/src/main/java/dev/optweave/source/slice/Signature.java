package dev.optweave.source.slice;

import java.util.ArrayList;
import java.util.List;

/** Takes apart a function's type as clang spells it, such as {@code int &(const char *, int)}. */
final class Signature {
  private Signature() {}

  static boolean returnsReference(String type) {
    int open = parametersStart(type);
    return open > 0 && type.charAt(open - 1) == '&';
  }

  /** Without the {@code ...} of a variadic function; none if it is no function's type. */
  static List<String> parameters(String type) {
    List<String> parameters = new ArrayList<>();
    int from = parametersStart(type) + 1;
    int depth = 0;
    for (int i = from; from > 0 && depth >= 0 && i < type.length(); i++) {
      depth += nesting(type.charAt(i));
      if (depth < 0 || (depth == 0 && type.charAt(i) == ',')) {
        parameters.add(type.substring(from, i).strip());
        from = i + 1;
      }
    }
    parameters.removeIf(it -> it.isEmpty() || it.equals("...") || it.equals("void"));
    return parameters;
  }

  /** The same for a function and for a pointer to it. */
  static String shape(String type) {
    int open = parametersStart(type);
    String result = type.substring(0, Math.max(open, 0)).replaceFirst("\\([*&].*", "");
    return result.strip() + parameters(type);
  }

  /** The first parenthesis outside others that starts no pointer's declarator or unnamed scope. */
  private static int parametersStart(String type) {
    int depth = 0;
    for (int i = 0; i < type.length(); i++) {
      if (depth == 0
          && type.charAt(i) == '('
          && !type.startsWith("(*", i)
          && !type.startsWith("(&", i)
          && !type.startsWith("(anonymous ", i)) {
        return i;
      }
      depth += nesting(type.charAt(i));
    }
    return -1;
  }

  private static int nesting(char c) {
    return c == '(' || c == '<' ? 1 : c == ')' || c == '>' ? -1 : 0;
  }
}
