package dev.optweave.source.fortran;

import dev.optweave.core.InputException;
import dev.optweave.core.Parallel;
import dev.optweave.core.Warnings;
import dev.optweave.source.fortran.Preprocessor.Include;
import dev.optweave.source.fortran.Scope.Kind;
import dev.optweave.source.program.CallKind;
import dev.optweave.source.program.Finding;
import dev.optweave.source.program.ProgramBuilder;
import dev.optweave.source.program.ProgramClass;
import dev.optweave.source.program.ProgramFile;
import dev.optweave.source.program.ProgramFunction;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds what Fortran sources hold to a program. It needs no compiler. */
public final class FortranProgram {
  private record Reading(FortranFile file, @Nullable Unit unit, String error) {}

  private final ProgramBuilder builder;
  private final Warnings warnings;
  private final List<Unit> units;
  private final Names names;
  private final Types types;
  private final Map<Path, Integer> files = new HashMap<>();
  private final Map<Scope, Integer> classes = new HashMap<>();

  private FortranProgram(List<Unit> units, ProgramBuilder builder, Warnings warnings) {
    this.units = units;
    this.builder = builder;
    this.warnings = warnings;
    names = new Names(units);
    types = new Types(names, units);
  }

  /** A file that can't be read in full is a finding, and what could be read of it is kept. */
  public static void add(List<FortranFile> sources, ProgramBuilder builder, Warnings warnings) {
    Set<Path> seen = new HashSet<>();
    List<FortranFile> distinct = sources.stream().filter(it -> seen.add(it.path())).toList();
    List<Reading> readings = Parallel.map(distinct.size(), i -> read(distinct.get(i)));
    Set<Path> included = new HashSet<>();
    List<Unit> units = new ArrayList<>();
    for (Reading reading : readings) {
      if (reading.unit == null) {
        int file = builder.file(new ProgramFile(reading.file.path().toString(), 0, false));
        fail(reading.file.path(), reading.error, file, 0, builder, warnings);
      } else {
        units.add(reading.unit);
        reading.unit.source.includes().stream()
            .filter(it -> it.target() != null && !it.target().equals(reading.file.path()))
            .forEach(it -> included.add(it.target()));
      }
    }
    units.removeIf(unit -> included.contains(unit.path));
    new FortranProgram(units, builder, warnings).addAll();
  }

  private static Reading read(FortranFile file) {
    try {
      return new Reading(file, new Unit(file), "");
    } catch (InputException e) {
      return new Reading(file, null, String.valueOf(e.getMessage()));
    }
  }

  private static void fail(
      Path path, String error, int file, int line, ProgramBuilder builder, Warnings warnings) {
    String name = String.valueOf(path.getFileName());
    builder.finding(Finding.at(Finding.Kind.PARSE_FAILURE, name, error, file, line));
    warnings.add("Fortran files that were not read in full", error);
  }

  private void addAll() {
    for (Unit unit : units) {
      unit.source.lineCounts().forEach(this::addFile);
    }
    List<Scope> scopes = units.stream().flatMap(unit -> unit.scopes.stream()).toList();
    scopes.forEach(this::addClass);
    scopes.forEach(this::addDependencies);
    List<Scope> procedures = scopes.stream().filter(Scope::isDefinition).toList();
    addProcedures(procedures);
    new Findings(builder, this::place).add(scopes);
    for (Unit unit : units) {
      addIncludes(unit);
      if (unit.firstProblem() instanceof Unit.Problem problem) {
        Preprocessor.Place at = unit.place(problem.line());
        String error = at.file() + ":" + at.line() + ": " + problem.text();
        fail(unit.path, error, file(at.file()), at.line(), builder, warnings);
      }
    }
  }

  private void addFile(Path path, int lines) {
    files.put(
        path,
        builder.file(
            new ProgramFile(
                path.toString(),
                lines,
                path.startsWith("/usr/include") || path.startsWith("/usr/lib"))));
  }

