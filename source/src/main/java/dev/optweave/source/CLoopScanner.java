package dev.optweave.source;

import dev.optweave.source.CFrame.State;
import dev.optweave.source.CLexer.Token;
import dev.optweave.source.CMacros.Role;
import dev.optweave.source.SourceLoop.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Finds the loops of C and C++ text as it is written, with its macros unexpanded. It is a pushdown
 * automaton that knows the shape of statements and nothing of expressions or types.
 */
final class CLoopScanner implements Conditionals.Scanner<CLoopScanner.Progress> {
  record Progress(CFrame top, String previous, int previousLast, int directive) {}

  /** Returning to a deeper stack at every {@code #else} could take quadratic time. */
  private static final int MAX_RESUMED_DEPTH = 256;

  private static final Set<String> STATEMENT_KEYWORDS =
      Set.of("for", "while", "do", "if", "else", "switch", "case");
  private static final Set<String> SIGNATURE_ENDS =
      Set.of(")", "]", "}", "const", "noexcept", "override", "mutable");

  private final Lines lines;
  private final CLexer lexer;
  private final List<LoopDraft> drafts = new ArrayList<>();
  private CFrame top = CFrame.file();
  private String text = "";
  private boolean isWord;
  private String previous = "";
  private int previousLast;

  /** Where the loop directive starts that waits for its loop, or -1. */
  private int directive = -1;

  private CLoopScanner(Lines lines) {
    this.lines = lines;
    lexer = new CLexer(lines.text());
  }

  static List<LoopDraft> scan(Lines lines) {
    return new CLoopScanner(lines).run();
  }

  private List<LoopDraft> run() {
    Conditionals<Progress> conditionals = new Conditionals<>(this);
    int attributeDepth = 0;
    for (Token token = lexer.next(); token != Token.END; token = lexer.next()) {
      text = lexer.text();
      isWord = token == Token.WORD;
      if (token == Token.DIRECTIVE) {
        conditionals.accept(text, lexer.start());
        if (!conditionals.isDead() && text.startsWith("pragma ")) {
          noteDirective(text.substring("pragma ".length()), lexer.start());
        }
      } else if (!conditionals.isDead()) {
        if (text.equals("[[") || (attributeDepth > 0 && !text.equals(";"))) {
          attributeDepth += text.equals("]") ? -1 : text.startsWith("[") ? text.length() : 0;
        } else {
          attributeDepth = 0;
          take();
        }
      }
    }
    conditionals.finish();
    abandon(0);
    return drafts;
  }

  @Override
  public Progress state() {
    return new Progress(top, previous, previousLast, directive);
  }

  @Override
  public void resume(Progress state) {
    if (state.top.depth <= MAX_RESUMED_DEPTH) {
      top = state.top;
      previous = state.previous;
      previousLast = state.previousLast;
      directive = state.directive;
    }
  }

  @Override
  public void abandon(int from) {
    if (from == 0 || top.depth <= MAX_RESUMED_DEPTH) {
      LoopDraft.cutOff(top.loop, from, previousLast);
    }
  }

  private void take() {
    boolean taken;
    do {
      taken = offer();
    } while (!taken);
    if (text.equals(";") || text.equals("{") || text.equals("}")) {
      directive = -1;
    }
    previous = text;
    previousLast = lexer.last();
  }

  /** Moves on by the current token. False asks for the same token again, in the new state. */
  private boolean offer() {
    if (text.equals("}") || (text.equals(")") && top.inParentheses)) {
      closeBracket();
      return true;
    }
    return switch (top.state) {
      case BLOCK, LOOP_BODY, DO_BODY, THEN -> startStatement();
      case PARENTHESES -> inParentheses();
      case LOOP_HEAD, IF_HEAD, DO_CONDITION, PREFIX -> inHead();
      case DO_WHILE -> {
        if (!text.equals("while")) {
          yield endStatement(previousLast, false);
        }
        loop().tailStart = loop().tailStart < 0 ? lexer.start() : loop().tailStart;
        yield moveTo(top.become(State.DO_CONDITION), true);
      }
      case DO_SEMICOLON ->
          text.equals(";") ? endStatement(lexer.last(), true) : endStatement(previousLast, false);
      case AFTER_THEN ->
          text.equals("else") ? moveTo(top.pop(), true) : endStatement(previousLast, false);
      case CASE_LABEL -> moveTo(text.equals(":") || text.equals(";") ? top.pop() : top, true);
      case NAME, CALL -> afterName();
      case BRACED -> {
        boolean ends = (isWord && !CMacros.isCatch(text)) || text.equals("{") || !top.inFunction;
        yield ends ? endStatement(previousLast, false) : moveTo(top.become(State.PLAIN), false);
      }
      case PLAIN, SIGNATURE, TYPE, NAMESPACE -> inPlainStatement();
    };
  }

