package dev.optweave.server;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import dev.optweave.query.Query;
import dev.optweave.server.wire.Field;
import dev.optweave.server.wire.Types;
import dev.optweave.weave.selection.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes the TypeScript types of queries and their answers, from the records. */
final class TypeScript {
  private final Map<String, Class<?>> owners = new HashMap<>();
  private final Map<String, String> declarations = new TreeMap<>();

  private TypeScript() {}

  static String of(Map<String, ? extends Class<?>> queries, Class<?>... others) {
    TypeScript types = new TypeScript();
    types.named(Scope.class);
    List.of(others).forEach(types::named);
    StringBuilder routes = new StringBuilder("export type Queries = {\n");
    new TreeMap<String, Class<?>>(queries)
        .forEach(
            (name, query) ->
                routes.append(
                    "  %s: {\n    request: %s;\n    answer: %s;\n  };\n"
                        .formatted(
                            name.contains("-") ? quote(name) : name,
                            inline(types.members(query)),
                            types.named(Types.answerOf(query)))));
    return "// Generated from the Java records by scripts/generate-types. Do not edit.\n\n"
        + String.join("\n", types.declarations.values())
        + "\n"
        + routes
        + "};\n";
  }

  private String type(Field.Shape shape) {
    Class<?> raw = shape.raw();
    String type;
    if (shape.isList()) {
      String element = type(shape.element());
      type = (element.contains("|") ? "(" + element + ")" : element) + "[]";
    } else if (raw == Map.class) {
      type = "Record<string, " + type(shape.element()) + ">";
    } else if (raw.isEnum()) {
      type = Types.words(raw).stream().map(TypeScript::quote).collect(joining(" | "));
    } else {
      type = Types.scalar(raw).map(s -> s.replace("integer", "number")).orElseGet(() -> named(raw));
    }
    return shape.nullable() ? type + " | null" : type;
  }

  private String named(Class<?> type) {
    String name = nameOf(type);
    Class<?> owner = owners.putIfAbsent(name, type);
    if (owner == null) {
      declarations.put(name, "export type " + name + " =" + definition(type) + ";\n");
    } else if (owner != type) {
      throw new IllegalStateException(type + " and " + owner + " would both be " + name);
    }
    return name;
  }

  /** A record inside a query keeps its own name; one inside other data takes that name first. */
  private static String nameOf(Class<?> type) {
    Class<?> outer = type.getEnclosingClass();
    boolean inData = outer != null && outer.isRecord() && !Query.class.isAssignableFrom(outer);
    return (inData ? outer.getSimpleName() : "") + type.getSimpleName();
  }

  private String definition(Class<?> type) {
    if (type.isRecord()) {
      return members(type).stream().map(m -> "  " + m + ";\n").collect(joining("", " {\n", "}"));
    }
    JsonSubTypes union = type.getAnnotation(JsonSubTypes.class);
    if (union == null) {
      throw new IllegalStateException(type + " has no form in TypeScript");
    }
    return Arrays.stream(union.value()).map(this::alternative).collect(joining());
  }

  private String alternative(JsonSubTypes.Type subtype) {
    List<String> members = new ArrayList<>(List.of("kind: " + quote(subtype.name())));
    members.addAll(members(subtype.value()));
    return "\n  | " + inline(members);
  }

  private List<String> members(Class<?> record) {
    return Field.of(record).stream().map(f -> f.name() + ": " + type(f.shape())).toList();
  }

  private static String inline(List<String> members) {
    return members.isEmpty() ? "Record<string, never>" : "{ " + String.join("; ", members) + " }";
  }

  private static String quote(String word) {
    return '"' + word + '"';
  }
}
