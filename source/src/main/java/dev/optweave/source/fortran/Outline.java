package dev.optweave.source.fortran;

import dev.optweave.source.FortranText.Statement;
import dev.optweave.source.fortran.Scope.Kind;
import dev.optweave.source.fortran.Symbol.Attribute;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sorts the statements of a file into scopes. What their names mean is left for later. */
final class Outline {
  /** Names are looked up through every scope around them. */
  private static final int DEEPEST = 256;

  private static final Pattern END_UNIT =
      Pattern.compile(
          "end(?:(?:subroutine|function|program|procedure|module|submodule|blockdata)[\\w$]*+)?+");
  private static final Pattern END_CONSTRUCT =
      Pattern.compile("end(?:block|associate|select)[\\w$]*+");
  private static final Pattern SELECT = Pattern.compile("select(?:case|type|rank)(?=\\()");
  private static final Pattern GUARD = Pattern.compile("(type|class)is(?=\\()|classdefault");

  private final Unit unit;
  private final Deque<Scope> open = new ArrayDeque<>();

  Outline(Unit unit) {
    this.unit = unit;
  }

  void read(List<Statement> statements) {
    for (Statement statement : statements) {
      if (open.size() > DEEPEST) {
        unit.complain(
            statement.line(), "nested more than " + DEEPEST + " deep; the rest is left out");
        return;
      }
      open.forEach(scope -> scope.lastLine = statement.lastLine());
      read(statement, statement.text().substring(Syntax.start(statement.text())));
    }
    if (open.peekLast() instanceof Scope outermost) {
      unit.complain(outermost.line, outermost.name + " has no end statement");
    }
  }

  private void read(Statement statement, String text) {
    if (!text.startsWith("format(") && text.chars().anyMatch(c -> c > '~')) {
      unit.complain(statement.line(), "this statement has a character that is not ASCII");
    }
    Scope scope = open.peek();
    boolean assigns = Syntax.assignment(text, 0) >= 0;
    if (!assigns && (ends(text) || starts(statement, text, scope))) {
      return;
    }
    if (scope == null) {
      // A main program needs no first statement.
      scope = push(Kind.PROGRAM, "main", statement);
    }
    if (assigns || !(declares(statement, text, scope) || opensConstruct(statement, text, scope))) {
      act(statement, scope);
    }
  }

  private boolean ends(String text) {
    if (!text.startsWith("end")) {
      return false;
    }
    Kind kind = open.isEmpty() ? null : open.element().kind;
    if ((kind == Kind.TYPE && text.startsWith("endtype"))
        || (kind == Kind.INTERFACE && text.startsWith("endinterface"))) {
      open.pop();
      return true;
    }
    if (!END_UNIT.matcher(text).matches()
        || (kind == Kind.CONSTRUCT && text.startsWith("endblock"))) {
      return false;
    }
    while (open.poll() instanceof Scope closed && isPartOfUnit(closed.kind)) {
      unit.complain(closed.line, "this construct has no end statement");
    }
    return true;
  }

  private static boolean isPartOfUnit(Kind kind) {
    return kind == Kind.CONSTRUCT || kind == Kind.TYPE || kind == Kind.INTERFACE;
  }

  /** Whether a statement starts a program unit or a procedure, where one can start. */
  private boolean starts(Statement statement, String text, @Nullable Scope host) {
    if (host != null
        && host.kind != Kind.INTERFACE
        && (host.containsLine == 0 || host.kind == Kind.TYPE)) {
      return false;
    }
    if (Heading.procedure(statement, text, unit, host) instanceof Scope procedure) {
      open.push(add(procedure));
    } else if (host != null) {
      return startsSeparate(statement, text, host);
    } else if (text.startsWith("module") && Syntax.isName(text)) {
      push(Kind.MODULE, text.substring("module".length()), statement);
    } else if (text.startsWith("submodule(")) {
      int group = "submodule".length();
      push(Kind.SUBMODULE, Syntax.name(text, Syntax.pastGroup(text, group)), statement).parent =
          Syntax.group(text, group);
    } else if (text.startsWith("program")) {
      push(Kind.PROGRAM, Syntax.name(text, "program".length()), statement);
    } else if (text.startsWith("blockdata")) {
      push(Kind.BLOCK_DATA, Syntax.name(text, "blockdata".length()), statement);
    } else {
      return false;
    }
    return true;
  }

  private boolean startsSeparate(Statement statement, String text, Scope host) {
    int keyword = text.indexOf("procedure") + "procedure".length();
    if (!text.startsWith("moduleprocedure") && !text.startsWith("procedure")) {
      return false;
    } else if (host.kind == Kind.INTERFACE) {
      Syntax.items(Syntax.after(text, keyword)).forEach(name -> addSpecific(host, name));
    } else {
      push(Kind.SEPARATE, Syntax.name(text, keyword), statement).separate = true;
    }
    return true;
  }

