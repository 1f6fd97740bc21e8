package dev.optweave.weave.trace;

import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import org.jspecify.annotations.Nullable;

/**
 * The definition of a region, or the place of a call. What isn't known is null.
 *
 * @param name of the region, or of the function that made the call
 * @param symbol of the function that holds the code
 * @param address within the module
 * @param position the file and line once more, as the module numbers them
 */
public record CodePlace(
    @Nullable String name,
    @Nullable String symbol,
    @Nullable String file,
    @Nullable Integer line,
    @Nullable CodeModule module,
    long address,
    Position position) {

  public static final CodePlace UNKNOWN = named(null, null, 0);

  static CodePlace named(@Nullable String name, @Nullable String file, int line) {
    return new CodePlace(name, null, file, line > 0 ? line : null, null, 0, Position.UNKNOWN);
  }

  public CodePlace inFunction(String function) {
    return new CodePlace(function, symbol, file, line, module, address, position);
  }

  static CodePlace in(
      CodeModule module, long address, String name, @Nullable String symbol, Position position) {
    return new CodePlace(
        name,
        symbol,
        position.isKnown() ? module.sources().name(position.file()) : null,
        position.isKnown() ? position.line() : null,
        module,
        address,
        position);
  }
}
