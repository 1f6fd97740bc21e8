package dev.optweave.source.slice;

import static dev.optweave.source.tree.SyntaxTree.NONE;

import dev.optweave.source.slice.Step.Action;
import dev.optweave.source.slice.Value.Form;
import dev.optweave.source.tree.Entities;
import dev.optweave.source.tree.Kind;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.source.tree.TypeClass;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The memory that names, members and subscripts stand for. */
final class Places {
  private final Flow flow;
  private final SyntaxTree tree;
  private final Entities entities;

  Places(Flow flow) {
    this.flow = flow;
    tree = flow.tree;
    entities = tree.entities();
  }

  Value name(int node) {
    int entity = tree.entity(node);
    return isVariable(entity) ? variable(entity, node) : Value.none(node);
  }

  /** A variable, or what it refers to. */
  Value variable(int entity, int node) {
    Value place = flow.place(entity, node);
    return isReference(entity) ? referent(place) : place;
  }

  Value self(int node) {
    return hidden(Location.THIS, node);
  }

  /** The value of a variable that the source doesn't name. */
  Value hidden(int variable, int node) {
    return contents(flow.place(variable, node));
  }

  /** The values that a lambda names in its brackets. */
  Value captures(int lambda) {
    return flow.merge(
        lambda,
        Arrays.stream(tree.children(lambda))
            .filter(child -> tree.kind(child) == Kind.CAPTURE)
            .mapToObj(child -> flow.load(name(child)))
            .toList());
  }

  /** A member of an object, of what a pointer leads to, or with null of {@code this}. */
  Value member(int node, @Nullable Value base) {
    int entity = tree.entity(node);
    if (isVariable(entity)) {
      return variable(entity, node);
    }
    Value object = object(node, base);
    if (entity == NONE || entities.kind(entity) != Kind.FIELD) {
      return object.as(Form.PLACE, node);
    }
    Value field = field(object, node);
    return isReference(entity) ? referent(field) : field;
  }

  /** The place whose member or method is meant. */
  Value object(int node, @Nullable Value base) {
    if (base == null) {
      return self(node).as(Form.PLACE, node);
    }
    TypeClass type = tree.typeClass(base.node());
    if (type == TypeClass.POINTER || type == TypeClass.ARRAY) {
      return flow.load(base).as(Form.PLACE, base.node());
    }
    return base.isPlace() ? base : flow.address(base).as(Form.PLACE, base.node());
  }

  /** The field that a node refers to. Those of a union count as one. */
  Value field(Value object, int node) {
    int field = tree.entity(node);
    if (field == NONE || !(object.pointer() instanceof Pointer address)) {
      return object.as(Form.PLACE, node);
    }
    int record = entities.scope(field);
    boolean shares = record != NONE && entities.kind(record) == Kind.UNION;
    boolean isExact =
        object.form() == Form.EXACT_PLACE && address.form == Pointer.Form.ANY && !shares;
    Pointer member = flow.pointer(Pointer.Form.MEMBER, List.of(address), shares ? record : field);
    return new Value(isExact ? Form.EXACT_PLACE : Form.PLACE, node, object.inputs(), member);
  }

  Value element(int node, List<Value> operands) {
    List<Value> parts =
        operands.stream()
            .map(
                it ->
                    tree.typeClass(it.node()) == TypeClass.VECTOR
                        ? flow.address(it)
                        : flow.load(it))
            .toList();
    return flow.merge(node, parts).as(Form.PLACE, node);
  }

  /** A pointer to new memory with some contents. */
  Value allocate(int node, Value contents) {
    Pointer memory = flow.derive(Pointer.Form.LOAD, flow.addressOf(Location.temporary(node)));
    flow.store(new Value(Form.PLACE, node, List.of(), memory), contents);
    return new Value(Form.PLAIN, node, contents.inputs(), memory);
  }

  boolean isReference(int entity) {
    if (entity == NONE) {
      return false;
    }
    int[] all =
        flow.local(entity) == NONE ? entities.definitions(entity) : new int[] {flow.local(entity)};
    return all.length > 0 && tree.typeClass(all[0]) == TypeClass.REFERENCE;
  }

  /** What the reference that is stored in a place refers to. */
  Value referent(Value reference) {
    return contents(reference).as(Form.PLACE, reference.node());
  }

  /** Reads a pointer, whatever the type of the node that stands for it. */
  private Value contents(Value place) {
    Step read = flow.step(Action.FOLLOW, place.node(), place.inputs(), place.pointer());
    Pointer target = flow.derive(Pointer.Form.LOAD, place.pointer());
    return new Value(Form.PLAIN, place.node(), List.of(read), target);
  }

  private boolean isVariable(int entity) {
    return entity != NONE
        && (entities.kind(entity) == Kind.VARIABLE || entities.kind(entity) == Kind.PARAMETER);
  }
}
