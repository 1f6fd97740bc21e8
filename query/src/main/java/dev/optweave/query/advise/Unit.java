package dev.optweave.query.advise;

import dev.optweave.capture.command.Family;
import dev.optweave.capture.store.KeptBuild;
import dev.optweave.capture.store.KeptUnit;
import dev.optweave.capture.trial.Edit;
import dev.optweave.capture.trial.Trial;
import dev.optweave.core.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a translation unit was compiled, as far as that is known.
 *
 * @param options from its kept command, else from the debug information; null if neither has them
 */
public record Unit(
    String name,
    Family family,
    @Nullable List<String> options,
    @Nullable KeptBuild build,
    @Nullable KeptUnit kept) {

  /** The last option that fits a regular expression, or an empty string. */
  public String last(String expression) {
    return options == null
        ? ""
        : options.reversed().stream().filter(it -> it.matches(expression)).findFirst().orElse("");
  }

  /** Such as "-O2"; empty if it is unknown. */
  public String level() {
    String given = last("-O([0-9sgz]|fast)?");
    return !given.isEmpty() || options == null ? given : isGccOrLlvm() ? "-O0" : "-O2";
  }

  public boolean isGcc() {
    return family == Family.GCC;
  }

  public boolean isClang() {
    return family == Family.CLANG || family == Family.ICX;
  }

  public boolean hasFastMath() {
    return last("-Ofast|-f(no-)?fast-math").matches("-Ofast|-ffast-math");
  }

  /** The others are compiled with it, if their commands were kept. */
  public Trial trial(Path folder, List<Unit> others, List<String> flags, @Nullable Edit edit) {
    if (build == null || kept == null) {
      throw new InputException(
          name + ": its compile command wasn't kept; rebuild with optweave build -- COMMAND");
    }
    List<KeptUnit> units = new ArrayList<>(List.of(kept));
    others.stream().map(Unit::kept).filter(Objects::nonNull).forEach(units::add);
    return new Trial(folder, build, units, family, flags, edit);
  }

  public String briefName() {
    return name.substring(name.lastIndexOf('/') + 1);
  }

  private boolean isGccOrLlvm() {
    return family == Family.GCC || family == Family.CLANG || family == Family.FLANG;
  }

  // A build lists every unit, and so is slow to compare.
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Unit it && name.equals(it.name) && Objects.equals(options, it.options);
  }

  @Override
  public int hashCode() {
    return name.hashCode();
  }
}
