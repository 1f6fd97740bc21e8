package dev.optweave.source.slice;

import static dev.optweave.source.tree.SyntaxTree.NONE;

import dev.optweave.source.slice.Step.Action;
import dev.optweave.source.slice.Value.Form;
import dev.optweave.source.tree.Kind;
import dev.optweave.source.tree.Parts;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.source.tree.TypeClass;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns calls, constructions and throws into steps. */
final class Invocations {
  private static final Set<String> ENDINGS =
      Set.of(
          "exit",
          "_exit",
          "_Exit",
          "quick_exit",
          "abort",
          "terminate",
          "longjmp",
          "siglongjmp",
          "__builtin_trap",
          "__builtin_unreachable");

  private final Flow flow;
  private final SyntaxTree tree;
  private final Functions functions;
  private final Places places;
  private final LibraryCalls library;

  Invocations(Flow flow, Functions functions, Places places) {
    this.flow = flow;
    this.functions = functions;
    this.places = places;
    tree = flow.tree;
    library = new LibraryCalls(flow);
  }

  /**
   * What a call evaluates: the object or the pointer that it is made on, or NONE; then arguments.
   */
  int[] operands(int node) {
    int first = isOnObject(node) ? Parts.receiver(tree, node) : Parts.callee(tree, node);
    return IntStream.concat(IntStream.of(first), Arrays.stream(Parts.arguments(tree, node)))
        .toArray();
  }

  /**
   * Makes a call with the values of its {@link #operands}.
   *
   * @param into where to construct, or null for a temporary
   */
  Value call(int node, List<Value> operands, @Nullable Value into) {
    Value first = operands.getFirst();
    List<Value> arguments = operands.subList(1, operands.size());
    List<Integer> targets = functions.modelledTargets(node);
    Value result;
    if (tree.kind(node) == Kind.CONSTRUCT) {
      result = into == null ? flow.place(Location.temporary(node), node) : into;
      if (targets.isEmpty()) {
        flow.store(result, library.call(node, null, arguments));
      } else {
        flow.store(result, Value.none(node));
        enter(node, targets, Value.none(node), flow.address(result), arguments);
      }
    } else {
      boolean isImplied = Parts.receiver(tree, node) == NONE;
      Value object = isOnObject(node) ? places.object(node, isImplied ? null : first) : null;
      Value chooser = object == null ? flow.load(first) : Value.none(node);
      if (targets.isEmpty()) {
        result = library.call(node, object, append(arguments, chooser));
        callBack(node, object, arguments);
      } else {
        boolean isLambda = tree.kind(targets.getFirst()) == Kind.LAMBDA;
        chooser = isLambda && object != null ? flow.read(object) : chooser;
        Value receiver =
            isLambda ? places.self(node) : object == null ? Value.none(node) : flow.address(object);
        result = enter(node, targets, chooser, receiver, arguments);
      }
    }
    leave(node, operands);
    return result;
  }

  /** A {@code throw}. */
  Value raise(int node, Value exception) {
    flow.store(flow.place(Location.THROWN, node).as(Form.PLACE, node), exception);
    flow.jump(node, List.of()).leadTo(flow.handlers == null ? flow.exit : flow.handlers, "throw");
    return Value.none(node);
  }

  private boolean isOnObject(int node) {
    int entity = tree.entity(node);
    Kind kind = entity == NONE ? Kind.FUNCTION : tree.entities().kind(entity);
    int callee = Parts.callee(tree, node);
    // A static method is named without an object.
    return kind.isFunction()
        && kind != Kind.FUNCTION
        && callee != NONE
        && (tree.kind(callee) == Kind.MEMBER || Parts.receiver(tree, node) != NONE);
  }

  /** Calls functions of the program. The chooser is the pointer, if one picks among them. */
  private Value enter(
      int node, List<Integer> targets, Value chooser, Value receiver, List<Value> arguments) {
    int[] parameters = Parts.parameters(tree, targets.getFirst());
    List<Value> passed = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      boolean binds = i < parameters.length && tree.typeClass(parameters[i]) == TypeClass.REFERENCE;
      passed.add(binds ? flow.address(arguments.get(i)) : flow.load(arguments.get(i)));
    }
    // What a variadic function takes from its list is taken to come with its last parameter.
    if (passed.size() > parameters.length && parameters.length > 0) {
      List<Value> rest = passed.subList(parameters.length - 1, passed.size());
      Value merged = flow.merge(rest.getFirst().node(), List.copyOf(rest));
      rest.clear();
      passed.add(merged);
    }
    List<Step> choice = new ArrayList<>(chooser.inputs());
    choice.addAll(targets.size() > 1 ? receiver.inputs() : List.of());
    boolean constructs = tree.kind(node) == Kind.CONSTRUCT;
    Value result = flow.place(Location.temporary(node), node);
    if (!constructs) {
      flow.store(result, Value.none(node));
    }
    Step step = flow.step(Action.CALL, node, choice, null);
    step.call = new Call(node, targets, receiver, passed, Location.temporary(node));
    flow.calls.add(step.call);
    return Signature.returnsReference(tree.type(targets.getFirst())) || returnsReference(node)
        ? places.referent(result)
        : result;
  }

  /** For a lambda, whose own type is that of its closure. */
  private boolean returnsReference(int call) {
    int callee = Parts.callee(tree, call);
    return callee != NONE && Signature.returnsReference(tree.type(callee));
  }

  /** A library that is given a function may call it any number of times, with any of the rest. */
  private void callBack(int node, @Nullable Value object, List<Value> arguments) {
    for (Value function : arguments) {
      List<Integer> targets = functions.modelledCallbacks(function.node());
      if (targets.isEmpty()) {
        continue;
      }
      Block head = flow.newBlock();
      Block after = flow.newBlock();
      flow.enter(head);
      Value given =
          library.reach(node, object == null ? arguments : append(arguments, flow.address(object)));
      head.decision = flow.step(Action.ACT, node, given.inputs(), null);
      head.leadTo(after, "done");
      flow.current = flow.newBlock();
      head.leadTo(flow.current, "callback");
      int count = Parts.parameters(tree, targets.getFirst()).length;
      List<Value> passed =
          IntStream.range(0, count).mapToObj(_ -> given.as(Form.PLACE, node)).toList();
      Value answer =
          flow.read(enter(function.node(), targets, Value.none(node), places.self(node), passed));
      flow.store(
          new Value(Form.PLACE, node, List.of(), flow.addressOf(Location.temporary(node))), answer);
      if (library.rearranges(node)) {
        flow.store(given.as(Form.PLACE, node), answer);
      }
      flow.enter(head);
      flow.current = after;
    }
  }

  /** Adds the ways on from a call other than its return. */
  private void leave(int node, List<Value> operands) {
    if (ENDINGS.contains(tree.name(node)) && !isOnObject(node)) {
      flow.jump(node, List.of()).leadTo(flow.exit, tree.name(node));
    } else if (flow.handlers instanceof Block handlers) {
      List<Step> causes = new ArrayList<>(places.hidden(Location.THROWN, node).inputs());
      if (functions.modelledTargets(node).isEmpty()) {
        operands.forEach(operand -> causes.addAll(flow.load(operand).inputs()));
      }
      Block block = flow.current;
      block.decision = flow.step(Action.ACT, node, causes, null);
      flow.enter(flow.newBlock());
      block.leadTo(handlers, "exception");
    }
  }

  private static List<Value> append(List<Value> values, Value last) {
    List<Value> all = new ArrayList<>(values);
    all.add(last);
    return all;
  }
}
