package dev.optweave.source.fortran;

import dev.optweave.source.FortranText.Statement;
import dev.optweave.source.fortran.Scope.Kind;
import dev.optweave.source.fortran.Symbol.Attribute;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the first statement of a subroutine, a function or an entry (Fortran 2018, 15.6.2). */
final class Heading {
  private static final Pattern PREFIX =
      Pattern.compile("recursive|non_recursive|pure|impure|elemental|module|simple|attributes");
  private static final Pattern KEYWORD = Pattern.compile("(subroutine|function)(?=[a-z])");

  private Heading() {}

  /** The procedure that a statement starts, if it starts one. */
  static @Nullable Scope procedure(
      Statement statement, String text, Unit unit, @Nullable Scope host) {
    String type = "";
    boolean elemental = false;
    boolean separate = false;
    int at = 0;
    Matcher prefix = PREFIX.matcher(text);
    for (int last = -1; at > last; ) {
      last = at;
      at = Declarations.typeEnd(text, last);
      if (at > last) {
        type = text.substring(last, at);
      } else if (prefix.region(at, text.length()).lookingAt()) {
        elemental |= prefix.group().equals("elemental");
        separate |= prefix.group().equals("module");
        at = Syntax.pastGroup(text, prefix.end());
      }
    }
    Matcher keyword = KEYWORD.matcher(text).region(at, text.length());
    if (!keyword.lookingAt() || (separate && host == null)) {
      return null;
    }
    String name = Syntax.name(text, keyword.end());
    Kind kind = keyword.group(1).equals("function") ? Kind.FUNCTION : Kind.SUBROUTINE;
    int open = keyword.end() + name.length();
    if (kind == Kind.FUNCTION && Syntax.at(text, open) == '*') {
      open = Syntax.digitsEnd(text, open + 1);
    }
    if (kind == Kind.FUNCTION && Syntax.at(text, open) != '(') {
      return null;
    }
    Scope procedure = new Scope(kind, name, unit, host, statement.line());
    procedure.elemental = elemental;
    procedure.separate = separate;
    readSignature(procedure, procedure, statement, text.substring(open));
    if (procedure.symbols.get(procedure.result) instanceof Symbol result) {
      result.type = type;
    }
    return procedure;
  }

  static Scope entry(Statement statement, String text, Scope entered) {
    String name = Syntax.name(text, "entry".length());
    Scope entry = new Scope(entered.kind, name, entered.unit, entered.host, statement.line());
    entry.entered = entered;
    readSignature(entry, entered, statement, text.substring("entry".length() + name.length()));
    return entry;
  }

  /** Reads such as {@code (a,b)result(c)bind(c)}, whose names belong to the owner. */
  private static void readSignature(
      Scope procedure, Scope owner, Statement statement, String text) {
    procedure.arguments = Syntax.items(Syntax.group(text, 0));
    for (String argument : procedure.arguments) {
      owner.declare(argument, statement.line()).attributes.add(Attribute.DUMMY);
    }
    if (procedure.kind == Kind.FUNCTION) {
      int result = Syntax.find(text, "result(", 0);
      procedure.result = result < 0 ? procedure.name : Syntax.name(text, result + 7);
      owner.declare(procedure.result, statement.line()).attributes.add(Attribute.RESULT);
    }
    if (Syntax.find(text, "bind(", 0) >= 0) {
      String stated = statement.lastString().strip();
      procedure.label = stated.isEmpty() ? procedure.name : stated;
    }
  }
}
