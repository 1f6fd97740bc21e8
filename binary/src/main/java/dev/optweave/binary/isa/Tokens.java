package dev.optweave.binary.isa;

import dev.optweave.binary.isa.InstructionText.Plain;
import dev.optweave.binary.isa.InstructionText.Token;
import java.util.ArrayList;
import java.util.List;

/** Collects the operands of an {@link InstructionText}, joining plain text that is adjacent. */
public final class Tokens {
  private final List<Token> tokens = new ArrayList<>();
  private final StringBuilder plain = new StringBuilder();

  public void plain(String text) {
    plain.append(text);
  }

  public void add(Token token) {
    endPlain();
    tokens.add(token);
  }

  public List<Token> toList() {
    endPlain();
    return List.copyOf(tokens);
  }

  private void endPlain() {
    if (!plain.isEmpty()) {
      tokens.add(new Plain(plain.toString()));
      plain.setLength(0);
    }
  }
}
