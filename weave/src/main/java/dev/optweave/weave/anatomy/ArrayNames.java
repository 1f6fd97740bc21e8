package dev.optweave.weave.anatomy;

import dev.optweave.binary.dwarf.Location;
import dev.optweave.binary.dwarf.Span;
import dev.optweave.binary.dwarf.Variable;
import dev.optweave.binary.elf.Symbol;
import dev.optweave.binary.flow.Definitions;
import dev.optweave.binary.flow.Definitions.Definition;
import dev.optweave.binary.induction.Stream;
import dev.optweave.binary.isa.InstructionSet;
import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Terms;
import dev.optweave.binary.isa.Value;
import dev.optweave.core.names.Demangler;
import dev.optweave.weave.code.Variables;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Names the array that an address lies in, by following its registers back to a variable. */
final class ArrayNames {
  /** A variable or symbol. The type is empty where it is unknown. */
  record Array(@Nullable String name, String type) {
    static final Array UNKNOWN = new Array(null, "");
  }

  private static final int MOST_STEPS = 48;
  private static final Pattern HOLDS_ADDRESS = Pattern.compile("[*&\\[<]|dimension");

  private final Surroundings around;
  private final InstructionSet isa;
  private final Definitions definitions;
  private final List<Variable> candidates;

  ArrayNames(Surroundings around) {
    this.around = around;
    isa = around.module.binary().isa();
    definitions = new Definitions(around.blocks, around.predecessors, around.decoder::at, isa);
    Variables variables = around.module.variables(around.function);
    // The outermost function's names are those that the user looks for.
    candidates =
        variables.all().stream()
            .filter(it -> HOLDS_ADDRESS.matcher(it.type()).find())
            .filter(
                it ->
                    !it.name().startsWith("__")
                        && (!it.name().equals("this") || variables.scopeOf(it) == 0))
            .toList();
  }

  Array of(Stream stream) {
    var first = stream.references().getFirst();
    return of(first.access().address(), first.row());
  }

  /** The nearest array that a value is computed from before a row. */
  Array of(Value value, int row) {
    definitions.renewBudget();
    List<Definition> queue = new ArrayList<>(List.of(new Definition(value, row)));
    List<Definition> loads = new ArrayList<>();
    Set<Definition> seen = new HashSet<>();
    for (int i = 0; i < MOST_STEPS && (i < queue.size() || !loads.isEmpty()); i++) {
      if (i == queue.size()) {
        queue.add(loads.removeFirst()); // What a pointer was loaded from names it as a last resort.
      }
      Definition next = queue.get(i);
      List<Value> terms = new ArrayList<>();
      long constant = Terms.split(next.value(), terms);
      if (around.module.binary().symbols().at(constant) instanceof Symbol symbol
          && symbol.type() == Symbol.Type.OBJECT
          && (terms.isEmpty() || constant > 0xffff)) {
        return new Array(Demangler.demangle(symbol.name()), "");
      }
      for (Value term : terms) { // A scaled term is an index, so it is passed over.
        if (variableIn(term, next.row()) instanceof Variable variable) {
          return new Array(variable.name(), variable.type());
        } else if (term instanceof Value.Load load && isOffStack(load.address(), next.row())) {
          if (load.bytes() == Long.BYTES) {
            loads.add(new Definition(load.address(), next.row()));
          }
        } else {
          definitions.of(term, next.row()).stream().filter(seen::add).forEach(queue::add);
        }
      }
    }
    return Array.UNKNOWN;
  }

  /** Whether an access can be to an array, rather than to a constant or a stack slot. */
  boolean isOffStack(Operation.Access access, int row) {
    return !(access.address() instanceof Value.Constant) && isOffStack(access.address(), row);
  }

  boolean isSlot(Operation.Access access, int row) {
    return !isOffStack(access.address(), row);
  }

  private boolean isOffStack(Value address, int row) {
    List<Value> terms = new ArrayList<>();
    Terms.split(address, terms);
    return !(terms.size() == 1
        && terms.getFirst() instanceof Value.Register(int base)
        && (base == isa.stackPointer() || (base == isa.framePointer() && keepsFrame(row))));
  }

  /** A function that realigns its stack describes its frame by an expression. */
  private boolean keepsFrame(int row) {
    var frame =
        around.module.binary().frames().frameBaseAt(around.module.instructions().address(row));
    return frame == null || frame.register() == isa.framePointer();
  }

  private @Nullable Variable variableIn(Value term, int row) {
    long address = around.module.instructions().address(row);
    for (Variable variable : term instanceof Value.Register ? candidates : List.<Variable>of()) {
      for (Span span : variable.spans()) {
        if (span.start() <= address && address < span.end() && isIn(term, span.location())) {
          return variable;
        }
      }
    }
    return null;
  }

  /** A Fortran array is recorded as lying in the memory that its register points to. */
  private boolean isIn(Value term, @Nullable Location location) {
    return switch (location) {
      case Location.Register(int number) -> term.equals(new Value.Register(number));
      case Location.Memory(int base, long offset) ->
          offset == 0 && base != isa.stackPointer() && term.equals(new Value.Register(base));
      case Location.Pieces(var pieces) ->
          !pieces.isEmpty() && isIn(term, pieces.getFirst().location());
      case null, default -> false;
    };
  }
}
