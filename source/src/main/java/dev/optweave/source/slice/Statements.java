package dev.optweave.source.slice;

import static dev.optweave.source.tree.SyntaxTree.NONE;

import dev.optweave.source.slice.Step.Action;
import dev.optweave.source.slice.Value.Form;
import dev.optweave.source.tree.Kind;
import dev.optweave.source.tree.Parts;
import dev.optweave.source.tree.Parts.Control;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.source.tree.Trait;
import dev.optweave.source.tree.TypeClass;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns the statements of a function into blocks. */
final class Statements {
  private final SyntaxTree tree;
  private final Flow flow;
  private final Agenda agenda = new Agenda();
  private final Expressions expressions;
  private final Deque<Block> breaks = new ArrayDeque<>();
  private final Deque<Block> continues = new ArrayDeque<>();
  private final Deque<Block> switches = new ArrayDeque<>();
  private final Map<String, Block> labels = new LinkedHashMap<>();
  private final List<Block> computedJumps = new ArrayList<>();

  private Statements(Functions functions, int function) {
    tree = functions.tree;
    flow = new Flow(tree, function);
    expressions = new Expressions(flow, agenda, functions, this::lower);
  }

  static Flow of(Functions functions, int function) {
    Statements statements = new Statements(functions, function);
    statements.lowerFunction(function);
    return statements.flow;
  }

  private void lowerFunction(int function) {
    flow.enter(flow.newBlock());
    agenda.next(statement(Parts.body(tree, function)));
    if (tree.kind(function) == Kind.CONSTRUCTOR) {
      agenda.next(expressions.memberInitializers(function));
    }
    agenda.finish();
    flow.enter(flow.exit);
    computedJumps.forEach(jump -> labels.forEach((name, label) -> jump.leadTo(label, name)));
  }

  private Runnable statement(int node) {
    return () -> lower(node);
  }

  private void lower(int node) {
    if (node == NONE) {
      return;
    }
    int[] children = tree.children(node);
    switch (tree.kind(node)) {
      case IF -> branch(Parts.control(tree, node));
      case WHILE, FOR -> loop(node, Parts.control(tree, node));
      case DO -> repeat(Parts.control(tree, node));
      case RANGE_FOR -> rangeLoop(node, Parts.control(tree, node));
      case SWITCH -> select(Parts.control(tree, node));
      case CASE, DEFAULT -> label(node, children, caseBlock(node, children));
      case LABEL -> label(node, children, label(tree.name(node)));
      case TRY -> attempt(children);
      case BLOCK, EMPTY, OTHER_STATEMENT ->
          agenda.next(Arrays.stream(children).mapToObj(this::statement).toList());
      default -> {
        if (tree.kind(node).isExpression() || tree.kind(node).group() == Kind.Group.STATEMENT) {
          flow.current.statements.add(node);
          simple(node, children);
        }
      }
    }
  }

  private void simple(int node, int[] children) {
    switch (tree.kind(node)) {
      case DECLARATIONS ->
          agenda.next(Arrays.stream(children).mapToObj(expressions::declare).toList());
      case BREAK -> jump(node, breaks.isEmpty() ? flow.exit : breaks.element());
      case CONTINUE -> jump(node, continues.isEmpty() ? flow.exit : continues.element());
      case GOTO -> goTo(node, children);
      case RETURN -> {
        agenda.next(() -> jump(node, flow.exit));
        if (children.length > 0) {
          boolean binds = Signature.returnsReference(tree.type(flow.function));
          agenda.next(
              expressions.initialize(flow.place(Location.RESULT, node), children[0], binds));
        }
      }
      default -> agenda.next(expressions.evaluate(node), expressions::pop);
    }
  }

  private void jump(int node, Block target) {
    flow.jump(node, List.of()).leadTo(target, "");
  }

  private void goTo(int node, int[] children) {
    if (children.length == 0 || tree.kind(children[0]) == Kind.LABEL_REFERENCE) {
      jump(node, children.length == 0 ? flow.exit : label(tree.name(children[0])));
    } else {
      agenda.next(
          expressions.value(children[0]),
          () -> computedJumps.add(flow.jump(node, expressions.pop().inputs())));
    }
  }

  private Block label(String name) {
    return labels.computeIfAbsent(name, _ -> flow.newBlock());
  }

  private void label(int node, int[] children, Block block) {
    flow.enter(block);
    if (children.length > 0 && (tree.kind(node) != Kind.CASE || children.length > 1)) {
      agenda.next(statement(children[children.length - 1]));
    }
  }

  private Block caseBlock(int node, int[] children) {
    Block block = flow.newBlock();
    if (switches.peek() instanceof Block test) {
      boolean hasValue = tree.kind(node) == Kind.CASE && children.length > 0;
      test.leadTo(block, hasValue ? "case " + tree.text(children[0]) : "default");
    }
    return block;
  }

  private void branch(Control parts) {
    Block then = flow.newBlock();
    Block otherwise = flow.newBlock();
    Block after = flow.newBlock();
    agenda.next(
        statement(parts.init()),
        expressions.declare(parts.variable()),
        expressions.test(parts.condition(), then, otherwise),
        () -> flow.current = then,
        statement(parts.body()),
        () -> moveOn(after, otherwise),
        statement(parts.otherwise()),
        () -> flow.enter(after));
  }

