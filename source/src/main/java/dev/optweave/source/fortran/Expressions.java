package dev.optweave.source.fortran;

import dev.optweave.source.FortranText.Statement;
import dev.optweave.source.fortran.Type.Base;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Goes through the expressions of one statement, left to right, and works out their types. It tells
 * {@link References} of each name and operator, which is how calls are found.
 */
final class Expressions {
  private static final Pattern NUMBER =
      Pattern.compile("\\d*+(\\.(?![a-z]++\\.)\\d*+)?+(?:([edq])[-+]?+\\d++)?+(?:_(\\w++))?+");
  private static final Pattern OPERATOR =
      Pattern.compile("\\.[a-z]++\\.|\\*\\*|//|[=/<>]=|[-+*/<>]");

  /** From the loosest to the tightest (Fortran 2018, table 10.1). Defined ones come before all. */
  private static final List<List<String>> LEVELS =
      List.of(
          List.of(".eqv.", ".neqv.", ".xor."),
          List.of(".or."),
          List.of(".and."),
          List.of(".not."),
          List.of("==", "/=", "<", "<=", ">", ">=", ".eq.", ".ne.", ".lt.", ".le.", ".gt.", ".ge."),
          List.of("//"),
          List.of("+", "-"),
          List.of("*", "/"),
          List.of("**"));

  private static final int CONCATENATION = 5;

  private record Operator(String text, int level, boolean unary, int at) {}

  /** What stands between two brackets, or the whole text. */
  private static final class Group {
    final int at;
    final Deque<Type> operands = new ArrayDeque<>(2);
    final Deque<Operator> operators = new ArrayDeque<>(2);
    final List<Argument> arguments = new ArrayList<>(2);

    /** The name before the bracket, or nothing. */
    String name = "";

    /** What stands before the {@code %} before that name, or directly before the bracket. */
    @Nullable Type receiver;

    boolean isArray;
    String keyword = "";
    boolean isRange;

    Group(int at) {
      this.at = at;
    }
  }

  private final References references;
  private final Statement statement;
  private final String text;
  private final Deque<Group> outer = new ArrayDeque<>();
  private Group group = new Group(0);
  private boolean afterOperand;
  private int at;
  private int operations;
  private int decisions;

  /** The role of the last name of the text that is scanned. */
  private References.Role lastRole = References.Role.VALUE;

  private int end;

  Expressions(References references, Statement statement) {
    this.references = references;
    this.statement = statement;
    text = statement.text();
  }

  /** The arithmetic operators with two operands so far. */
  int operations() {
    return operations;
  }

  /** The {@code .and.} and {@code .or.} operators so far. */
  int decisions() {
    return decisions;
  }

  /** Reads a list of expressions, and returns them as arguments. */
  List<Argument> scan(int from, int to, References.Role role) {
    group = new Group(from);
    afterOperand = false;
    lastRole = role;
    end = to;
    for (at = from; at < to; ) {
      step(text.charAt(at));
    }
    while (!outer.isEmpty()) {
      close();
    }
    endArgument();
    return group.arguments;
  }

  private void step(char c) {
    char next = Syntax.at(text, at + 1);
    if (Syntax.isLetter(c) || (c == '%' && Syntax.isLetter(next))) {
      name(c == '%');
    } else if (Syntax.isDigit(c) || (c == '.' && Syntax.isDigit(next))) {
      number();
    } else if (c == '"') {
      at++;
      if (next != '"') {
        push(Type.of(Base.CHARACTER, Type.ANY_KIND));
      }
    } else if (c == '(' || c == '[') {
      open("", afterOperand ? group.operands.poll() : null, at);
      group.isArray = c == '[' || (next == '/' && group.receiver == null);
      at += c == '(' && group.isArray ? 2 : 1;
    } else if (c == ')' || c == ']' || (c == '/' && next == ')')) {
      at += c == '/' ? 2 : 1;
      close();
    } else if (c == ',' || c == ':') {
      at++;
      group.isRange |= c == ':';
      if (c == ',') {
        endArgument();
      } else {
        reduce(Integer.MIN_VALUE);
      }
      afterOperand = false;
    } else {
      operator();
    }
  }

  private void name(boolean isComponent) {
    int start = isComponent ? at + 1 : at;
    String name = Syntax.name(text, start);
    Type receiver = isComponent && afterOperand ? group.operands.poll() : null;
    at = start + name.length();
    char next = at < end ? text.charAt(at) : ' ';
    if (next == '(') {
      open(name, isComponent && receiver == null ? Type.UNKNOWN : receiver, start);
      at++;
    } else if (next == '=' && Syntax.at(text, at + 1) != '=' && !isComponent) {
      group.keyword = name;
      at += Syntax.at(text, at + 1) == '>' ? 2 : 1;
    } else {
      push(references.of(receiver, name, null, role(), statement.lineAt(start)));
    }
  }

