package dev.optweave.weave.trace;

import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.binary.dwarf.Frame;
import dev.optweave.binary.dwarf.Location;
import dev.optweave.binary.dwarf.Span;
import dev.optweave.binary.dwarf.Variable;
import dev.optweave.binary.elf.Symbol;
import dev.optweave.binary.isa.InstructionText;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.core.names.Names;
import dev.optweave.weave.code.CodeModule;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A C++ member function that is called on an object.
 *
 * @param argument which holds the object: 0, or on x86-64 1 where 0 is the place for a result
 */
record Method(String className, Role role, int argument) {
  enum Role {
    CONSTRUCTOR,
    DESTRUCTOR,
    OTHER
  }

  /** DWARF's numbers (System V ABI for x86-64, figure 3.36). */
  private static final int RSI = 4;

  private static final int RBP = 6;

  /** With a frame pointer, the return address and the saved rbp lie between it and the CFA. */
  private static final int CFA_ABOVE_RBP = 16;

  private static final int PROLOGUE_INSTRUCTIONS = 24;

  /** Null unless the debug information gives the function a {@code this}. */
  static @Nullable Method of(CodePlace function) {
    if (!(function.module() instanceof CodeModule module)
        || !(module.binary().symbols().at(function.address()) instanceof Symbol symbol)
        || !symbol.name().startsWith("_Z")) {
      return null;
    }
    List<Frame> frames = module.binary().debugInfo().inlineStack(function.address());
    if (frames.isEmpty() || frames.getLast().scope() < 0) {
      return null;
    }
    Frame frame = frames.getLast();
    Declaration declared = frame.unit().scopes().declaration(frame.scope());
    int classEnd = declared.qualifiedName().length() - declared.name().length() - "::".length();
    for (Variable variable : frame.unit().variables(frame.scope())) {
      if (variable.parameter()
          && variable.scope() == frame.scope()
          && variable.name().equals("this")
          && classEnd > 0) {
        String className = declared.qualifiedName().substring(0, classEnd);
        return new Method(
            className, role(className, declared.name()), argument(module, symbol, variable));
      }
    }
    return null;
  }

  private static Role role(String className, String name) {
    if (name.startsWith("~")) {
      return Role.DESTRUCTOR;
    }
    String plainClass = Names.brief(className).replace("<…>", "");
    return ("::" + plainClass).endsWith("::" + name.replaceFirst("<.*", ""))
        ? Role.CONSTRUCTOR
        : Role.OTHER;
  }

  private static int argument(CodeModule module, Symbol symbol, Variable self) {
    Location first =
        self.spans().stream()
            .min(Comparator.comparingLong(it -> distance(it, symbol)))
            .map(Span::location)
            .orElse(null);
    boolean second =
        switch (first) {
          case Location.Register register -> register.number() == RSI;
          case Location.Frame slot -> storesRsi(module, symbol, slot.offset() + CFA_ABOVE_RBP);
          case Location.Memory slot when slot.baseRegister() == RBP ->
              storesRsi(module, symbol, slot.offset());
          case null, default -> false;
        };
    return second ? 1 : 0;
  }

  /** How far into the function a span starts. Those of a cold part, before it, come last. */
  private static long distance(Span span, Symbol function) {
    return span.end() <= function.address() ? Long.MAX_VALUE : span.start() - function.address();
  }

  /** Unoptimized code keeps {@code this} in its frame, where the prologue puts it. */
  private static boolean storesRsi(CodeModule module, Symbol function, long offset) {
    int first = module.instructions().rowAt(function.address());
    if (first < 0) {
      return false;
    }
    int[] rows =
        IntStream.range(
                first, Math.min(first + PROLOGUE_INSTRUCTIONS, module.code().endOfPart(first)))
            .toArray();
    for (InstructionText instruction : module.binary().print(rows, Syntax.ATT)) {
      List<InstructionText.Token> operands = instruction.operands();
      if (!operands.isEmpty()
          && operands.getLast() instanceof InstructionText.Slot slot
          && slot.base() == RBP
          && slot.offset() == offset) {
        return operands.getFirst() instanceof InstructionText.Register from && from.number() == RSI;
      }
    }
    return false;
  }
}
