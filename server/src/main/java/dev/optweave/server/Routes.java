package dev.optweave.server;

import dev.optweave.core.InputException;
import dev.optweave.core.Interest;
import dev.optweave.query.Queries;
import dev.optweave.query.Query;
import dev.optweave.query.advise.trial.TrialJob;
import dev.optweave.query.advise.trial.TrialJobQuery;
import dev.optweave.query.advise.trial.TrialRequest;
import dev.optweave.query.doctor.Doctor;
import dev.optweave.server.wire.Document;
import dev.optweave.server.wire.Failure;
import dev.optweave.server.wire.Json;
import dev.optweave.server.wire.Page;
import dev.optweave.server.wire.Types;
import dev.optweave.weave.Workspace;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Answers requests: the public queries under /api/v1 and the explorer's under /ui. */
final class Routes {
  /** These tell of a changed file and put it right, so they must answer while there is one. */
  private static final Set<String> ALWAYS_ANSWERED = Set.of("workspace", "reload");

  private static final int BATCH_THREADS = 16;

  private final Executor workers =
      Executors.newFixedThreadPool(BATCH_THREADS, Thread.ofPlatform().daemon().factory());
  private final Workspace workspace;
  private final Guard guard;
  private final Consumer<Throwable> ownFaults;

  Routes(Workspace workspace, Guard guard, Consumer<Throwable> ownFaults) {
    this.workspace = workspace;
    this.guard = guard;
    this.ownFaults = ownFaults;
  }

  void addTo(RoutesConfig routes) {
    routes.before(Routes::screen);
    routes.get("/api/v1/openapi.json", guarded(_ -> OpenApi.document()));
    routes.get("/api/v1/doctor", guarded(Routes::doctor));
    routes.get("/api/v1/{name}", guarded(this::publicAnswer));
    routes.post("/ui", this::batch);
    routes.post("/api/v1/trials", guarded(this::startTrial));
    routes.get("/api/v1/trials/{id}", guarded(context -> trial(context, false)));
    routes.delete("/api/v1/trials/{id}", guarded(context -> trial(context, true)));
    routes.post("/ui/{name}", guarded(this::explorerAnswer));
    routes.exception(HttpResponseException.class, (e, context) -> refuse(context, e));
  }

  private static void screen(Context context) {
    Guard.HEADERS.forEach(context::header);
    if (!Guard.isLoopback(context.header("Host"))) {
      throw new HttpResponseException(
          HttpStatus.FORBIDDEN.getCode(),
          "the Host must be 127.0.0.1 or localhost; use an SSH tunnel");
    }
  }

  private Handler guarded(Function<Context, Object> answer) {
    return context -> {
      requireToken(context);
      send(context, explained(() -> answer.apply(context)));
    };
  }

  // The token is checked by each handler and not by the path, which has more than one spelling.
  private void requireToken(Context context) {
    if (!guard.admits(context.header("Authorization"))) {
      context.header("WWW-Authenticate", "Bearer");
      throw new HttpResponseException(
          HttpStatus.UNAUTHORIZED.getCode(),
          "the token is missing or wrong; use the one in the address that optweave printed");
    }
  }

  private Object explained(Supplier<Object> answer) {
    try {
      return answer.get();
    } catch (HttpResponseException e) {
      throw e;
    } catch (RuntimeException | Error e) {
      throw refusal(explain(e));
    }
  }

  private void batch(Context context) throws IOException {
    requireToken(context);
    String questions = new String(context.bodyAsBytes(), StandardCharsets.UTF_8);
    if (questions.lines().skip(Batch.MOST_QUESTIONS).findAny().isPresent()) {
      throw new HttpResponseException(
          HttpStatus.CONTENT_TOO_LARGE.getCode(),
          "a request may hold " + Batch.MOST_QUESTIONS + " questions at most");
    }
    context.header("Cache-Control", "no-store").contentType("application/x-ndjson");
    Batch.answer(questions, this::reply, workers, context.res().getOutputStream());
  }

  private Batch.Reply reply(String name, byte[] request) {
    try {
      return new Batch.Reply(
          HttpStatus.OK.getCode(), explained(() -> explorerAnswer(name, request)));
    } catch (HttpResponseException refusal) {
      return new Batch.Reply(refusal.getStatus(), errorOf(refusal));
    }
  }

