package dev.optweave.weave.transformed;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.binary.flow.Function;
import dev.optweave.compiler.transformed.Form;
import dev.optweave.compiler.transformed.SourceLine;
import dev.optweave.compiler.transformed.Statement;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.remarks.FileIds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Resolves the places of one function's statements. */
final class Placing {
  private final Function function;
  private final Attribution attribution;
  private final FileIds files;
  private final String directory;

  /** The scopes that have instructions at a place, and at its line with column 0. */
  private final Map<Position, Set<Integer>> scopesAt = new HashMap<>();

  private final Map<Position, List<List<Position>>> inferred = new HashMap<>();
  private final Map<Integer, List<Position>> chains = new HashMap<>();

  Placing(CodeModule module, Function function, FileIds files, CompilationUnit unit) {
    this.function = function;
    this.files = files;
    attribution = module.attribution(function);
    directory = unit.directory();
  }

  List<Line> lines(Form form, List<Statement> statements) {
    if (form == Form.GIMPLE) {
      function.body().rows().forEach(this::noteScope);
    }
    List<Line> lines = new ArrayList<>();
    for (Statement statement : statements) {
      List<Position> places = statement.places().stream().map(this::resolve).toList();
      Position position = places.isEmpty() ? Position.UNKNOWN : places.getFirst();
      List<List<Position>> calls =
          places.isEmpty()
              ? List.of()
              : form == Form.GIMPLE
                  ? inferred.computeIfAbsent(position, this::inferCalls)
                  : List.of(places.subList(1, places.size()));
      lines.add(new Line(statement, position, calls));
    }
    return lines;
  }

  /** The calls that a scope was inlined through, innermost first. */
  static List<Position> callsOf(Attribution attribution, int scope) {
    List<Position> calls = new ArrayList<>();
    for (int call = scope; call > 0; call = attribution.parent(call)) {
      calls.add(attribution.callSite(call));
    }
    return calls;
  }

  private void noteScope(int row) {
    Position position = attribution.position(row);
    for (Position key : List.of(position, Line.withoutColumn(position))) {
      scopesAt.computeIfAbsent(key, _ -> new TreeSet<>()).add(attribution.scopeOf(row));
    }
  }

  private List<List<Position>> inferCalls(Position position) {
    Set<Integer> atLine = scopesAt.getOrDefault(Line.withoutColumn(position), Set.of());
    return scopesAt.getOrDefault(position, atLine).stream()
        .map(scope -> chains.computeIfAbsent(scope, _ -> callsOf(attribution, scope)))
        .distinct()
        .toList();
  }

  private Position resolve(SourceLine place) {
    int file = files.of(place.file(), directory);
    return file < 0 ? Position.UNKNOWN : new Position(file, place.line(), place.column());
  }
}
