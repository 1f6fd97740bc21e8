package dev.optweave.source.fortran;

import dev.optweave.source.FortranText.Statement;
import dev.optweave.source.fortran.Symbol.Attribute;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Enters the specification statements (Fortran 2018, 8) into their scope. */
final class Declarations {
  private static final Pattern TYPE =
      Pattern.compile(
          "integer|real|doubleprecision|doublecomplex|complex|logical|character|byte"
              + "|(?:type|class)(?=\\()");
  private static final Pattern ATTRIBUTE =
      Pattern.compile(
          "dimension|external|intrinsic|pointer|allocatable|target|optional|enumerator|final");
  private static final Pattern IGNORED =
      Pattern.compile(
          "implicit|import|intent\\(|save|data|format\\(|equivalence\\(|namelist/|sequence|value"
              + "|volatile|protected|bind\\(|contiguous|codimension|asynchronous|enum,|endenum");
  private static final Map<String, Attribute> ATTRIBUTES =
      Map.of(
          "external", Attribute.EXTERNAL,
          "intrinsic", Attribute.INTRINSIC,
          "parameter", Attribute.PARAMETER,
          "enumerator", Attribute.PARAMETER,
          "pointer", Attribute.POINTER,
          "optional", Attribute.OPTIONAL,
          "deferred", Attribute.DEFERRED,
          "nopass", Attribute.NOPASS,
          "non_overridable", Attribute.NON_OVERRIDABLE);
  private static final Map<String, String> OPERATORS =
      Map.of(".eq.", "==", ".ne.", "/=", ".lt.", "<", ".le.", "<=", ".gt.", ">", ".ge.", ">=");

  private final Scope scope;
  private final Statement statement;
  private final String text;

  private Declarations(Scope scope, Statement statement, String text) {
    this.scope = scope;
    this.statement = statement;
    this.text = text;
  }

  /**
   * Whether a statement is a declaration, which is then entered.
   *
   * @param text the statement without its label; no assignment
   */
  static boolean enter(Scope scope, Statement statement, String text) {
    return new Declarations(scope, statement, text).enter();
  }

  /** Where the type that starts at an index ends, or that index if none does. */
  static int typeEnd(String text, int from) {
    Matcher type = TYPE.matcher(text).region(from, text.length());
    if (!type.lookingAt()) {
      return from;
    }
    int end = type.end();
    return Syntax.at(text, end) == '*'
        ? Math.max(Syntax.digitsEnd(text, end + 1), Syntax.pastGroup(text, end + 1))
        : Syntax.pastGroup(text, end);
  }

  /** The name of the generic that defines an operator, whichever way that is spelled. */
  static String operator(String spelled) {
    return "operator(" + OPERATORS.getOrDefault(spelled, spelled) + ")";
  }

  /** A name, or a generic such as {@code operator(+)}. */
  static String genericName(String text) {
    return text.startsWith("operator(") ? operator(Syntax.group(text, "operator".length())) : text;
  }

  private boolean enter() {
    int typeEnd = typeEnd(text, 0);
    Matcher attribute = ATTRIBUTE.matcher(text);
    if (typeEnd > 0) {
      entities(typeEnd, text.substring(0, typeEnd), "");
    } else if (text.startsWith("use")) {
      use();
    } else if (text.startsWith("procedure")) {
      procedures();
    } else if (text.startsWith("generic")) {
      generic();
    } else if (text.startsWith("common")) {
      common();
    } else if (text.startsWith("parameter(")) {
      for (String item : Syntax.items(Syntax.group(text, "parameter".length()))) {
        apply(entity(item, statement.line()), "parameter");
      }
    } else if (text.startsWith("pointer(")) {
      for (String pair : Syntax.items(text.substring("pointer".length()))) {
        Syntax.items(Syntax.group(pair, 0)).forEach(item -> entity(item, statement.line()));
      }
    } else if (text.startsWith("public") || text.startsWith("private")) {
      access(text.startsWith("public"));
    } else if (attribute.lookingAt()) {
      if (!attribute.group().equals("final")) {
        entities(attribute.end(), "", attribute.group());
      }
    } else if (!IGNORED.matcher(text).lookingAt()) {
      // A type that a macro with parameters stands for.
      boolean declares = Syntax.find(text, "::", 0) > 0;
      if (declares) {
        entities(Syntax.pastGroup(text, Syntax.wordEnd(text, 0)), "", "");
      }
      return declares;
    }
    return true;
  }

