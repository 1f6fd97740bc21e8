package dev.optweave.source.fortran;

import dev.optweave.source.fortran.Scope.Kind;
import dev.optweave.source.fortran.Symbol.Attribute;
import dev.optweave.source.program.Finding;
import dev.optweave.source.program.Finding.Place;
import dev.optweave.source.program.ProgramBuilder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/** Finds global data, public components and what is defined twice. */
final class Findings {
  private final ProgramBuilder builder;
  private final BiFunction<Unit, Integer, Place> places;

  Findings(ProgramBuilder builder, BiFunction<Unit, Integer, Place> places) {
    this.builder = builder;
    this.places = places;
  }

  void add(List<Scope> scopes) {
    scopes.forEach(this::addVariables);
    addCommonBlocks(scopes);
    addRepeated(scopes);
  }

  private void addVariables(Scope scope) {
    for (Symbol symbol : scope.symbols.values()) {
      if (!symbol.isVariable() || symbol.is(Attribute.COMMON) || symbol.name.isEmpty()) {
        continue;
      }
      String name = scope.qualifiedName() + "::" + symbol.name;
      Place place = places.apply(scope.unit, symbol.line);
      if (scope.isModule()) {
        add(Finding.Kind.GLOBAL_VARIABLE, name, name + " is a module variable", List.of(place));
      } else if (scope.kind == Kind.TYPE && scope.isPublic(symbol.name)) {
        add(Finding.Kind.PUBLIC_DATA_MEMBER, name, name + " is a public component", List.of(place));
      }
    }
  }

  private void addCommonBlocks(List<Scope> scopes) {
    Map<String, List<Place>> blocks = new LinkedHashMap<>();
    for (Scope scope : scopes) {
      scope.commons.forEach(
          (name, line) ->
              blocks
                  .computeIfAbsent("/" + name + "/", _ -> new ArrayList<>())
                  .add(places.apply(scope.unit, line)));
    }
    blocks.forEach(
        (name, all) -> add(Finding.Kind.GLOBAL_VARIABLE, name, name + " is a common block", all));
  }

  /** Two files that each have a main program are taken for two programs, which may share names. */
  private void addRepeated(List<Scope> scopes) {
    Set<Unit> programs = new HashSet<>();
    Map<String, List<Scope>> definitions = new LinkedHashMap<>();
    for (Scope scope : scopes) {
      // What a module holds is repeated only if the module is.
      if (scope.kind == Kind.PROGRAM) {
        programs.add(scope.unit);
      } else if (scope.isModule()) {
        definitions.computeIfAbsent(Names.moduleKey(scope), _ -> new ArrayList<>()).add(scope);
      } else if (scope.isDefinition()) {
        String within = scope.host == null || scope.separate ? "" : " in " + scope.unit.path;
        definitions
            .computeIfAbsent(Callees.key(scope) + " " + within, _ -> new ArrayList<>())
            .add(scope);
      }
    }
    for (List<Scope> same : definitions.values()) {
      Scope first = same.getFirst();
      boolean apart =
          same.stream().allMatch(it -> programs.contains(it.unit))
              && same.stream().map(it -> it.unit).distinct().count() == same.size();
      List<Place> all = same.stream().map(it -> places.apply(it.unit, it.line)).distinct().toList();
      if (all.size() > 1 && !apart) {
        String name = first.qualifiedName();
        String times = all.size() == 2 ? "twice" : all.size() + " times";
        add(Finding.Kind.ODR_VIOLATION, name, name + " is defined " + times, all);
      }
    }
  }

  private void add(Finding.Kind kind, String name, String message, List<Place> all) {
    String note = kind == Finding.Kind.ODR_VIOLATION ? "another definition" : "also declared here";
    List<Place> others =
        all.stream().distinct().skip(1).map(it -> new Place(it.file(), it.line(), note)).toList();
    builder.finding(new Finding(kind, name, message, all.getFirst(), -1, others));
  }
}