  /** Ends the current block with an edge to one, and goes on in another. */
  private void moveOn(Block target, Block next) {
    flow.enter(target);
    flow.current = next;
  }

  private void loop(int node, Control parts) {
    Block head = flow.newBlock();
    Block body = flow.newBlock();
    Block step = flow.newBlock();
    Block after = flow.newBlock();
    agenda.next(
        statement(parts.init()),
        () -> flow.enter(head),
        expressions.declare(parts.variable()),
        parts.condition() == NONE
            ? () -> forever(node, body, after)
            : expressions.test(parts.condition(), body, after),
        () -> flow.current = body,
        body(parts.body(), step, after),
        statement(parts.step()),
        () -> moveOn(head, after));
  }

  private void forever(int node, Block body, Block after) {
    Block head = flow.current;
    head.decision = flow.step(Action.ACT, node, List.of(), null);
    head.leadTo(body, "");
    head.skipped = after;
  }

  private void repeat(Control parts) {
    Block body = flow.newBlock();
    Block after = flow.newBlock();
    flow.enter(body);
    agenda.next(
        body(parts.body(), flow.newBlock(), after),
        expressions.test(parts.condition(), body, after),
        () -> flow.current = after);
  }

  /** The body of a loop, which runs on into the block that {@code continue} leads to. */
  private Runnable body(int node, Block next, Block after) {
    return () -> {
      breaks.push(after);
      continues.push(next);
      agenda.next(statement(node), breaks::pop, () -> flow.enter(continues.pop()));
    };
  }

  private void rangeLoop(int node, Control parts) {
    Block head = flow.newBlock();
    Block body = flow.newBlock();
    Block after = flow.newBlock();
    Runnable test =
        () -> {
          Value range = flow.address(expressions.pop());
          boolean isArray = flow.isArray(range.node());
          Value elements = isArray ? range : flow.read(range.as(Form.PLACE, range.node()));
          flow.enter(head);
          head.statements.add(range.node());
          head.decision = flow.step(Action.ACT, node, elements.inputs(), null);
          head.leadTo(body, "next");
          head.leadTo(after, "done");
          flow.current = body;
          int variable = parts.variable();
          if (variable != NONE) {
            Value element = elements.as(Form.PLACE, range.node());
            boolean binds = tree.typeClass(variable) == TypeClass.REFERENCE;
            expressions.define(variable, binds ? elements : flow.read(element));
          }
        };
    agenda.next(
        statement(parts.init()),
        expressions.evaluate(parts.condition()),
        test,
        body(parts.body(), head, after),
        () -> flow.current = after);
  }

  private void select(Control parts) {
    Block after = flow.newBlock();
    agenda.next(
        statement(parts.init()),
        expressions.declare(parts.variable()),
        expressions.value(parts.condition()),
        () -> {
          Value value = expressions.pop();
          flow.current.statements.add(value.node());
          flow.current.decision = flow.step(Action.ACT, value.node(), value.inputs(), null);
          switches.push(flow.current);
          breaks.push(after);
          flow.current = flow.newBlock();
        },
        statement(parts.body()),
        () -> {
          Block test = switches.pop();
          if (test.edges.stream().noneMatch(edge -> edge.label().equals("default"))) {
            test.leadTo(after, "default");
          }
          flow.enter(breaks.pop());
        });
  }

  /** Types aren't matched: an exception may go to each handler, and on unless one takes all. */
  private void attempt(int[] children) {
    Block outer = flow.handlers;
    Block choice = flow.newBlock();
    Block after = flow.newBlock();
    flow.handlers = choice;
    List<Runnable> work = new ArrayList<>();
    work.add(statement(children.length == 0 ? NONE : children[0]));
    work.add(
        () -> {
          moveOn(after, choice);
          flow.handlers = outer;
          choice.decision =
              flow.step(
                  Action.JOIN, flow.function, expressions.thrown(flow.function).inputs(), null);
        });
    boolean takesAll = false;
    for (int handler :
        Arrays.stream(children).filter(it -> tree.kind(it) == Kind.CATCH).toArray()) {
      int[] parts = tree.children(handler);
      int variable = parts.length > 1 ? parts[0] : NONE;
      takesAll |= variable == NONE;
      work.add(
          () -> {
            flow.current = flow.newBlock();
            choice.leadTo(
                flow.current, "catch " + (variable == NONE ? "..." : tree.type(variable)));
            if (variable != NONE && tree.is(variable, Trait.DEFINITION)) {
              expressions.define(variable, expressions.thrown(variable));
            }
          });
      work.add(statement(parts.length == 0 ? NONE : parts[parts.length - 1]));
      work.add(() -> flow.enter(after));
    }
    if (!takesAll) {
      choice.leadTo(outer == null ? flow.exit : outer, "uncaught");
    }
    work.add(() -> flow.current = after);
    agenda.next(work);
  }
}
