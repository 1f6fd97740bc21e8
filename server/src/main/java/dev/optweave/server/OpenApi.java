package dev.optweave.server;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.optweave.query.Queries;
import dev.optweave.query.advise.trial.TrialJob;
import dev.optweave.query.advise.trial.TrialRequest;
import dev.optweave.query.doctor.Doctor;
import dev.optweave.server.wire.Document;
import dev.optweave.server.wire.Field;
import dev.optweave.server.wire.Types;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Describes /api/v1 as OpenAPI 3.1, from the records that the routes take and give. */
final class OpenApi {
  private OpenApi() {}

  static ObjectNode document() {
    ObjectNode document = object().put("openapi", "3.1.0");
    document.putObject("info").put("title", "Optweave").put("version", "" + Document.SCHEMA);
    document.putArray("security").addObject().putArray("token");
    document
        .withObject("/components/securitySchemes/token")
        .put("type", "http")
        .put("scheme", "bearer");
    ObjectNode paths = document.putObject("paths");
    new TreeMap<>(Queries.PUBLIC)
        .forEach((name, query) -> addRoute(paths, name, Field.of(query), Types.answerOf(query)));
    addRoute(paths, "doctor", List.of(), Doctor.Answer.class);
    addTrials(paths);
    return document;
  }

  private static void addTrials(ObjectNode paths) {
    ObjectNode start = paths.putObject("/api/v1/trials").putObject("post");
    start
        .put("operationId", "startTrial")
        .put("summary", "Starts compiling a change in a scratch folder");
    ObjectNode request = schemaOfRecord(TrialRequest.class);
    request.remove("required");
    start.withObject("/requestBody/content/application~1json").set("schema", request);
    ObjectNode one = paths.putObject("/api/v1/trials/{id}");
    ObjectNode id = one.putArray("parameters").addObject().put("name", "id").put("in", "path");
    id.put("required", true).set("schema", typed("integer"));
    ObjectNode get =
        one.putObject("get").put("operationId", "trial").put("summary", "The state of a trial");
    ObjectNode cancel =
        one.putObject("delete").put("operationId", "cancelTrial").put("summary", "Cancels a trial");
    for (ObjectNode operation : List.of(start, get, cancel)) {
      addResponses(operation, schemaOfAnswer(TrialJob.class));
    }
  }

  private static ObjectNode schemaOfAnswer(Class<?> answer) {
    ObjectNode body = answer.isRecord() ? schemaOfRecord(answer) : typed("object");
    if (!answer.isRecord()) {
      Types.formsOf(answer)
          .forEach(form -> body.withArrayProperty("anyOf").add(schemaOfRecord(form)));
    }
    addProperty(body, "schema", typed("integer").put("const", Document.SCHEMA));
    addProperty(body, "warnings", typed("array").set("items", typed("string")));
    return body;
  }

  private static void addRoute(ObjectNode paths, String name, List<Field> query, Class<?> answer) {
    ObjectNode get = paths.putObject("/api/v1/" + name).putObject("get");
    get.put("operationId", name).put("summary", "What `optweave " + name + " --json` prints");
    ArrayNode parameters = get.putArray("parameters");
    for (Field field : query) {
      addParameter(parameters, field.name(), schemaOfValue(field.shape()))
          .put("required", Parameters.isRequired(field.shape()));
    }

    ObjectNode body = schemaOfAnswer(answer);
    if (Types.isListing(answer)) {
      addParameter(parameters, "offset", typed("integer").put("minimum", 0))
          .put("description", "How many rows to skip");
      addParameter(parameters, "limit", typed("integer").put("minimum", 0))
          .put("description", "The most rows to send; all by default");
      addParameter(parameters, "sort", typed("string"))
          .put("description", "Fields, separated by commas, each optionally with :asc or :desc");
      addProperty(body, "total", typed("integer"));
    }
    addResponses(get, body);
  }

  private static void addResponses(ObjectNode operation, ObjectNode body) {
    ObjectNode error = typed("object");
    addProperty(error, "error", typed("string"));
    addResponse(operation, "200", "The answer", body);
    addResponse(operation, "default", "Why there is no answer, in one line", error);
  }

  private static ObjectNode addParameter(ArrayNode parameters, String name, ObjectNode schema) {
    return parameters.addObject().put("name", name).put("in", "query").set("schema", schema);
  }

  private static void addResponse(ObjectNode get, String status, String what, ObjectNode schema) {
    get.withObjectProperty("responses")
        .putObject(status)
        .put("description", what)
        .putObject("content")
        .putObject("application/json")
        .set("schema", schema);
  }

  private static void addProperty(ObjectNode owner, String name, ObjectNode schema) {
    if (owner.withObjectProperty("properties").replace(name, schema) == null) {
      owner.withArrayProperty("required").add(name);
    }
  }

  private static ObjectNode schemaOfRecord(Class<?> record) {
    ObjectNode schema = typed("object");
    for (Field field : Field.of(record)) {
      if (field.isUnwrapped()) {
        ObjectNode part = schemaOfRecord(field.shape().raw());
        schema.withObjectProperty("properties").setAll(part.withObjectProperty("properties"));
      } else {
        addProperty(schema, field.name(), schema(field.shape()));
      }
    }
    return schema;
  }

  private static ObjectNode schema(Field.Shape shape) {
    ObjectNode schema = schemaOfValue(shape);
    if (!shape.nullable()) {
      return schema;
    }
    ObjectNode either = object();
    either.putArray("anyOf").add(schema).add(typed("null"));
    return either;
  }

  private static ObjectNode schemaOfValue(Field.Shape shape) {
    Class<?> type = shape.raw();
    if (shape.isList()) {
      return typed("array").set("items", schema(shape.element()));
    } else if (type == Map.class) {
      return typed("object").set("additionalProperties", schema(shape.element()));
    } else if (type.isRecord()) {
      return schemaOfRecord(type);
    }
    ObjectNode schema =
        typed(Types.scalar(type).orElseThrow(() -> new IllegalStateException("no JSON: " + type)));
    if (type.isEnum()) {
      Types.words(type).forEach(schema.putArray("enum")::add);
    }
    return schema;
  }

  private static ObjectNode typed(String type) {
    return object().put("type", type);
  }

  private static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }
}