  private static Object doctor(Context context) {
    Parameters parameters = new Parameters(context.queryParamMap());
    Page page = parameters.page();
    parameters.refuseUnread();
    return Document.of(Doctor.examine(System.getenv()), page, List.of());
  }

  private Object publicAnswer(Context context) {
    Class<? extends Query<?>> type = named("/api/v1/", context.pathParam("name"), Queries.PUBLIC);
    Parameters parameters = new Parameters(context.queryParamMap());
    Query<?> query = parameters.bind(type);
    Page page = Types.isListing(Types.answerOf(type)) ? parameters.page() : Page.ALL;
    parameters.refuseUnread();
    requireUnchanged();
    Object answer = query.answer(workspace);
    return Document.of(answer, page, workspace.warnings());
  }

  private Object startTrial(Context context) {
    TrialRequest request = Json.read(context.bodyAsBytes(), TrialRequest.class);
    requireUnchanged();
    return Document.of(request.answer(workspace), Page.ALL, workspace.warnings());
  }

  private Object trial(Context context, boolean cancel) {
    String id = context.pathParam("id");
    if (!id.matches("[0-9]{1,9}")) {
      throw new InputException("there is no trial " + id);
    }
    TrialJob job = new TrialJobQuery(Integer.parseInt(id), cancel).answer(workspace);
    return Document.of(job, Page.ALL, workspace.warnings());
  }

  private Object explorerAnswer(Context context) {
    String name = context.pathParam("name");
    byte[] request = context.bodyAsBytes();
    if (!"low".equals(context.header("Optweave-Priority"))) {
      return explorerAnswer(name, request);
    }
    Caller caller = new Caller(context);
    try {
      return Background.call(
          () -> {
            Interest.lastsWhile(caller::isWaiting);
            return explorerAnswer(name, request);
          });
    } catch (CancellationException e) {
      throw new HttpResponseException(HttpStatus.GONE.getCode(), String.valueOf(e.getMessage()));
    }
  }

  private Object explorerAnswer(String name, byte[] request) {
    Query<?> query = Json.read(request, named("/ui/", name, Queries.EXPLORER));
    if (!ALWAYS_ANSWERED.contains(name)) {
      requireUnchanged();
    }
    return query.answer(workspace);
  }

  private static Class<? extends Query<?>> named(
      String prefix, String name, Map<String, Class<? extends Query<?>>> queries) {
    Class<? extends Query<?>> type = queries.get(name);
    if (type == null) {
      throw new HttpResponseException(
          HttpStatus.NOT_FOUND.getCode(),
          "there is no " + prefix + name + "; see /api/v1/openapi.json");
    }
    return type;
  }

  private void requireUnchanged() {
    List<?> changed = workspace.changedFiles();
    if (!changed.isEmpty()) {
      throw refusal(Failure.changed(changed));
    }
  }

  // A file that is rewritten during a query can make that query fail in any way at all.
  private Failure explain(Throwable thrown) {
    Failure failure = Failure.of(thrown);
    if (failure.cause() == Failure.Cause.BAD_INPUT) {
      return failure;
    }
    List<?> changed = workspace.changedFiles();
    if (!changed.isEmpty()) {
      return Failure.changed(changed);
    } else if (failure.cause() == Failure.Cause.OWN_FAULT) {
      ownFaults.accept(thrown);
    }
    return failure;
  }

  private static HttpResponseException refusal(Failure failure) {
    HttpStatus status =
        switch (failure.cause()) {
          case BAD_INPUT -> HttpStatus.BAD_REQUEST;
          case CHANGED_FILE -> HttpStatus.CONFLICT;
          case OUT_OF_MEMORY -> HttpStatus.SERVICE_UNAVAILABLE;
          case OWN_FAULT -> HttpStatus.INTERNAL_SERVER_ERROR;
        };
    return new HttpResponseException(status.getCode(), failure.message());
  }

  private static void refuse(Context context, HttpResponseException refusal) {
    send(context.status(refusal.getStatus()), errorOf(refusal));
  }

  private static Map<String, String> errorOf(HttpResponseException refusal) {
    return Map.of("error", String.valueOf(refusal.getMessage()).replaceAll("\\R", " "));
  }

  private static void send(Context context, Object body) {
    context.header("Cache-Control", "no-store");
    context.contentType("application/json").result(Json.bytes(body));
  }
}