  private boolean startStatement() {
    int at = lexer.start();
    return switch (text) {
      case "for" -> moveTo(top.pushLoop(State.LOOP_HEAD, openLoop(Kind.FOR)), true);
      case "while" -> moveTo(top.pushLoop(State.LOOP_HEAD, openLoop(Kind.WHILE)), true);
      case "do" -> moveTo(top.pushLoop(State.DO_BODY, openLoop(Kind.DO)), true);
      case "if" -> moveTo(top.push(State.IF_HEAD, at), true);
      case "else" -> true;
      case "switch", "_Pragma", "__pragma" -> moveTo(top.push(State.PREFIX, at), true);
      case "case" -> moveTo(top.push(State.CASE_LABEL, at), true);
      case "{" -> moveTo(top.pushBlock(at, true), true);
      default -> {
        boolean name = isWord && top.inFunction && CMacros.canBeMacro(text) && !startsType();
        yield moveTo(top.push(name ? State.NAME : State.PLAIN, at), name);
      }
    };
  }

  /** Statements stand in parentheses as a lambda's body or a macro's argument. */
  private boolean inParentheses() {
    if (text.equals("(")) {
      return openParentheses();
    }
    if (top.pop().state == State.PREFIX && text.startsWith("\"")) {
      noteDirective(text.substring(1), top.pop().start);
    }
    return !(text.equals("{") || STATEMENT_KEYWORDS.contains(text)) || startStatement();
  }

  /** Words may precede the parentheses, as in {@code if constexpr}, or be a macro for them. */
  private boolean inHead() {
    // In a macro's argument a keyword may be a mere word, as in OMP(parallel for private(i)).
    if (top.state == State.LOOP_HEAD
        && (!top.inParentheses || (text.equals("(") && previousLast == loop().headEnd))) {
      loop().isLoop = true;
    }
    if (text.equals("(")) {
      return openParentheses();
    }
    if (text.equals("{") || text.equals(";") || STATEMENT_KEYWORDS.contains(text)) {
      endHead(previousLast);
      return false;
    }
    return true;
  }

  private void endHead(int last) {
    switch (top.state) {
      case LOOP_HEAD -> {
        loop().headEnd = last;
        top = top.become(State.LOOP_BODY);
      }
      case CALL -> loop().headEnd = last;
      case DO_CONDITION -> top = top.become(State.DO_SEMICOLON);
      case IF_HEAD -> top = top.become(State.THEN);
      case PREFIX -> top = top.pop();
      case PLAIN -> top = top.become(State.SIGNATURE);
      default -> {}
    }
  }

  /** After {@code NAME} or {@code NAME(...)} at the start of a statement in a function. */
  private boolean afterName() {
    boolean called = top.state == State.CALL;
    if (text.equals(":")) {
      return moveTo(top.pop(), true);
    }
    if (!called && text.equals("(")) {
      LoopDraft call = new LoopDraft(Kind.MACRO, top.loop, top.start);
      call.isLoop = false;
      drafts.add(call);
      top = top.pop().pushLoop(State.CALL, call);
      return openParentheses();
    }
    if (text.equals("else") || (text.equals("while") && top.pop().state == State.DO_BODY)) {
      return endStatement(previousLast, false);
    }
    boolean body = text.equals("{") || ("*+-(".contains(text) && CMacros.soundsLikeLoop(name()));
    if (called && body) {
      return startMacroBody();
    }
    if (!isWord) {
      return moveTo(top.pop().push(State.PLAIN, top.start), false);
    }
    String name = name();
    Role role = CMacros.role(lines, name, top.start, previousLast, lexer.start());
    if (role == Role.LOOP && called) {
      return startMacroBody();
    }
    if (text.equals("for") && directive < 0 && LoopDirectives.isWrapper(name)) {
      directive = top.start;
    }
    if (role == Role.STATEMENT) {
      return endStatement(previousLast, false);
    }
    boolean declaration = role == Role.LOOP && !STATEMENT_KEYWORDS.contains(text);
    return moveTo(declaration ? top.become(State.PLAIN) : top.pop(), false);
  }

