package dev.optweave.query.lanes;

import dev.optweave.query.words.Foci;
import dev.optweave.query.words.Place;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.trace.CodePlace;
import org.jspecify.annotations.Nullable;

/** A place that a trace names. It has a focus only if its binary is here. */
public record CodeLink(@Nullable Place place, @Nullable String module, @Nullable Focus focus) {
  public static CodeLink toFunction(CodePlace definition) {
    int row = row(definition);
    if (!(definition.module() instanceof CodeModule module) || row < 0) {
      return new CodeLink(placeOf(definition), null, null);
    }
    return new CodeLink(
        placeOf(definition), module.id(), Foci.scope(module, module.code().functionOf(row), 0));
  }

  public static CodeLink toLine(CodePlace call) {
    int row = row(call);
    Place place = placeOf(call);
    if (!(call.module() instanceof CodeModule module) || row < 0) {
      return new CodeLink(place, null, null);
    }
    return new CodeLink(
        place, module.id(), place == null ? Foci.rows(module, row, row) : Foci.line(place));
  }

  public static @Nullable Place placeOf(CodePlace code) {
    return code.file() instanceof String file && code.line() instanceof Integer line
        ? new Place(file, line)
        : null;
  }

  /** The instruction that holds the place's address, or -1. */
  static int row(CodePlace code) {
    return code.module() instanceof CodeModule module
        ? module.instructions().rowAt(code.address())
        : -1;
  }
}
