package dev.optweave.query.asm;

import dev.optweave.binary.dwarf.Variable;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.isa.InstructionText;
import dev.optweave.query.asm.OperandToken.Kind;
import dev.optweave.weave.anchor.Anchors;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Variables;
import dev.optweave.weave.notes.RegisterNames;
import dev.optweave.weave.selection.Focus;
import java.util.Comparator;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Gives the operands of one function's instructions their names. */
final class Operands {
  private final CodeModule code;
  private final Function function;
  private final Variables variables;
  private final RegisterNames names;
  private final @Nullable Variable traced;
  private final IdentityHashMap<Variable, Focus> foci = new IdentityHashMap<>();

  Operands(CodeModule code, Function function, @Nullable Variable traced, RegisterNames names) {
    this.names = names;
    this.code = code;
    this.function = function;
    this.traced = traced;
    variables = code.variables(function);
  }

  OperandToken token(InstructionText.Token token, int row) {
    return switch (token) {
      case InstructionText.Plain(String text) -> OperandToken.unnamed(Kind.PLAIN, text, null);
      case InstructionText.Target(_, long address) -> {
        int target = code.instructions().targetRow(row);
        String name = new AddressNames(code).target(function, row, address);
        yield OperandToken.unnamed(Kind.TARGET, name, target < 0 ? null : target);
      }
      case InstructionText.Register register ->
          named(Kind.REGISTER, token, code.binary().isa().registerName(register.number()), row);
      case InstructionText.Slot _ -> named(Kind.SLOT, token, null, row);
    };
  }

  private OperandToken named(
      Kind kind, InstructionText.Token token, @Nullable String register, int row) {
    Variable variable = variables.in(token, row).stream().max(byInterest(row)).orElse(null);
    String given = register == null ? null : names.at(row, register);
    if (variable == null) {
      return new OperandToken(
          kind, token.text(), register, given, given != null, null, false, null);
    }
    Focus focus =
        foci.computeIfAbsent(
            variable,
            it -> new Focus.Variable(new Anchors(code).of(function, variables, it), it.name()));
    return new OperandToken(
        kind,
        token.text(),
        register,
        given != null ? given : variable.name(),
        given != null,
        focus,
        variable.equals(traced),
        null);
  }

  /**
   * Inlining gives one value many names. The best is the user's rather than a library's, and that
   * of the innermost function that the instruction is in.
   */
  private Comparator<Variable> byInterest(int row) {
    Attribution attribution = code.attribution(function);
    int scope = attribution.scopeOf(row);
    return Comparator.comparing((Variable it) -> it.equals(traced))
        .thenComparing(it -> !it.name().startsWith("__") && !it.name().equals("this"))
        .thenComparing(it -> attribution.contains(variables.scopeOf(it), scope))
        .thenComparingInt(variables::scopeOf);
  }
}
