package dev.optweave.source;

import dev.optweave.source.FortranReader.Statement;
import dev.optweave.source.SourceLoop.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds Fortran's {@code do} and {@code forall} loops. Compilers differ on the column that they
 * give a statement, so a statement that has its lines to itself covers them whole.
 */
final class FortranLoopScanner
    implements FortranReader.Sink, Conditionals.Scanner<FortranLoopScanner.Open> {
  /**
   * The stack of open loops, whose bottom has no loop.
   *
   * @param label that of the statement which ends the loop, or 0
   */
  record Open(@Nullable LoopDraft loop, int label, @Nullable Open outer) {}

  // Fortran has no reserved words, and fixed form no blanks: only a whole statement tells its kind.
  private static final Pattern LABEL_AND_NAME = Pattern.compile("(\\d{1,5})?+([a-z]\\w*+:(?!:))?+");
  private static final Pattern DO = Pattern.compile("do(\\d{1,5})?+,?+");
  private static final Pattern COUNTER = Pattern.compile("[a-z][\\w$]*+=");
  private static final Pattern END_LOOP = Pattern.compile("end(do|forall)\\w*+");
  private static final Pattern END_UNIT =
      Pattern.compile("contains|end|end(subroutine|function|program|procedure)\\w*+");

  private final List<LoopDraft> drafts = new ArrayList<>();
  private final Conditionals<Open> conditionals = new Conditionals<>(this);
  private Open open = new Open(null, 0, null);
  private int previousLast;

  /** Where the loop directive starts that waits for its loop, or -1. */
  private int directive = -1;

  private FortranLoopScanner() {}

  static List<LoopDraft> scan(Lines lines, boolean fixedForm) {
    FortranLoopScanner scanner = new FortranLoopScanner();
    new FortranReader(lines, scanner).read(fixedForm);
    scanner.conditionals.finish();
    scanner.abandon(0);
    return scanner.drafts;
  }

  @Override
  public Open state() {
    return open;
  }

  @Override
  public void resume(Open state) {
    open = state;
  }

  @Override
  public void abandon(int from) {
    LoopDraft.cutOff(open.loop, from, previousLast);
  }

  @Override
  public void directive(String text, int offset) {
    conditionals.accept(text, offset);
  }

  @Override
  public void sentinel(String text, int offset) {
    if (directive < 0 && !conditionals.isDead() && LoopDirectives.governsLoop(text)) {
      directive = offset;
    }
  }

  @Override
  public void statement(Statement statement) {
    Matcher prefix = LABEL_AND_NAME.matcher(statement.text());
    if (conditionals.isDead() || !prefix.lookingAt()) {
      return;
    }
    int label = labelOf(prefix);
    String text = statement.text().substring(prefix.end());
    boolean endsLoop = END_LOOP.matcher(text).matches();
    if (END_UNIT.matcher(text).matches()) {
      abandon(0);
      open = new Open(null, 0, null);
    }
    previousLast = statement.offsets().last();
    startDo(statement, prefix.end());
    startForall(statement, prefix.end());
    if (endsLoop && (label == 0 || label != open.label)) {
      close(statement, true);
    }
    while (label != 0 && label == open.label) {
      close(statement, endsLoop || text.equals("continue"));
    }
    directive = -1;
  }

  private void startDo(Statement statement, int at) {
    String text = statement.text();
    Matcher keyword = DO.matcher(text).region(at, text.length());
    if (!keyword.lookingAt()) {
      return;
    }
    String control = text.substring(keyword.end());
    boolean isWhile =
        control.startsWith("while(") && pastParentheses(control, 0) == control.length();
    boolean concurrent = control.startsWith("concurrent(") && outsideParentheses(control, '=') < 0;
    // Without a comma, "do 10 i = 1.5" assigns to the variable do10i.
    boolean counted = COUNTER.matcher(control).lookingAt() && outsideParentheses(control, ',') >= 0;
    if (control.isEmpty() || isWhile || concurrent || counted) {
      begin(isWhile ? Kind.WHILE : Kind.DO, statement, at, labelOf(keyword));
    }
  }

  private void startForall(Statement statement, int first) {
    String text = statement.text();
    int at = text.startsWith("if(", first) ? pastParentheses(text, first) : first;
    if (!text.startsWith("forall(", at)) {
      return;
    }
    int body = pastParentheses(text, at);
    if (body == text.length()) {
      begin(Kind.FOR, statement, at, 0);
    } else if (Character.isLetter(text.charAt(body))) {
      begin(Kind.FOR, statement, at, 0).headEnd = statement.offsets().get(body - 1);
      close(statement, false);
    }
  }

  private LoopDraft begin(Kind kind, Statement statement, int keyword, int label) {
    LoopDraft loop = new LoopDraft(kind, open.loop, statement.offsets().get(keyword));
    loop.start = directive >= 0 ? Math.min(directive, statement.from()) : statement.from();
    loop.headEnd = statement.to();
    loop.extendTo(previousLast);
    drafts.add(loop);
    open = new Open(loop, label, open);
    return loop;
  }

  private void close(Statement statement, boolean isControl) {
    if (open.loop != null && open.outer != null) {
      open.loop.extendTo(previousLast);
      open.loop.reach = statement.to();
      open.loop.tailStart = isControl ? statement.from() : -1;
      open = open.outer;
    }
  }

  private static int labelOf(Matcher matcher) {
    return matcher.group(1) == null ? 0 : Integer.parseInt(matcher.group(1));
  }

  /** The index after the first pair of parentheses from {@code at} on, or the text's length. */
  private static int pastParentheses(String text, int at) {
    int depth = 0;
    for (int i = at; i < text.length(); i++) {
      if (text.charAt(i) == '(') {
        depth++;
      } else if (text.charAt(i) == ')' && --depth == 0) {
        return i + 1;
      }
    }
    return text.length();
  }

  private static int outsideParentheses(String text, char wanted) {
    int depth = 0;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == wanted && depth == 0) {
        return i;
      }
      depth += c == '(' || c == '[' ? 1 : c == ')' || c == ']' ? -1 : 0;
    }
    return -1;
  }
}
