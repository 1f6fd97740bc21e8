package dev.optweave.source.slice;

import static dev.optweave.source.tree.SyntaxTree.NONE;

import dev.optweave.source.slice.Step.Action;
import dev.optweave.source.slice.Value.Form;
import dev.optweave.source.tree.Kind;
import dev.optweave.source.tree.Operator;
import dev.optweave.source.tree.Parts;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.source.tree.Trait;
import dev.optweave.source.tree.TypeClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Turns expressions and initializers into steps. The work for an expression leaves one value. */
final class Expressions {
  private final SyntaxTree tree;
  private final Flow flow;
  private final Agenda agenda;
  private final IntConsumer statements;
  private final Places places;
  private final Invocations invocations;
  private final List<Value> values = new ArrayList<>();

  Expressions(Flow flow, Agenda agenda, Functions functions, IntConsumer statements) {
    this.flow = flow;
    this.agenda = agenda;
    this.statements = statements;
    tree = flow.tree;
    places = new Places(flow);
    invocations = new Invocations(flow, functions, places);
  }

  Value pop() {
    return values.removeLast();
  }

  /** Leaves a place as it is. */
  Runnable evaluate(int node) {
    return () -> lower(node);
  }

  /** Reads a place. */
  Runnable value(int node) {
    return () -> agenda.next(evaluate(node), () -> values.add(flow.load(pop())));
  }

  Value thrown(int node) {
    return places.hidden(Location.THROWN, node);
  }

  /** Ends the current block with a branch, or with several for {@code &&} and {@code ||}. */
  Runnable test(int node, Block ifTrue, Block ifFalse) {
    return () -> {
      Operator operator = node == NONE ? Operator.NONE : tree.operator(node);
      int[] operands = node == NONE ? new int[0] : operands(node);
      if (operator == Operator.NOT && operands.length == 1 && shortCircuits(operands[0])) {
        agenda.next(test(operands[0], ifFalse, ifTrue));
      } else if (node != NONE && shortCircuits(node)) {
        Block second = flow.newBlock();
        boolean isAnd = operator == Operator.AND;
        agenda.next(
            test(operands[0], isAnd ? second : ifTrue, isAnd ? ifFalse : second),
            () -> flow.current = second,
            test(operands[1], ifTrue, ifFalse));
      } else {
        agenda.next(value(node), () -> decide(pop(), ifTrue, ifFalse));
      }
    };
  }

  private boolean shortCircuits(int node) {
    Operator operator = tree.operator(node);
    return (operator == Operator.AND || operator == Operator.OR) && operands(node).length == 2;
  }

  private void decide(Value condition, Block ifTrue, Block ifFalse) {
    Block block = flow.current;
    String literal = tree.value(condition.node());
    block.statements.add(condition.node());
    block.decision = flow.step(Action.ACT, condition.node(), condition.inputs(), null);
    if (literal.equals("0") || literal.equals("false")) {
      block.leadTo(ifFalse, "");
    } else if (literal.equals("1") || literal.equals("true")) {
      block.leadTo(ifTrue, "");
      block.skipped = ifFalse;
    } else {
      block.leadTo(ifTrue, "true");
      block.leadTo(ifFalse, "false");
    }
  }

  /** Does nothing for what is no variable, and for a static one that starts as a constant. */
  Runnable declare(int node) {
    return () -> {
      if (node == NONE || tree.kind(node) != Kind.VARIABLE || tree.entity(node) == NONE) {
        return;
      }
      int initializer = Parts.initializer(tree, node);
      Value variable = flow.place(tree.entity(node), node);
      boolean binds = tree.typeClass(node) == TypeClass.REFERENCE;
      if (flow.local(tree.entity(node)) == NONE) {
        if (initializer != NONE && !tree.kind(initializer).isLiteral()) {
          agenda.next(initialize(variable.as(Form.PLACE, node), initializer, binds));
        }
      } else if (initializer == NONE) {
        flow.store(variable, Value.none(node));
      } else {
        agenda.next(initialize(variable, initializer, binds), () -> defineBindings(node));
      }
    };
  }

