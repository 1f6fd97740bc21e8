package dev.optweave.query.words;

import dev.optweave.weave.code.CodeModule;
import org.jspecify.annotations.Nullable;

/** An address as objdump prints it. In an object file it counts from the start of its section. */
public record Address(String text, @Nullable String section) {
  public static Address of(CodeModule module, long address) {
    String whole = module.binary().elf().format(address);
    int plus = whole.lastIndexOf('+');
    return new Address(whole.substring(plus + 1), plus < 0 ? null : whole.substring(0, plus));
  }

  public static Address ofRow(CodeModule module, int row) {
    return of(module, module.instructions().address(row));
  }
}