  private References.Role role() {
    return at >= end && outer.isEmpty() ? lastRole : References.Role.VALUE;
  }

  private void number() {
    Matcher number = NUMBER.matcher(text).region(at, end);
    at = number.lookingAt() ? Math.max(number.end(), at + 1) : at + 1;
    boolean isReal = number.group(1) != null || number.group(2) != null;
    int kind = "d".equals(number.group(2)) ? Type.DOUBLE_KIND : Type.DEFAULT_KIND;
    push(
        Type.of(
            isReal ? Base.REAL : Base.INTEGER,
            number.group(3) == null ? kind : references.kind(number.group(3))));
  }

  private void operator() {
    Matcher matcher = OPERATOR.matcher(text).region(at, end);
    if (!matcher.lookingAt()) {
      at++;
      return;
    }
    String operator = matcher.group();
    int start = at;
    at = matcher.end();
    int level = -1;
    for (int i = 0; i < LEVELS.size(); i++) {
      level = LEVELS.get(i).contains(operator) ? i : level;
    }
    if (operator.equals(".true.") || operator.equals(".false.")) {
      push(Type.of(Base.LOGICAL, Type.ANY_KIND));
    } else if (afterOperand) {
      reduce(operator.equals("**") ? level + 1 : level);
      group.operators.push(new Operator(operator, level, false, start));
      afterOperand = false;
    } else if (!operator.equals("*")) {
      group.operators.push(new Operator(operator, level < 0 ? LEVELS.size() : level, true, start));
    }
  }

  private void reduce(int level) {
    while (!group.operators.isEmpty() && group.operators.element().level >= level) {
      Operator operator = group.operators.pop();
      Type right = pop();
      List<Type> operands = operator.unary ? List.of(right) : List.of(pop(), right);
      Type defined =
          references.defined(
              Declarations.operator(operator.text), operands, statement.lineAt(operator.at));
      group.operands.push(defined != null ? defined : intrinsic(operator, operands));
    }
  }

  private Type intrinsic(Operator operator, List<Type> operands) {
    Type widened = operands.getFirst().widened(operands.getLast());
    if (operator.level < 0 || operator.level == LEVELS.size()) {
      return Type.UNKNOWN;
    } else if (operator.level > CONCATENATION) {
      operations += operator.unary ? 0 : 1;
      return widened;
    }
    decisions += operator.text.equals(".and.") || operator.text.equals(".or.") ? 1 : 0;
    Base base = operator.level == CONCATENATION ? Base.CHARACTER : Base.LOGICAL;
    return Type.of(base, Type.ANY_KIND).withRank(widened.rank());
  }

  private void open(String name, @Nullable Type receiver, int start) {
    outer.push(group);
    group = new Group(start);
    group.name = name;
    group.receiver = receiver;
    afterOperand = false;
  }

  private void close() {
    if (outer.isEmpty()) {
      return;
    }
    endArgument();
    Group closed = group;
    group = outer.pop();
    List<Argument> arguments = closed.arguments;
    Type first = arguments.isEmpty() ? Type.UNKNOWN : arguments.getFirst().type();
    if (!closed.name.isEmpty()) {
      push(
          references.of(
              closed.receiver, closed.name, arguments, role(), statement.lineAt(closed.at)));
    } else if (closed.receiver != null) {
      push(closed.receiver);
    } else if (closed.isArray) {
      push((arguments.stream().anyMatch(Argument::isRange) ? Type.UNKNOWN : first).withRank(1));
    } else if (arguments.size() == 2) {
      push(Type.of(Base.COMPLEX, Type.ANY_KIND));
    } else {
      push(first);
    }
  }

  private void endArgument() {
    reduce(Integer.MIN_VALUE);
    if (!group.operands.isEmpty() || group.isRange) {
      Type type = group.operands.size() == 1 ? pop() : Type.UNKNOWN;
      group.arguments.add(new Argument(group.keyword, type, group.isRange));
    }
    group.operands.clear();
    group.keyword = "";
    group.isRange = false;
  }

  private void push(Type operand) {
    group.operands.push(operand);
    afterOperand = true;
  }

  private Type pop() {
    return group.operands.isEmpty() ? Type.UNKNOWN : group.operands.pop();
  }
}