  private List<Symbol> entities(int from, String type, String attribute) {
    int colons = Syntax.find(text, "::", from);
    List<String> attributes = colons < 0 ? List.of() : Syntax.items(text.substring(from, colons));
    int at = colons < 0 ? from : colons + 2;
    List<Symbol> symbols = new ArrayList<>();
    for (String item : Syntax.items(text.substring(at))) {
      if (Syntax.isLetter(Syntax.at(item, 0))) {
        int line = statement.lineAt(statement.text().length() - text.length() + at);
        Symbol symbol = scope.declare(Syntax.name(item, 0), line);
        symbol.type = type.isEmpty() ? symbol.type : type;
        apply(symbol, attribute);
        attributes.forEach(each -> apply(symbol, each));
        symbols.add(entity(item, line));
      }
      at += item.length() + 1;
    }
    return symbols;
  }

  /** Such as {@code a(n,m)=0}. */
  private Symbol entity(String item, int line) {
    Symbol symbol = scope.declare(Syntax.name(item, 0), line);
    if (Syntax.at(item, symbol.name.length()) == '(') {
      symbol.rank = rank(Syntax.group(item, symbol.name.length()));
    }
    int equals = Syntax.find(item, "=", 0);
    if (equals > 0) {
      symbol.value = item.substring(equals + (item.startsWith("=>", equals) ? 2 : 1));
    }
    return symbol;
  }

  private void apply(Symbol symbol, String attribute) {
    String name = Syntax.name(attribute, 0);
    String inside = Syntax.group(attribute, name.length());
    if (ATTRIBUTES.get(name) instanceof Attribute known) {
      symbol.attributes.add(known);
    } else if (name.equals("dimension") && !inside.isEmpty()) {
      symbol.rank = rank(inside);
    } else if (name.equals("pass")) {
      symbol.passed = inside;
    } else if (name.equals("public") || name.equals("private")) {
      scope.statedPublic.put(symbol.name, name.equals("public"));
    }
  }

  private static int rank(String bounds) {
    return bounds.equals("..") ? Type.ANY_RANK : Syntax.items(bounds).size();
  }

  private void procedures() {
    int open = "procedure".length();
    String pattern = Syntax.group(text, open);
    boolean binds = scope.kind == Scope.Kind.TYPE && scope.containsLine > 0;
    for (Symbol symbol : entities(Syntax.pastGroup(text, open), "", "")) {
      symbol.attributes.add(binds ? Attribute.BINDING : Attribute.EXTERNAL);
      symbol.pattern = pattern;
    }
  }

  private void generic() {
    String rest = Syntax.after(text, "generic".length());
    int arrow = Syntax.find(rest, "=>", 0);
    if (arrow > 0) {
      scope
          .declare(genericName(rest.substring(0, arrow)), statement.line())
          .specifics
          .addAll(Syntax.items(rest.substring(arrow + 2)));
    }
  }

  private void use() {
    String rest = Syntax.after(text, "use".length());
    String module = Syntax.name(rest, 0);
    boolean only = rest.startsWith(",only:", module.length());
    Map<String, String> names = new HashMap<>();
    for (String item : Syntax.items(rest.substring(module.length() + (only ? 6 : 0)))) {
      int arrow = Syntax.find(item, "=>", 0);
      names.put(
          genericName(arrow < 0 ? item : item.substring(0, arrow)),
          genericName(arrow < 0 ? item : item.substring(arrow + 2)));
    }
    scope.uses.add(new Scope.Use(module, only, names, statement.line()));
  }

  private void access(boolean isPublic) {
    List<String> names =
        Syntax.items(Syntax.after(text, (isPublic ? "public" : "private").length()));
    names.forEach(name -> scope.statedPublic.put(genericName(name), isPublic));
    // After "contains", a type's "private" is about its bindings.
    if (names.isEmpty() && scope.containsLine == 0) {
      scope.defaultPublic = isPublic;
    }
  }

  /** Such as {@code common a, b /grid/ u(n), v}. */
  private void common() {
    for (int at = "common".length(); at < text.length(); ) {
      String block = "";
      if (text.charAt(at) == '/') {
        block = Syntax.name(text, at + 1);
        at = Math.min(at + block.length() + 2, text.length());
      }
      int slash = Syntax.find(text, "/", at);
      int end = slash < 0 ? text.length() : slash;
      scope.commons.putIfAbsent(block, statement.line());
      for (String item : Syntax.items(text.substring(at, end))) {
        entity(item, statement.line()).attributes.add(Attribute.COMMON);
      }
      at = end;
    }
  }
}
