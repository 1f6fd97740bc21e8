package dev.optweave.weave.cost;

import dev.optweave.core.names.Demangler;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.FunctionNames;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A function as a profile reaches it, without an analysis of its module.
 *
 * @param symbol the binary's, else the name that the recorder gave; null for all of an image's code
 *     that has no name
 * @param address of its first instruction in the image's module, or -1 if it was not found there
 */
public record Routine(Image image, @Nullable String symbol, long address) {
  /** The readable names of many, which is quicker than one by one. No symbol gives the image's. */
  public static List<String> names(List<Routine> routines) {
    List<String> demangled = Demangler.demangleAll(routines.stream().map(Routine::label).toList());
    return IntStream.range(0, routines.size())
        .mapToObj(i -> routines.get(i).declaredOr(demangled.get(i)))
        .toList();
  }

  public String name() {
    return declaredOr(Demangler.demangle(label()));
  }

  // Written out, because the generated methods are slow until the JVM has warmed up.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Routine it
        && address == it.address
        && Objects.equals(symbol, it.symbol)
        && image.equals(it.image);
  }

  @Override
  public int hashCode() {
    return Objects.hashCode(symbol) * 31 + Long.hashCode(address);
  }

  private String label() {
    if (symbol != null) {
      return symbol;
    }
    return image.name().startsWith("[") ? image.name() : "[" + image.name() + "]";
  }

  private String declaredOr(String demangled) {
    return address >= 0
            && !FunctionNames.isTelling(label())
            && image.module() instanceof CodeModule it
        ? it.names().of(it.code().functionOf(it.instructions().rowAt(address)))
        : demangled;
  }
}
