package dev.optweave.source.fortran;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Evaluates the expression of an {@code #if}, once its macros are replaced. */
final class Condition {
  private static final Pattern TOKEN = Pattern.compile("\\w++|&&|\\|\\||[<>=!]=|[-+*/%<>!()]");
  private static final Pattern NUMBER = Pattern.compile("(\\d{1,18})[uUlL]*+");

  /** From the loosest to the tightest. */
  private static final List<List<String>> LEVELS =
      List.of(
          List.of("("),
          List.of("||"),
          List.of("&&"),
          List.of("==", "!="),
          List.of("<", ">", "<=", ">="),
          List.of("+", "-"),
          List.of("*", "/", "%"),
          List.of("!", "negate"));

  private final Deque<Long> values = new ArrayDeque<>();
  private final Deque<String> operators = new ArrayDeque<>();

  private Condition() {}

  /** A name that is left counts as 0, as does what is missing. */
  static boolean holds(String expression) {
    Condition condition = new Condition();
    boolean afterValue = false;
    for (Matcher tokens = TOKEN.matcher(expression); tokens.find(); ) {
      String token = tokens.group();
      if (token.equals(")")) {
        condition.reduce(1);
        condition.operators.poll();
      } else if (level(token) < 0) {
        Matcher number = NUMBER.matcher(token);
        condition.values.push(number.matches() ? Long.parseLong(number.group(1)) : 0L);
      } else if (afterValue) {
        condition.reduce(Math.max(1, level(token)));
        condition.operators.push(token);
      } else if (!token.equals("+")) {
        condition.operators.push(token.equals("-") ? "negate" : token);
      }
      afterValue = level(token) < 0;
    }
    condition.reduce(1);
    return condition.pop() != 0;
  }

  private void reduce(int level) {
    while (!operators.isEmpty() && level(operators.element()) >= level) {
      String operator = operators.pop();
      long right = pop();
      long left = level(operator) == LEVELS.size() - 1 ? 0 : pop();
      values.push(
          switch (operator) {
            case "+" -> left + right;
            case "-", "negate" -> left - right;
            case "*" -> left * right;
            case "/" -> right == 0 ? 0 : left / right;
            case "%" -> right == 0 ? 0 : left % right;
            default -> compare(operator, left, right) ? 1L : 0L;
          });
    }
  }

  private static boolean compare(String operator, long left, long right) {
    return switch (operator) {
      case "||" -> left != 0 || right != 0;
      case "&&" -> left != 0 && right != 0;
      case "!=" -> left != right;
      case "<" -> left < right;
      case ">" -> left > right;
      case "<=" -> left <= right;
      case ">=" -> left >= right;
      default -> left == right;
    };
  }

  private long pop() {
    return values.isEmpty() ? 0 : values.pop();
  }

  private static int level(String token) {
    for (int level = 0; level < LEVELS.size(); level++) {
      if (LEVELS.get(level).contains(token)) {
        return level;
      }
    }
    return -1;
  }
}