  private boolean declares(Statement statement, String text, Scope scope) {
    if (text.equals("contains")) {
      scope.containsLine = statement.line();
    } else if (text.startsWith("interface") || text.equals("abstractinterface")) {
      String name = text.startsWith("interface") ? text.substring("interface".length()) : "";
      push(Kind.INTERFACE, Declarations.genericName(name), statement);
    } else if (text.startsWith("type") && !text.startsWith("type(") && !isGuard(text)) {
      derivedType(statement, text, scope);
    } else if (text.startsWith("entry") && scope.isProcedure()) {
      add(Heading.entry(statement, text, scope));
    } else {
      return Declarations.enter(scope, statement, text);
    }
    return true;
  }

  private void derivedType(Statement statement, String text, Scope scope) {
    String name = Syntax.name(Syntax.after(text, "type".length()), 0);
    Scope type = push(Kind.TYPE, name, statement);
    scope.declare(name, statement.line()).derivedType = type;
    for (String attribute : Syntax.items(text.substring(0, Math.max(0, text.indexOf("::"))))) {
      if (attribute.startsWith("extends(")) {
        type.parent = Syntax.group(attribute, "extends".length());
      } else if (attribute.equals("public") || attribute.equals("private")) {
        scope.statedPublic.put(name, attribute.equals("public"));
      }
    }
  }

  private boolean isGuard(String text) {
    return open.element().kind == Kind.CONSTRUCT && GUARD.matcher(text).lookingAt();
  }

  /** The statement that opens a construct is an action in it, where it finds the new names. */
  private boolean opensConstruct(Statement statement, String text, Scope scope) {
    Matcher select = SELECT.matcher(text);
    if (text.equals("block")) {
      push(Kind.CONSTRUCT, "", statement);
    } else if (text.startsWith("associate(")) {
      Scope construct = push(Kind.CONSTRUCT, "", statement);
      for (String item : Syntax.items(Syntax.group(text, "associate".length()))) {
        associate(construct, Syntax.name(item, 0));
      }
    } else if (select.lookingAt()) {
      boolean names = !text.startsWith("selectcase");
      Scope construct =
          push(Kind.CONSTRUCT, names ? Syntax.name(text, select.end() + 1) : "", statement);
      associate(construct, construct.name);
    } else if (isGuard(text)) {
      guard(statement, text, scope);
    } else if (scope.kind == Kind.CONSTRUCT && END_CONSTRUCT.matcher(text).matches()) {
      open.pop();
    } else {
      return false;
    }
    act(statement, open.element());
    return true;
  }

  /** A guard's scope takes the place of the last one, so that the construct's end closes it. */
  private void guard(Statement statement, String text, Scope last) {
    boolean isFirst = !last.isGuarded;
    Scope guarded =
        add(
            new Scope(
                Kind.CONSTRUCT, last.name, unit, isFirst ? last : last.host, statement.line()));
    guarded.isGuarded = true;
    open.pop();
    open.push(guarded);
    if (!text.startsWith("classdefault")) {
      associate(guarded, guarded.name).type = text.replaceFirst("is", "");
    }
  }

  private static Symbol associate(Scope construct, String name) {
    Symbol symbol = construct.declare(name, construct.line);
    symbol.attributes.add(Attribute.ASSOCIATE);
    symbol.rank = Type.ANY_RANK;
    return symbol;
  }

  private void act(Statement statement, Scope scope) {
    Scope owner = scope;
    while (owner.kind == Kind.CONSTRUCT && owner.host != null) {
      owner = owner.host;
    }
    if (owner.isDefinition()) {
      owner.actions.add(new Scope.Action(statement, scope));
    } else {
      unit.complain(statement.line(), "this statement is not understood");
    }
  }

  private Scope push(Kind kind, String name, Statement statement) {
    open.push(add(new Scope(kind, name, unit, open.peek(), statement.line())));
    return open.element();
  }

  private Scope add(Scope scope) {
    unit.scopes.add(scope);
    Scope owner = scope.host;
    if (owner != null && scope.isProcedure()) {
      if (owner.kind == Kind.INTERFACE && owner.host != null) {
        addSpecific(owner, scope.name);
        owner = owner.host;
      }
      // The interface of a separate procedure says more than its definition.
      if (scope.kind != Kind.SEPARATE) {
        owner.declare(scope.name, scope.line).procedure = scope;
      }
    }
    return scope;
  }

  private static void addSpecific(Scope generic, String name) {
    if (!generic.name.isEmpty() && generic.host != null) {
      generic.host.declare(generic.name, generic.line).specifics.add(name);
    }
  }
}