  void define(int variable, Value value) {
    if (tree.entity(variable) != NONE) {
      flow.store(flow.place(tree.entity(variable), variable), value);
      defineBindings(variable);
    }
  }

  /** Each name of a structured binding gets all of the value. */
  private void defineBindings(int variable) {
    for (int name : tree.children(variable)) {
      if (tree.kind(name) == Kind.VARIABLE && tree.entity(name) != NONE) {
        Value whole = flow.read(places.variable(tree.entity(variable), variable));
        flow.store(flow.place(tree.entity(name), name), whole);
      }
    }
  }

  /**
   * Gives a place its first value.
   *
   * @param binds whether it is a reference, which takes an address
   */
  Runnable initialize(Value place, int initializer, boolean binds) {
    return () -> {
      if (!binds && tree.kind(initializer) == Kind.CONSTRUCT) {
        agenda.next(call(initializer, place), this::pop);
      } else {
        agenda.next(
            evaluate(initializer),
            () -> flow.store(place, binds ? flow.address(pop()) : flow.load(pop())));
      }
    };
  }

  List<Runnable> memberInitializers(int constructor) {
    List<Runnable> work = new ArrayList<>();
    int[] children = tree.children(constructor);
    for (int i = 1; i < children.length; i++) {
      int named = children[i - 1];
      int value = children[i];
      if (tree.kind(value).isExpression()) {
        work.add(
            () -> {
              flow.current.statements.add(value);
              Value object = places.self(value).as(Form.PLACE, value);
              boolean isField = tree.kind(named) == Kind.FIELD_REFERENCE;
              Value place = isField ? places.field(object, named) : object;
              agenda.next(
                  initialize(place, value, isField && places.isReference(tree.entity(named))));
            });
      }
    }
    return work;
  }

  private void lower(int node) {
    if (node == NONE) {
      values.add(Value.none(flow.function));
      return;
    }
    int[] operands = operands(node);
    switch (tree.kind(node)) {
      case NAME -> values.add(places.name(node));
      case THIS -> values.add(places.self(node));
      case SIZEOF -> values.add(Value.none(node));
      case LAMBDA -> values.add(places.captures(node));
      case CALL, CONSTRUCT -> agenda.next(call(node, null));
      case MEMBER ->
          combine(operands, it -> places.member(node, it.isEmpty() ? null : it.getFirst()));
      case SUBSCRIPT -> combine(operands, it -> places.element(node, it));
      case UNARY ->
          combine(operands, it -> it.size() == 1 ? unary(node, it.getFirst()) : computed(node, it));
      case BINARY -> binary(node, operands);
      case CONDITIONAL -> {
        if (operands.length == 3) {
          choose(node, operands[0], operands[1], operands[2]);
        } else {
          combine(operands, it -> computed(node, it));
        }
      }
      case CAST -> combine(operands, it -> cast(node, it));
      case NEW -> combine(operands, it -> places.allocate(node, computed(node, it)));
      case THROW -> combine(operands, it -> invocations.raise(node, computed(node, it)));
      case ASM -> combine(operands, it -> mayAssign(node, it, it.size()));
      case STATEMENT_EXPRESSION -> statementExpression(node);
      default -> combine(operands, it -> computed(node, it));
    }
  }

  private int[] operands(int node) {
    return Arrays.stream(tree.children(node)).filter(it -> tree.kind(it).isExpression()).toArray();
  }

  /** Evaluates some expressions, and leaves what is made of their values. */
  private void combine(int[] operands, Function<List<Value>, Value> make) {
    agenda.next(
        () -> {
          List<Value> last = values.subList(values.size() - operands.length, values.size());
          List<Value> given = List.copyOf(last);
          last.clear();
          values.add(make.apply(given));
        });
    agenda.next(Arrays.stream(operands).mapToObj(this::evaluate).toList());
  }

  private Value computed(int node, List<Value> operands) {
    Value merged = flow.merge(node, operands.stream().map(flow::load).toList());
    return flow.mayPoint(node) ? merged : new Value(Form.PLAIN, node, merged.inputs(), null);
  }

