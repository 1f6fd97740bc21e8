package dev.optweave.source.fortran;

import dev.optweave.source.FortranText.Statement;
import dev.optweave.source.SourceLoop;
import dev.optweave.source.fortran.References.Role;
import dev.optweave.source.program.Metrics;
import dev.optweave.source.program.ProgramFunction.Loop;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Goes through the executable statements of a procedure, for its calls, loops and metrics. */
final class Body {
  /** Statements that are a keyword and expressions. */
  private static final Pattern PLAIN =
      Pattern.compile(
          "allocate|deallocate|nullify|read|write|print|open|close|inquire|rewind|backspace|endfile"
              + "|flush|wait|return|errorstop|stop|pause|sync[a-z]*+|lock|unlock|event[a-z]*+"
              + "|formteam|changeteam");

  /** Statements that hold no expression. */
  private static final Pattern BARE =
      Pattern.compile(
          "continue|failimage|cycle|exit|else|end|block|critical|assign|(case|class|rank)default");

  private static final Pattern END_BRANCH = Pattern.compile("end(if|select|where)");
  private static final Pattern DO = Pattern.compile("do\\d*+,?+(while(?=\\()|concurrent(?=\\())?+");
  private static final Pattern CHOICE =
      Pattern.compile("(elseif|elsewhere|case|typeis|classis|rank)(?=\\()");
  private static final Pattern CONDITION = Pattern.compile("(if|where|forall)(?=\\()");
  private static final Pattern SELECTION = Pattern.compile("(associate|select[a-z]{4})(?=\\()");

  /** An {@code if} can govern a {@code where}, and that an assignment. */
  private static final int MOST_CONDITIONS = 2;

  private final Scope procedure;
  private final Types types;
  private final References references;
  private final List<Loop> loops = new ArrayList<>();
  private int complexity = 1;
  private int nesting;
  private long operations;

  /** The branching constructs that are open. */
  private int branches;

  private int lastLoop = -1;

  Body(Scope procedure, Types types, References references) {
    this.procedure = procedure;
    this.types = types;
    this.references = references;
    procedure.actions.forEach(this::read);
  }

  List<Loop> loops() {
    return loops;
  }

  Metrics metrics() {
    int lines = procedure.ownLine(procedure.lastLine) - procedure.ownLine(procedure.line) + 1;
    return new Metrics(Math.max(lines, 1), complexity, nesting, operations);
  }

  private void read(Scope.Action action) {
    Statement statement = action.statement();
    String text = statement.text();
    int depth = procedure.unit.loopDepth(statement.loop());
    if (statement.loop() > lastLoop) {
      lastLoop = statement.loop();
      SourceLoop loop = procedure.unit.loops.get(lastLoop);
      loops.add(
          new Loop(procedure.ownLine(loop.line()), procedure.ownLine(loop.lastLine()), depth));
      complexity++;
    }
    references.enter(action.scope());
    Expressions expressions = new Expressions(references, statement);
    int at = Syntax.start(text);
    int inline = 0;
    Matcher condition = CONDITION.matcher(text);
    for (int i = 0;
        i < MOST_CONDITIONS && Syntax.assignment(text, at) < 0 && starts(condition, text, at);
        i++) {
      at = Syntax.pastGroup(text, condition.end());
      expressions.scan(condition.end(), at, Role.VALUE);
      if (!condition.group().equals("forall")) {
        complexity++;
        inline++;
      }
    }
    if (inline > 0 && (at == text.length() || text.substring(at).equals("then"))) {
      branches++;
      inline--;
    } else if (at < text.length()) {
      act(action, expressions, at);
    }
    nesting = Math.max(nesting, depth + branches + inline);
    complexity += expressions.decisions();
    operations += expressions.operations() * Metrics.weight(depth);
  }

  private void act(Scope.Action action, Expressions expressions, int at) {
    Statement statement = action.statement();
    String text = statement.text();
    int equals = Syntax.assignment(text, at);
    Matcher keyword = PLAIN.matcher(text);
    if (equals >= 0) {
      assign(statement, expressions, at, equals);
    } else if (text.startsWith("call", at)) {
      expressions.scan(at + "call".length(), text.length(), Role.CALLED);
    } else if (starts(keyword, text, at) || starts(keyword.usePattern(DO), text, at)) {
      boolean isConcurrent = keyword.group().endsWith("concurrent");
      int end = isConcurrent ? Syntax.pastGroup(text, keyword.end()) : text.length();
      expressions.scan(keyword.end(), end, Role.VALUE);
    } else if (starts(keyword.usePattern(CHOICE), text, at)) {
      complexity++;
      if (keyword.group().startsWith("else")) {
        expressions.scan(keyword.end(), Syntax.pastGroup(text, keyword.end()), Role.VALUE);
      }
    } else if (starts(keyword.usePattern(SELECTION), text, at)) {
      branches += keyword.group().startsWith("select") ? 1 : 0;
      select(action.scope(), expressions, keyword.end(), Syntax.pastGroup(text, keyword.end()));
    } else if (starts(keyword.usePattern(END_BRANCH), text, at)) {
      branches = Math.max(0, branches - 1);
    } else if (text.startsWith("goto", at)) {
      int labels = at + "goto".length();
      complexity += Syntax.items(Syntax.group(text, labels)).size();
      expressions.scan(Syntax.pastGroup(text, labels), text.length(), Role.VALUE);
    } else if (Syntax.isDigit(text.charAt(at))) {
      // An arithmetic if, which has counted for two of its ways.
      complexity +=
          Math.max(0, (int) Syntax.items(text.substring(at)).stream().distinct().count() - 2);
    } else if (!starts(keyword.usePattern(BARE), text, at)
        && !procedure.unit.source.macros().hasParameters(Syntax.name(text, at))) {
      procedure.unit.complain(statement.line(), "this statement is not understood");
    }
  }

  private void assign(Statement statement, Expressions expressions, int at, int equals) {
    String text = statement.text();
    boolean points = text.startsWith("=>", equals);
    List<Argument> left = expressions.scan(at, equals, Role.ASSIGNED);
    List<Argument> right = expressions.scan(equals + (points ? 2 : 1), text.length(), Role.VALUE);
    if (!points && left.size() == 1 && right.size() == 1) {
      List<Type> sides = List.of(left.getFirst().type(), right.getFirst().type());
      references.defined("assignment(=)", sides, statement.line());
    }
  }

  /** Reads selectors, whose names are those outside their construct. */
  private void select(Scope construct, Expressions expressions, int open, int end) {
    references.enter(construct.host == null ? construct : construct.host);
    for (Argument selector : expressions.scan(open + 1, end - 1, Role.VALUE)) {
      String name = selector.keyword().isEmpty() ? construct.name : selector.keyword();
      if (construct.symbols.get(name) instanceof Symbol symbol) {
        types.associate(symbol, selector.type());
      }
    }
  }

  private static boolean starts(Matcher keyword, String text, int at) {
    return keyword.region(at, text.length()).lookingAt();
  }
}
