package dev.optweave.query.hot;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.InputException;
import dev.optweave.query.functions.FunctionsQuery;
import dev.optweave.query.words.Words;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.cost.Costs;
import dev.optweave.weave.cost.Image;
import dev.optweave.weave.cost.Routine;
import dev.optweave.weave.subject.Subject;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The code that --module and --function leave. */
final class Picked {
  private final Costs costs;
  private final @Nullable String module;
  private final @Nullable String function;
  private final Set<Routine> routines = new HashSet<>();

  Picked(Subject subject, Costs costs, @Nullable String module, @Nullable String function) {
    this.costs = costs;
    this.module = module;
    this.function = function;
    if (module != null && costs.sites().images().stream().noneMatch(this::has)) {
      throw new InputException(
          "%s: has no module %s; hot --by module lists them".formatted(subject.path(), module));
    } else if (function != null) {
      Words words = new Words(function);
      costs
          .sites()
          .routineNames()
          .forEach(
              (routine, name) -> {
                if (words.match(name)
                    || words.match(Objects.requireNonNullElse(routine.symbol(), ""))) {
                  routines.add(routine);
                }
              });
    }
  }

  boolean has(int frame) {
    return has(costs.sites().image(frame))
        && (function == null || routines.contains(costs.sites().routine(frame)));
  }

  boolean has(CodeModule code) {
    return (module == null || module.equals(code.id()))
        && (function == null
            || routines.stream().anyMatch(it -> it.image().name().equals(code.id())));
  }

  List<Function> among(CodeModule code, Collection<Function> functions) {
    return FunctionsQuery.matching(code, List.copyOf(functions), function);
  }

  private boolean has(Image image) {
    return module == null || module.equals(image.name());
  }
}
