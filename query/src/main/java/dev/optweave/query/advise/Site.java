package dev.optweave.query.advise;

import dev.optweave.binary.flow.Function;
import dev.optweave.query.words.Place;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The code that advice is about. What doesn't apply, or is unknown, is null. */
public record Site(
    @Nullable String module,
    @Nullable String symbol,
    @Nullable String name,
    @Nullable String file,
    @Nullable Integer line,
    @Nullable String source) {

  /** For advice on the run as a whole. */
  public static final Site NOWHERE = new Site(null, null, null, null, null, null);

  public static Site of(CodeModule code, Function function, Position position) {
    return new Site(
        code.id(),
        function.symbol(),
        code.names().of(function),
        Place.fileOf(code, position),
        Place.lineOf(position),
        Place.textOf(code, position));
  }

  /** Such as "heat.c:12"; else the symbol; else empty. */
  public String brief() {
    return file != null && line != null
        ? new Place(file, line).brief()
        : Objects.requireNonNullElse(symbol, "");
  }
}