  /** A cast to a reference, which isn't told from others, leaves the place. */
  private Value cast(int node, List<Value> operands) {
    boolean keeps =
        operands.size() == 1
            && operands.getFirst().isPlace()
            && (tree.typeClass(node) == TypeClass.RECORD
                || tree.type(node).equals(tree.type(operands.getFirst().node())));
    return keeps ? operands.getFirst() : computed(node, operands);
  }

  private Value unary(int node, Value operand) {
    Operator operator = tree.operator(node);
    boolean isPointer = tree.typeClass(node) == TypeClass.POINTER;
    boolean fromPointer = tree.typeClass(operand.node()) == TypeClass.POINTER;
    if (operator == Operator.NONE && isPointer != fromPointer) {
      operator = isPointer ? Operator.ADDRESS_OF : Operator.DEREFERENCE;
    }
    return switch (operator) {
      case ADDRESS_OF -> operand.as(Form.PLAIN, node);
      case DEREFERENCE -> flow.load(operand).as(Form.PLACE, node);
      case EXTENSION -> operand;
      case REAL, IMAGINARY -> operand.isPlace() ? operand.as(Form.PLACE, node) : operand;
      case NONE -> mayAssign(node, List.of(operand), 1);
      default -> {
        Value old = computed(node, List.of(operand));
        if (operator.isStep() && operand.isPlace()) {
          flow.store(operand, old);
        }
        yield old;
      }
    };
  }

  private void binary(int node, int[] operands) {
    Operator operator = tree.operator(node);
    if (shortCircuits(node)) {
      choose(node, node, NONE, NONE);
    } else if (operands.length == 2 && operator.isAssignment()) {
      combine(
          new int[] {operands[1], operands[0]}, it -> assign(node, it.getLast(), it.getFirst()));
    } else if (operator == Operator.COMMA) {
      combine(operands, it -> it.isEmpty() ? Value.none(node) : it.getLast());
    } else {
      combine(operands, it -> mayAssign(node, it, operator == Operator.NONE ? 1 : 0));
    }
  }

  private Value assign(int node, Value target, Value source) {
    boolean isPlain = tree.operator(node) == Operator.ASSIGN;
    Value value = computed(node, isPlain ? List.of(source) : List.of(target, source));
    if (target.isPlace()) {
      flow.store(target, value);
    }
    return value;
  }

  /** For an operation that isn't known, and may write its first few operands. */
  private Value mayAssign(int node, List<Value> operands, int written) {
    Value value = computed(node, operands);
    operands.stream()
        .limit(written)
        .filter(it -> it.isPlace() && !tree.is(it.node(), Trait.CONST))
        .forEach(it -> flow.store(it.as(Form.PLACE, it.node()), value));
    return value;
  }

  private void choose(int node, int condition, int ifTrue, int ifFalse) {
    Block first = flow.newBlock();
    Block second = flow.newBlock();
    Block after = flow.newBlock();
    Runnable leave =
        () -> {
          Value value = pop();
          Step chosen = flow.step(Action.JOIN, node, value.inputs(), null);
          values.add(new Value(Form.PLAIN, node, List.of(chosen), value.pointer()));
          flow.enter(after);
        };
    agenda.next(
        test(condition, first, second),
        () -> begin(first, ifTrue),
        leave,
        () -> begin(second, ifFalse),
        leave,
        () -> values.add(flow.merge(node, List.of(pop(), pop()))));
  }

  private void begin(Block block, int expression) {
    flow.current = block;
    if (expression != NONE) {
      block.statements.add(expression);
    }
    agenda.next(value(expression));
  }

  private void statementExpression(int node) {
    int[] all = tree.after(node) > node + 1 ? tree.children(node + 1) : new int[0];
    int last =
        all.length > 0 && tree.kind(all[all.length - 1]).isExpression()
            ? all[all.length - 1]
            : NONE;
    agenda.next(value(last));
    agenda.next(
        Arrays.stream(all)
            .filter(it -> it != last)
            .<Runnable>mapToObj(it -> () -> statements.accept(it))
            .toList());
  }

  /**
   * A call or a construction.
   *
   * @param object where to construct, or null for a temporary
   */
  private Runnable call(int node, @Nullable Value object) {
    return () -> combine(invocations.operands(node), it -> invocations.call(node, it, object));
  }
}