  private int file(Path path) {
    return files.getOrDefault(path, -1);
  }

  private Finding.Place place(Unit unit, int line) {
    Preprocessor.Place place = unit.place(line);
    return new Finding.Place(file(place.file()), place.line(), "");
  }

  private static String classKey(Scope scope) {
    return scope.isModule() ? "module " + Names.moduleKey(scope) : "type " + scope.qualifiedName();
  }

  private void addClass(Scope scope) {
    if (!scope.isModule() && scope.kind != Kind.TYPE) {
      return;
    }
    Finding.Place place = place(scope.unit, scope.line);
    int index =
        builder.type(
            new ProgramClass(
                classKey(scope),
                scope.isModule()
                    ? Names.moduleKey(scope).replace(":", "::")
                    : scope.qualifiedName(),
                scope.isModule() ? ProgramClass.Kind.MODULE : ProgramClass.Kind.TYPE,
                place.file(),
                place.line(),
                scope.ownLine(scope.lastLine)));
    classes.put(scope, index);
    if (scope.kind == Kind.TYPE && !scope.parent.isEmpty()) {
      Scope parent = types.parent(scope);
      builder.base(
          index,
          parent == null ? scope.parent : classKey(parent),
          parent == null ? scope.parent : parent.qualifiedName(),
          false);
    }
  }

  private void addDependencies(Scope scope) {
    scope.uses.forEach(use -> addDependency(scope, use.module(), use.line()));
    if (scope.kind == Kind.SUBMODULE) {
      addDependency(scope, scope.parent, scope.line);
    }
  }

  private void addDependency(Scope user, String name, int line) {
    if (names.module(name, user) instanceof Scope module) {
      Finding.Place from = place(user.unit, line);
      int to = place(module.unit, module.line).file();
      if (to != from.file()) {
        builder.include(from.file(), to, from.line());
      }
    }
  }

  private void addIncludes(Unit unit) {
    for (Include include : unit.source.includes()) {
      Preprocessor.Place at = include.place();
      if (include.target() == null) {
        warnings.add(
            "included Fortran files that were not found",
            at.file() + ":" + at.line() + ": " + include.name() + " was not found");
      } else {
        builder.include(file(at.file()), file(include.target()), at.line());
      }
    }
  }

  private void addProcedures(List<Scope> procedures) {
    Callees callees = new Callees(procedures, warnings);
    Map<String, Scope> binders = binders();
    Map<Scope, Integer> indexes = new HashMap<>();
    for (Scope procedure : procedures) {
      Body body = new Body(procedure, types, new References(names, types, callees, procedure));
      if (procedure.entered != null) {
        callees.add(procedure, procedure.entered, CallKind.DIRECT, procedure.line);
      }
      String key = Callees.key(procedure);
      Finding.Place place = place(procedure.unit, procedure.line);
      ProgramFunction function =
          new ProgramFunction(
              key,
              procedure.qualifiedName(),
              procedure.linkageName(),
              place.file(),
              place.line(),
              procedure.ownLine(procedure.lastLine),
              classes.getOrDefault(binders.getOrDefault(key, procedure.module()), -1),
              body.metrics(),
              body.loops());
      indexes.put(procedure, builder.function(function));
    }
    callees.addTo(builder, indexes);
  }

  /**
   * By key of a procedure, the first derived type that binds it, and so owns it as a class does.
   */
  private Map<String, Scope> binders() {
    Dispatch dispatch = new Dispatch(names, types);
    Map<String, Scope> binders = new HashMap<>();
    for (Unit unit : units) {
      for (Scope type : unit.scopes) {
        for (Symbol member : type.symbols.values()) {
          if (member.is(Symbol.Attribute.BINDING)
              && !member.is(Symbol.Attribute.DEFERRED)
              && dispatch.procedureOf(member) instanceof Scope procedure) {
            binders.putIfAbsent(Callees.key(procedure), type);
          }
        }
      }
    }
    return binders;
  }
}
