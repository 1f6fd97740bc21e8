package dev.optweave.source.slice;

import static dev.optweave.source.tree.SyntaxTree.NONE;

import dev.optweave.source.slice.Step.Action;
import dev.optweave.source.slice.Value.Form;
import dev.optweave.source.tree.Kind;
import dev.optweave.source.tree.Parts;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.source.tree.Trait;
import dev.optweave.source.tree.TypeClass;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a function without a body is taken to do: it reads all that its arguments lead to, and
 * writes all of that which its type lets it.
 */
final class LibraryCalls {
  /** Methods of containers and iterators that give an element, and touch none. */
  private static final Set<String> ELEMENTS =
      Set.of("operator[]", "at", "front", "back", "operator*");

  /** Those that give a pointer or an iterator, or tell or change a size or position. */
  private static final Pattern SHALLOW =
      Pattern.compile("c?r?(begin|end)|data|get|c_str|size|length|empty|operator(->|\\+\\+|--|!=)");

  /** Algorithms that write through the iterators that they take by value. */
  private static final Pattern ALGORITHMS =
      Pattern.compile(
          "(stable_|partial_|q)?sort|(copy|fill|generate|move|remove|replace|reverse|rotate|unique)(_\\w+)?"
              + "|transform|iota|shuffle|partial_sum|(stable_)?partition|nth_element|\\w+_heap|\\w+_scan");

  /** A method's USR ends in a number whose lowest bit says that it is const. */
  private static final Pattern CONST_METHOD = Pattern.compile(".*#[1357]&{0,2}");

  private final Flow flow;
  private final SyntaxTree tree;

  LibraryCalls(Flow flow) {
    this.flow = flow;
    tree = flow.tree;
  }

  /**
   * The result of a call.
   *
   * @param object the place whose method it is, or null
   */
  Value call(int node, @Nullable Value object, List<Value> arguments) {
    String name = tree.name(node);
    if (object != null && (ELEMENTS.contains(name) || SHALLOW.matcher(name).matches())) {
      return shallow(node, object, arguments);
    }
    int callee = Parts.callee(tree, node);
    String type = callee == NONE ? "" : tree.type(callee);
    List<String> parameters = Signature.parameters(type);
    List<Value> given = new ArrayList<>();
    List<Value> written = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      Value argument = arguments.get(i);
      String parameter = i < parameters.size() ? parameters.get(i) : "";
      boolean binds = parameter.endsWith("&") && argument.isPlace();
      given.add(binds ? flow.address(argument) : flow.load(argument));
      if (mayWrite(node, argument.node(), parameter, !parameters.isEmpty())) {
        written.add(given.getLast());
      }
    }
    Value passed = flow.merge(node, given);
    if (object != null) {
      given.add(flow.address(object));
    }
    Step call = flow.step(Action.ACT, node, reach(node, given).inputs(), null);
    Value done = new Value(Form.PLAIN, node, List.of(call), null);
    written.forEach(argument -> flow.store(reachable(argument), done));
    if (object != null && !CONST_METHOD.matcher(tree.entities().usr(tree.entity(node))).matches()) {
      boolean keepsPointers =
          arguments.stream().anyMatch(it -> tree.typeClass(it.node()) == TypeClass.POINTER);
      flow.store(
          reachable(given.getLast()),
          new Value(Form.PLAIN, node, done.inputs(), keepsPointers ? passed.pointer() : null));
    }
    return result(node, done, given, Signature.returnsReference(type));
  }

  /** Reads all that some values lead to. */
  Value reach(int node, List<Value> values) {
    List<Value> all = new ArrayList<>();
    for (Value value : values) {
      Value loaded = flow.load(value);
      Value place = reachable(loaded);
      if (place.pointer() != null) {
        Step read = flow.step(Action.READ, value.node(), loaded.inputs(), place.pointer());
        loaded = new Value(Form.PLAIN, value.node(), List.of(read), place.pointer());
      }
      all.add(loaded);
    }
    return flow.merge(node, all);
  }

  /** Whether a function may write through all that it is given, whatever its type says. */
  boolean rearranges(int call) {
    return ALGORITHMS.matcher(tree.name(call)).matches();
  }

  private Value reachable(Value value) {
    Pointer all = flow.derive(Pointer.Form.REACH, value.pointer());
    return new Value(Form.PLACE, value.node(), List.of(), all);
  }

  /** It may point into an argument or to new memory, which then holds what the call gave. */
  private Value result(int node, Value done, List<Value> given, boolean isReference) {
    if (tree.kind(node) == Kind.CONSTRUCT) {
      // A copy of a container shares nothing with the original, unlike a copy of an iterator.
      boolean owns =
          tree.type(node)
              .matches(
                  "(const )?std::(vector|array|basic_string|map|set|list|deque|unordered_\\w+)<.*>");
      return new Value(
          Form.PLAIN, node, done.inputs(), owns ? null : flow.merge(node, given).pointer());
    }
    Value own = flow.place(Location.temporary(node), node);
    flow.store(own, done);
    if (!isReference && !flow.mayPoint(node)) {
      return own;
    }
    Pointer fresh = flow.derive(Pointer.Form.LOAD, own.pointer());
    flow.store(new Value(Form.PLACE, node, List.of(), fresh), done);
    Pointer into = flow.merge(node, given).pointer();
    if (into != null && own.pointer() instanceof Pointer address) {
      flow.stores.add(new Flow.Store(address, into));
    }
    return isReference ? new Value(Form.PLACE, node, done.inputs(), fresh) : own;
  }

  /** A container's elements count as what it points to, so that its size doesn't depend on them. */
  private Value shallow(int node, Value object, List<Value> arguments) {
    Step read = flow.step(Action.READ, object.node(), object.inputs(), object.pointer());
    List<Value> parts = new ArrayList<>();
    parts.add(
        new Value(
            Form.PLAIN, node, List.of(read), flow.derive(Pointer.Form.LOAD, object.pointer())));
    arguments.forEach(it -> parts.add(new Value(Form.PLAIN, node, flow.load(it).inputs(), null)));
    Value value = flow.merge(node, parts);
    if (tree.name(node).equals("operator++") || tree.name(node).equals("operator--")) {
      flow.store(object, value);
    }
    return ELEMENTS.contains(tree.name(node))
        ? value.as(Form.PLACE, node)
        : new Value(Form.PLAIN, node, value.inputs(), flow.mayPoint(node) ? value.pointer() : null);
  }

  private boolean mayWrite(int call, int argument, String parameter, boolean isDeclared) {
    String name = tree.name(call);
    TypeClass type = tree.typeClass(argument);
    if (parameter.startsWith("const ")
        || tree.is(argument, Trait.POINTS_TO_CONST)
        || name.equals("free")) {
      return false;
    } else if (parameter.endsWith("&") || rearranges(call)) {
      return !parameter.endsWith("&&") && !parameter.endsWith("const &");
    }
    boolean isVariadic = isDeclared && parameter.isEmpty();
    return (type == TypeClass.POINTER || type == TypeClass.ARRAY)
        && tree.kind(call) == Kind.CALL
        && !(isVariadic && name.contains("print"));
  }
}
