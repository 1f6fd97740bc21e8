package dev.optweave.query.asm;

import dev.optweave.weave.selection.Focus;
import org.jspecify.annotations.Nullable;

/**
 * A piece of an instruction's operands.
 *
 * @param variable what a register or slot holds; the focus selects it
 * @param renamed whether the user gave that name
 * @param traced whether it is the selected variable
 * @param row where a target leads
 */
public record OperandToken(
    Kind kind,
    String text,
    @Nullable String register,
    @Nullable String variable,
    boolean renamed,
    @Nullable Focus focus,
    boolean traced,
    @Nullable Integer row) {

  public enum Kind {
    PLAIN,
    REGISTER,
    SLOT,
    TARGET
  }

  static OperandToken unnamed(Kind kind, String text, @Nullable Integer row) {
    return new OperandToken(kind, text, null, null, false, null, false, row);
  }
}
