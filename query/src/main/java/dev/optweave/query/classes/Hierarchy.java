package dev.optweave.query.classes;

import dev.optweave.binary.dwarf.ClassType;
import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.binary.flow.Function;
import dev.optweave.core.Parallel;
import dev.optweave.query.words.Place;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selected;
import dev.optweave.weave.selection.Selection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A module's classes by name, each with the functions that hold its methods' code. */
public final class Hierarchy implements ClassSource {
  private record Key(String module) {}

  final CodeModule module;
  final Map<String, ClassType> classes = new LinkedHashMap<>();
  private final Map<String, List<Function>> methods = new HashMap<>();

  private Hierarchy(CodeModule module) {
    this.module = module;
    module.binary().debugInfo().classes().all().forEach(it -> classes.put(it.name(), it));
    List<Function> functions = classes.isEmpty() ? List.of() : module.functions();
    List<Optional<String>> owners =
        Parallel.map(functions.size(), i -> Optional.ofNullable(owner(functions.get(i))));
    for (int i = 0; i < functions.size(); i++) {
      if (owners.get(i).orElse(null) instanceof String owner) {
        methods.computeIfAbsent(owner, _ -> new ArrayList<>()).add(functions.get(i));
      }
    }
  }

  public static Hierarchy of(Workspace workspace, String module) {
    return workspace
        .recent()
        .get(new Key(module), Hierarchy.class, () -> new Hierarchy(workspace.module(module)));
  }

  /**
   * The class that a selection is about: the one whose method holds it, or else the one that is
   * declared last above it in its file, if that class or a member is declared on its line.
   */
  @Override
  public @Nullable String classOf(Workspace workspace, Selection selection) {
    if (selection.focus() == null) {
      return null;
    }
    if (selection.focus() instanceof Focus.Lines lines) {
      int file = module.sources().id(lines.file());
      List<ClassType> above =
          classes.values().stream()
              .filter(it -> file >= 0 && it.file() == file && it.line() <= lines.first())
              .sorted((a, b) -> b.line() - a.line())
              .toList();
      if (!above.isEmpty()
          && (above.getFirst().line() == lines.first()
              || members(above.getFirst().name()).stream()
                  .anyMatch(it -> it.file() == file && it.line() == lines.first()))) {
        return above.getFirst().name();
      }
    }
    Selected selected = workspace.resolve(selection);
    return selected.size() == 0 ? null : owner(module.code().functionOf(selected.mainRow()));
  }

  /** The classes that are declared on the selected line: instances of a template share one. */
  public Set<String> declaredAt(Selection selection) {
    Set<String> names = new LinkedHashSet<>();
    if (selection.focus() instanceof Focus.Lines lines && lines.first() == lines.last()) {
      int file = module.sources().id(lines.file());
      for (ClassType type : classes.values()) {
        if (file >= 0 && type.file() == file && type.line() == lines.first()) {
          names.add(type.name());
        }
      }
    }
    return names;
  }

  /** A class and all its bases, direct or not. */
  public Set<String> withBases(String name) {
    Set<String> found = new LinkedHashSet<>();
    Deque<String> waiting = new ArrayDeque<>(List.of(name));
    while (!waiting.isEmpty()) {
      String next = waiting.removeFirst();
      if (found.add(next) && classes.get(next) instanceof ClassType type) {
        type.bases().forEach(base -> waiting.add(base.name()));
      }
    }
    return found;
  }

  @Override
  public @Nullable Place place(String name) {
    return classes.get(name) instanceof ClassType type
        ? Place.of(module, new Position(type.file(), type.line(), 0))
        : null;
  }

  @Override
  public Map<String, ClassType> classes() {
    return classes;
  }

  @Override
  public boolean isSystem(ClassType type) {
    return type.file() >= 0
        ? module.sources().isSystemHeader(type.file())
        : Stream.of("std::", "__").anyMatch(type.name()::startsWith);
  }

  List<Function> methods(String name) {
    return methods.getOrDefault(name, List.of());
  }

  List<ClassType.Member> members(String name) {
    return module.binary().debugInfo().classes().members(name);
  }

  Declaration declaration(Function method) {
    return Objects.requireNonNull(declarationOf(method));
  }

  private @Nullable Declaration declarationOf(Function function) {
    return module.binary().declarationAt(module.instructions().address(function.entryRow()));
  }

  private @Nullable String owner(Function function) {
    if (!(declarationOf(function) instanceof Declaration declared)) {
      return null;
    }
    int end = declared.qualifiedName().length() - declared.name().length() - "::".length();
    String name = declared.qualifiedName().substring(0, Math.max(0, end));
    return classes.containsKey(name) ? name : null;
  }
}