  private boolean startMacroBody() {
    loop().isLoop = true;
    loop().start = directive >= 0 ? Math.min(directive, top.start) : top.start;
    directive = -1;
    return moveTo(top.become(State.LOOP_BODY), false);
  }

  private boolean inPlainStatement() {
    if (STATEMENT_KEYWORDS.contains(text)) {
      return text.equals("else") ? endStatement(previousLast, false) : moveTo(top.pop(), false);
    }
    return switch (text) {
      case ";" -> endStatement(lexer.last(), true);
      case "(" -> openParentheses();
      case "{" -> {
        boolean localType = top.state == State.TYPE && top.inFunction;
        CFrame statement = localType ? top : top.become(State.BRACED);
        yield moveTo(statement.pushBlock(lexer.start(), opensCode()), true);
      }
      case "namespace" -> moveTo(top.become(State.NAMESPACE), true);
      default -> moveTo(startsType() ? top.become(State.TYPE) : top, true);
    };
  }

  /** After {@code <} or a comma, {@code class} names a template parameter. */
  private boolean startsType() {
    return switch (text) {
      case "class", "struct", "union", "enum" -> !previous.equals("<") && !previous.equals(",");
      default -> false;
    };
  }

  private boolean opensCode() {
    if (top.state == State.NAMESPACE || previous.equals("=")) {
      return false;
    }
    return SIGNATURE_ENDS.contains(previous)
        || top.state == State.SIGNATURE
        || (top.state == State.PLAIN && top.inFunction);
  }

  private boolean openParentheses() {
    return moveTo(top.push(State.PARENTHESES, lexer.start()), true);
  }

  private void closeBracket() {
    State bracket = text.equals("}") ? State.BLOCK : State.PARENTHESES;
    while (top.state != bracket) {
      drop(previousLast);
    }
    CFrame opened = top;
    top = top.pop();
    if (bracket == State.BLOCK) {
      settle(lexer.last());
      return;
    }
    if (top.state == State.DO_CONDITION && (previous.equals("0") || previous.equals("false"))) {
      int first = previousLast + 1 - previous.length();
      loop().isLoop = !lines.text().substring(opened.start + 1, first).isBlank();
    }
    endHead(lexer.last());
  }

  private boolean endStatement(int last, boolean taken) {
    drop(last);
    settle(last);
    return taken;
  }

  /** A statement has ended, and with it the loops whose body it is. */
  private void settle(int last) {
    while (top.state == State.LOOP_BODY) {
      drop(last);
    }
    if (top.state == State.THEN) {
      top = top.become(State.AFTER_THEN);
    } else if (top.state == State.DO_BODY) {
      top = top.become(State.DO_WHILE);
    }
  }

  private void drop(int last) {
    if (top.loop != null) {
      top.loop.extendTo(last);
    }
    top = top.pop();
  }

  private boolean moveTo(CFrame frame, boolean taken) {
    top = frame;
    return taken;
  }

  private LoopDraft openLoop(Kind kind) {
    LoopDraft loop = new LoopDraft(kind, top.loop, lexer.start());
    loop.start = directive >= 0 ? directive : lexer.start();
    loop.headEnd = lexer.last();
    loop.isLoop = kind == Kind.DO;
    loop.extendTo(lexer.last());
    directive = -1;
    drafts.add(loop);
    return loop;
  }

  private void noteDirective(String pragma, int offset) {
    if (directive < 0 && LoopDirectives.governsLoop(pragma)) {
      directive = offset;
    }
  }

  private String name() {
    return CLexer.wordAt(lines.text(), top.start);
  }

  private LoopDraft loop() {
    return Objects.requireNonNull(top.loop);
  }
}
