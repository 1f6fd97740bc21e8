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
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One function or lambda as blocks of steps, and the means to add to them. */
final class Flow {
  /** A pointer that is stored at an address. */
  record Store(Pointer address, Pointer content) {}

  /** A longer list of inputs becomes one step, so that long expressions take linear time. */
  private static final int MOST_INPUTS = 8;

  final SyntaxTree tree;
  final int function;
  final int[] parameters;
  final List<Block> blocks = new ArrayList<>();
  final List<Step> steps = new ArrayList<>();
  final List<Pointer> pointers = new ArrayList<>();
  final List<Store> stores = new ArrayList<>();
  final List<Call> calls = new ArrayList<>();
  final Block entry = newBlock();
  final Block exit = newBlock();

  /** By entity of each parameter and automatic variable, its declaration. */
  private final Map<Integer, Integer> locals = new HashMap<>();

  private final Map<Integer, Pointer> variables = new HashMap<>();

  /** Where steps are added. */
  Block current = entry;

  /** Where an exception goes from here; null outside any {@code try}. */
  @Nullable Block handlers;

  Flow(SyntaxTree tree, int function) {
    this.tree = tree;
    this.function = function;
    parameters = Parts.parameters(tree, function);
    for (int node = function + 1; node < tree.after(function); ) {
      Kind kind = tree.kind(node);
      boolean lasts = tree.is(node, Trait.STATIC) || tree.is(node, Trait.EXTERN);
      if ((kind == Kind.VARIABLE || kind == Kind.PARAMETER)
          && !lasts
          && tree.entity(node) != NONE) {
        locals.put(tree.entity(node), node);
      }
      node = kind == Kind.LAMBDA || kind.isFunction() ? tree.after(node) : node + 1;
    }
  }

  /** The declaration of a parameter or an automatic variable of its own, or NONE. */
  int local(int variable) {
    return locals.getOrDefault(variable, NONE);
  }

  /** The position of a parameter, or -1. */
  int position(int variable) {
    return Math.max(-1, Arrays.binarySearch(parameters, local(variable)));
  }

  /** Whether a caller can see what is written to a location. */
  boolean isVisible(Location location) {
    int variable = location.variable();
    if (variable == Location.THIS || position(variable) >= 0) {
      return location.depth() > 0;
    }
    return variable >= Location.GLOBALS && local(variable) == NONE;
  }

  /** The blocks that control can come to. */
  BitSet reachable() {
    BitSet seen = new BitSet();
    List<Block> waiting = new ArrayList<>(List.of(entry));
    while (!waiting.isEmpty()) {
      Block block = waiting.removeLast();
      if (!seen.get(block.index)) {
        seen.set(block.index);
        block.edges.forEach(edge -> waiting.add(edge.to()));
      }
    }
    return seen;
  }

  Block newBlock() {
    blocks.add(new Block(blocks.size()));
    return blocks.getLast();
  }

  /** Lets control run on into a block. */
  void enter(Block next) {
    current.leadTo(next, "");
    current = next;
  }

  /** Ends the block with a jump, whose targets the caller adds, and returns it. */
  Block jump(int node, List<Step> inputs) {
    Block left = current;
    left.decision = step(Action.ACT, node, inputs, null);
    current = newBlock();
    left.skipped = current;
    return left;
  }

  Step step(Action action, int node, List<Step> inputs, @Nullable Pointer address) {
    Step step = new Step(action, node, steps.size(), current, inputs, address);
    steps.add(step);
    current.steps.add(step);
    return step;
  }

  Pointer addressOf(int variable) {
    return variables.computeIfAbsent(
        variable,
        _ -> {
          Pointer pointer = pointer(Pointer.Form.ANY, List.of(), Location.ANY_FIELD);
          pointer.targets.add(Location.of(variable));
          return pointer;
        });
  }

  Value place(int variable, int node) {
    return new Value(Form.EXACT_PLACE, node, List.of(), addressOf(variable));
  }

  @Nullable Pointer derive(Pointer.Form form, @Nullable Pointer operand) {
    return operand == null ? null : pointer(form, List.of(operand), Location.ANY_FIELD);
  }

  Pointer pointer(Pointer.Form form, List<Pointer> operands, int field) {
    pointers.add(new Pointer(form, operands, field));
    return pointers.getLast();
  }

  /** A value that is computed from others, and may point wherever they do. */
  Value merge(int node, List<Value> values) {
    List<Step> inputs = values.stream().flatMap(it -> it.inputs().stream()).toList();
    if (inputs.size() > MOST_INPUTS) {
      inputs = List.of(step(Action.JOIN, node, inputs, null));
    }
    List<Pointer> all = values.stream().map(Value::pointer).filter(Objects::nonNull).toList();
    Pointer pointer = all.size() > 1 ? pointer(Pointer.Form.ANY, all, Location.ANY_FIELD) : null;
    return new Value(Form.PLAIN, node, inputs, all.size() == 1 ? all.getFirst() : pointer);
  }

  /** Reads a place. An array is not read, but stands for its address. */
  Value load(Value value) {
    int node = value.node();
    if (!value.isPlace() || isArray(node)) {
      return value.as(Form.PLAIN, node);
    }
    return read(value);
  }

  Value read(Value place) {
    Step read = step(Action.READ, place.node(), place.inputs(), place.pointer());
    Pointer content = mayPoint(place.node()) ? derive(Pointer.Form.LOAD, place.pointer()) : null;
    return new Value(Form.PLAIN, place.node(), List.of(read), content);
  }

  /** The address of a place, or of a temporary copy of another value. */
  Value address(Value value) {
    Value place = value.isPlace() ? value : place(Location.temporary(value.node()), value.node());
    if (!value.isPlace()) {
      store(place, value);
    }
    return place.as(Form.PLAIN, value.node());
  }

  void store(Value place, Value content) {
    Action action = place.form() == Form.EXACT_PLACE ? Action.OVERWRITE : Action.WRITE;
    List<Step> inputs = new ArrayList<>(place.inputs());
    inputs.addAll(content.inputs());
    step(action, place.node(), inputs, place.pointer());
    if (place.pointer() instanceof Pointer address && content.pointer() instanceof Pointer stored) {
      stores.add(new Store(address, stored));
    }
  }

  boolean isArray(int node) {
    int entity = tree.entity(node);
    return tree.typeClass(node) == TypeClass.ARRAY
        && (entity == NONE || tree.entities().kind(entity) != Kind.PARAMETER);
  }

  boolean mayPoint(int node) {
    return switch (tree.typeClass(node)) {
      case VOID, INTEGER, FLOATING, VECTOR, FUNCTION -> false;
      default -> true;
    };
  }
}
