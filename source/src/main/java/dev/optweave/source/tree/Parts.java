package dev.optweave.source.tree;

import static dev.optweave.source.tree.SyntaxTree.NONE;

import java.util.Arrays;

/** Names the children of functions, statements and calls. An absent part is NONE. */
public final class Parts {
  /**
   * The parts of an IF, SWITCH, WHILE, DO, FOR or RANGE_FOR.
   *
   * @param init the statement or expression that runs once, first
   * @param variable the VARIABLE that a condition declares, or that of a RANGE_FOR
   * @param condition for a RANGE_FOR, the range
   * @param step the third clause of a FOR
   * @param body for an IF, what runs if the condition holds
   */
  public record Control(int init, int variable, int condition, int step, int body, int otherwise) {}

  private Parts() {}

  /** The BLOCK or TRY of a function or lambda. */
  public static int body(SyntaxTree tree, int function) {
    int body = NONE;
    for (int child : tree.children(function)) {
      body = tree.kind(child).group() == Kind.Group.STATEMENT ? child : body;
    }
    return body;
  }

  /** Those of a function or lambda. */
  public static int[] parameters(SyntaxTree tree, int function) {
    int[] all =
        Arrays.stream(tree.children(function))
            .filter(child -> tree.kind(child) == Kind.PARAMETER)
            .toArray();
    // A function that returns a pointer to a function has that one's parameters as children too.
    int[] own = Arrays.stream(all).filter(p -> isLocalOf(tree, p, function)).toArray();
    return own.length > 0 ? own : all;
  }

  /** That of a VARIABLE or FIELD. */
  public static int initializer(SyntaxTree tree, int declaration) {
    int[] values = expressions(tree, declaration);
    return tree.is(declaration, Trait.INITIALIZED) ? at(values, values.length - 1) : NONE;
  }

  /** The expression that names what a CALL calls. */
  public static int callee(SyntaxTree tree, int call) {
    int[] all = expressions(tree, call);
    return tree.kind(call) == Kind.CALL ? at(all, isOperatorForm(tree, call, all) ? 1 : 0) : NONE;
  }

  /** The object whose method a CALL calls; NONE also where {@code this} is implied. */
  public static int receiver(SyntaxTree tree, int call) {
    int[] all = expressions(tree, call);
    if (!callsMethod(tree, call) || all.length == 0) {
      return NONE;
    } else if (isOperatorForm(tree, call, all)) {
      return all[0];
    }
    return tree.kind(all[0]) == Kind.MEMBER ? at(expressions(tree, all[0]), 0) : NONE;
  }

  /** Those of a CALL or CONSTRUCT, in the order of the parameters, and without the receiver. */
  public static int[] arguments(SyntaxTree tree, int call) {
    int callee = callee(tree, call);
    int receiver = receiver(tree, call);
    return Arrays.stream(expressions(tree, call))
        .filter(child -> child != callee && child != receiver)
        .toArray();
  }

  /**
   * In a FOR that a macro writes with clauses left out, their roles are inferred from their form.
   */
  public static Control control(SyntaxTree tree, int statement) {
    int[] all = tree.children(statement);
    int variable =
        Arrays.stream(all).filter(c -> tree.kind(c) == Kind.VARIABLE).findFirst().orElse(NONE);
    int[] rest = Arrays.stream(all).filter(c -> isCode(tree.kind(c))).toArray();
    int last = rest.length - 1;
    return switch (tree.kind(statement)) {
      case DO -> new Control(NONE, NONE, at(rest, 1), NONE, at(rest, 0), NONE);
      case FOR -> forLoop(tree, statement, variable, rest);
      case IF -> {
        int first = hasInit(tree, rest) ? 1 : 0;
        // "if consteval" has no condition.
        int then = first <= last && tree.kind(rest[first]).isExpression() ? first + 1 : first;
        int condition = then > first ? rest[first] : NONE;
        yield new Control(
            at(rest, first - 1), variable, condition, NONE, at(rest, then), at(rest, then + 1));
      }
      default ->
          new Control(at(rest, last - 2), variable, at(rest, last - 1), NONE, at(rest, last), NONE);
    };
  }

  private static boolean hasInit(SyntaxTree tree, int[] parts) {
    if (parts.length != 3) {
      return parts.length > 3;
    }
    return !tree.kind(parts[0]).isExpression()
        || (tree.kind(parts[1]).isExpression()
            && !tree.is(parts[1], Trait.FROM_MACRO)
            && semicolons(tree.source(parts[0]), tree.end(parts[0]), tree.start(parts[1])) > 0);
  }

  private static Control forLoop(SyntaxTree tree, int loop, int variable, int[] parts) {
    int[] clauses = {NONE, NONE, NONE};
    int count = Math.min(parts.length - 1, clauses.length);
    int clause = -1;
    for (int i = 0; i < count; i++) {
      int part = parts[i];
      int role;
      if (tree.kind(part) == Kind.DECLARATIONS) {
        role = 0;
      } else if (tree.is(loop, Trait.FROM_MACRO)) {
        role = likelyClause(tree, part);
      } else if (i == 0) {
        role = semicolons(tree.source(loop), tree.start(loop), tree.start(part));
      } else {
        // A declaration's extent takes in its semicolon.
        int inside = tree.kind(parts[i - 1]) == Kind.DECLARATIONS ? 1 : 0;
        int between = semicolons(tree.source(loop), tree.end(parts[i - 1]), tree.start(part));
        role = clause + inside + between;
      }
      boolean isLateAssignment = role == 0 && i > 0;
      clause = Math.clamp(isLateAssignment ? 2 : role, clause + 1, clauses.length - (count - i));
      clauses[clause] = part;
    }
    int body = at(parts, parts.length - 1);
    return new Control(clauses[0], variable, clauses[1], clauses[2], body, NONE);
  }

  private static int likelyClause(SyntaxTree tree, int expression) {
    Operator operator = tree.operator(expression);
    if (operator == Operator.ASSIGN || operator == Operator.COMMA) {
      return 0;
    }
    return operator.isAssignment() || operator.isStep() ? 2 : 1;
  }

  private static int semicolons(SourceFile file, int from, int to) {
    return from >= to || to > file.size()
        ? 0
        : (int) Trivia.code(file.bytes(), from, to).chars().filter(c -> c == ';').count();
  }

  /** Whether it is written {@code a + b}, where the callee comes after the first operand. */
  private static boolean isOperatorForm(SyntaxTree tree, int call, int[] parts) {
    return parts.length > 1
        && tree.kind(parts[1]) == Kind.NAME
        && tree.name(call).startsWith("operator")
        && tree.name(parts[1]).equals(tree.name(call));
  }

  private static boolean callsMethod(SyntaxTree tree, int call) {
    int entity = tree.entity(call);
    return tree.kind(call) == Kind.CALL
        && entity != NONE
        && tree.entities().kind(entity).isFunction()
        && tree.entities().kind(entity) != Kind.FUNCTION;
  }

  private static boolean isLocalOf(SyntaxTree tree, int local, int function) {
    int entity = tree.entity(local);
    return entity != NONE && tree.entities().scope(entity) == tree.entity(function);
  }

  private static boolean isCode(Kind kind) {
    return kind.isExpression() || kind.group() == Kind.Group.STATEMENT;
  }

  private static int[] expressions(SyntaxTree tree, int node) {
    return Arrays.stream(tree.children(node)).filter(c -> tree.kind(c).isExpression()).toArray();
  }

  private static int at(int[] nodes, int index) {
    return index >= 0 && index < nodes.length ? nodes[index] : NONE;
  }
}
