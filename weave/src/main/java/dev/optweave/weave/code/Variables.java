package dev.optweave.weave.code;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.binary.dwarf.Location;
import dev.optweave.binary.dwarf.Span;
import dev.optweave.binary.dwarf.Variable;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.flow.Instructions;
import dev.optweave.binary.isa.InstructionText;
import dev.optweave.binary.unwind.FrameBase;
import dev.optweave.core.Lazy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The source variables of one function, and which of them an operand holds. */
public final class Variables {
  /** A large function has thousands of variables, of which few live in any short stretch. */
  private static final int STRETCH_BYTES = 128;

  private record Stay(Variable variable, Span span) {}

  private final Map<Long, List<Stay>> staysByStretch = new ConcurrentHashMap<>();
  private final CodeModule module;
  private final Function function;
  private final int root;
  private final List<Variable> all;
  private final Lazy<Map<Integer, List<Variable>>> byScope =
      new Lazy<>(() -> all().stream().collect(Collectors.groupingBy(this::scopeOf)));

  Variables(CodeModule module, Function function) {
    this.module = module;
    this.function = function;
    Attribution attribution = module.attribution(function);
    CompilationUnit unit = attribution.unit();
    root = attribution.unitScope(0);
    all = unit == null || root < 0 ? List.of() : unit.variables(root);
  }

  public List<Variable> all() {
    return all;
  }

  public List<Variable> declaredIn(int scope) {
    return byScope.get().getOrDefault(scope, List.of());
  }

  /** The scope of the function's {@link Attribution} that declares a variable. */
  public int scopeOf(Variable variable) {
    return variable.scope() - root;
  }

  /** The ascending rows where a variable has a location, and those that lead into them. */
  public IntStream rowsNear(Variable variable) {
    Instructions instructions = module.instructions();
    return variable.spans().stream()
        .flatMapToInt(
            span ->
                IntStream.range(
                    instructions.firstRowFrom(span.start()) - 1,
                    instructions.firstRowFrom(span.end())))
        .filter(row -> function.body().position(row) >= 0)
        .sorted()
        .distinct();
  }

  /** The variables that an operand of an instruction holds, as the compiler recorded. */
  public List<Variable> in(InstructionText.Token operand, int row) {
    List<Variable> found = new ArrayList<>();
    if (operand instanceof InstructionText.Register || operand instanceof InstructionText.Slot) {
      long stretch = module.instructions().address(row) / STRETCH_BYTES;
      for (Stay stay : staysByStretch.computeIfAbsent(stretch, this::staysIn)) {
        if (holds(operand, row, stay.span)) {
          found.add(stay.variable);
        }
      }
    }
    return found;
  }

  public boolean holds(InstructionText.Token operand, int row, Variable variable) {
    return in(operand, row).stream().anyMatch(variable::equals);
  }

  /** A register that is only written holds what the compiler recorded for the next address. */
  private boolean holds(InstructionText.Token operand, int row, Span span) {
    long before = module.instructions().address(row);
    long after = module.instructions().end(row);
    boolean coversBefore = span.start() <= before && before < span.end();
    boolean coversAfter = span.start() <= after && after < span.end();
    boolean applies =
        operand instanceof InstructionText.Register register
            ? (register.read() && coversBefore) || (register.written() && coversAfter)
            : coversBefore || coversAfter;
    return applies && names(operand, span.location(), before);
  }

  /** An instruction that starts in a stretch can end in the next. */
  private List<Stay> staysIn(long stretch) {
    List<Stay> stays = new ArrayList<>();
    for (Variable variable : all) {
      for (Span span : variable.spans()) {
        if (span.end() > stretch * STRETCH_BYTES && span.start() < (stretch + 2) * STRETCH_BYTES) {
          stays.add(new Stay(variable, span));
        }
      }
    }
    return stays;
  }

  private boolean names(InstructionText.Token operand, @Nullable Location location, long address) {
    return switch (location) {
      case Location.Register(int number) ->
          operand instanceof InstructionText.Register register && register.number() == number;
      case Location.Memory(int base, long offset) -> isSlot(operand, base, offset);
      case Location.Frame(long offset) ->
          operand instanceof InstructionText.Slot
              && module.binary().frames().frameBaseAt(address) instanceof FrameBase frame
              && isSlot(operand, frame.register(), frame.offset() + offset);
      case Location.Pieces pieces ->
          pieces.pieces().stream().anyMatch(piece -> names(operand, piece.location(), address));
      case null, default -> false;
    };
  }

  private static boolean isSlot(InstructionText.Token operand, int base, long offset) {
    return operand instanceof InstructionText.Slot slot
        && slot.base() == base
        && slot.offset() == offset;
  }
}
