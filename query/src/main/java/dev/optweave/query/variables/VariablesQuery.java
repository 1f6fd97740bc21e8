package dev.optweave.query.variables;

import dev.optweave.binary.dwarf.Variable;
import dev.optweave.binary.flow.Function;
import dev.optweave.query.Query;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Window;
import dev.optweave.query.words.Words;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.anchor.Anchor;
import dev.optweave.weave.anchor.Anchors;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.code.Variables;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selected;
import dev.optweave.weave.selection.Selection;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A page of the variables of the function or inlined call around a selection, then those of its
 * callers, then those of the selected calls that were inlined into it. Those that are nowhere in
 * the selected code come last.
 *
 * @param located whether to leave out the variables that are nowhere in the selected code
 */
public record VariablesQuery(
    Selection selection, String search, boolean located, int offset, int limit)
    implements Query<VariablesQuery.VariablesAnswer> {
  private static final int MOST_PLACES = 8;

  /**
   * The variables.
   *
   * @param scope the function or inlined call; null if no code is selected
   * @param instructions how many of it are selected
   * @param otherFunctions how many more functions hold selected code
   */
  public record VariablesAnswer(
      @Nullable Name scope,
      int instructions,
      int otherFunctions,
      int total,
      List<VariableRow> rows) {}

  /**
   * A variable.
   *
   * @param covered over how many of the selected instructions it has a place
   * @param optimizedOut whether it has none in the whole function
   */
  public record VariableRow(
      Name name,
      Name type,
      boolean parameter,
      Name function,
      @Nullable Place declared,
      List<Residence> places,
      int morePlaces,
      int covered,
      boolean optimizedOut,
      Focus focus) {}

  private static final class Around {
    final Function function;
    final int scope;
    final int[] rows;

    Around(Function function, int scope, IntStream rows) {
      this.function = function;
      this.scope = scope;
      this.rows = rows.sorted().toArray();
    }
  }

  private record Listed(Variable variable, int scope, boolean isLocated) {}

  @Override
  public VariablesAnswer answer(Workspace workspace) {
    Selected selected = workspace.resolve(selection);
    CodeModule code = selected.module();
    Around around = around(selected);
    if (around == null) {
      return new VariablesAnswer(null, 0, 0, 0, List.of());
    }
    List<Listed> listed = list(code, around);
    Window page = Window.of(offset, limit, listed.size());
    return new VariablesAnswer(
        Name.of(code.scopeName(around.function, around.scope)),
        around.rows.length,
        Math.max(0, selected.functions().size() - 1),
        listed.size(),
        listed.subList(page.first(), page.end()).stream()
            .map(it -> row(code, around, it))
            .toList());
  }

  /** A selected variable stands for all the code of its function, and not just for its uses. */
  private @Nullable Around around(Selected selected) {
    CodeModule code = selected.module();
    if (selection.focus() instanceof Focus.Variable variable
        && new Anchors(code).scope(variable.anchor())
            instanceof Anchors.Scope(var host, int scope)) {
      Attribution attribution = code.attribution(host);
      IntStream rows =
          host.body().rows().filter(row -> attribution.contains(scope, attribution.scopeOf(row)));
      return new Around(host, scope, rows);
    } else if (selected.functions().isEmpty()) {
      return null;
    }
    Function function = code.code().functionOf(selected.mainRow());
    return new Around(function, selected.scopeAround(function), selected.rows(function));
  }

  private List<Listed> list(CodeModule code, Around around) {
    Attribution attribution = code.attribution(around.function);
    Variables variables = code.variables(around.function);
    BitSet scopes = new BitSet();
    scopes.set(0);
    for (int row : around.rows) {
      for (int it = attribution.scopeOf(row); !scopes.get(it); it = attribution.parent(it)) {
        scopes.set(it);
      }
    }
    Words words = new Words(search);
    List<Listed> listed = new ArrayList<>();
    for (Variable variable : variables.all()) {
      int scope = variables.scopeOf(variable);
      if (scope >= 0 && scopes.get(scope)) {
        Listed it = new Listed(variable, scope, Residence.exists(code, variable, around.rows));
        if ((!located || it.isLocated)
            && (words.isEmpty() || words.match(text(code, around, it)))) {
          listed.add(it);
        }
      }
    }
    listed.sort(
        Comparator.comparing((Listed it) -> !it.isLocated)
            .thenComparing(it -> it.variable.name().startsWith("__"))
            .thenComparing(it -> it.scope > around.scope)
            .thenComparingInt(it -> Math.abs(it.scope - around.scope)));
    return listed;
  }

  private static String text(CodeModule code, Around around, Listed it) {
    return String.join(
        " ",
        it.variable.name(),
        it.variable.type(),
        code.scopeName(around.function, it.scope),
        it.variable.spans().isEmpty() ? "optimized out" : "",
        Residence.of(code, it.variable, around.rows).stream()
            .map(Residence::text)
            .collect(Collectors.joining(" ")));
  }

  private static VariableRow row(CodeModule code, Around around, Listed it) {
    Function function = around.function;
    Variable variable = it.variable;
    List<Residence> places = Residence.of(code, variable, around.rows);
    Anchor anchor = new Anchors(code).of(function, code.variables(function), variable);
    return new VariableRow(
        Name.of(variable.name()),
        Name.of(variable.type()),
        variable.parameter(),
        Name.of(code.scopeName(function, it.scope)),
        Place.of(code, new Position(variable.file(), variable.line(), 0)),
        places.stream().limit(MOST_PLACES).toList(),
        Math.max(0, places.size() - MOST_PLACES),
        places.stream().mapToInt(Residence::instructions).sum(),
        variable.spans().isEmpty(),
        new Focus.Variable(anchor, variable.name()));
  }
}
