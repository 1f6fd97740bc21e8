package dev.optweave.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.optweave.core.InputException;
import dev.optweave.testkit.Shell;
import dev.optweave.weave.Workspace;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerTest {
  private record Response(int status, String headers, String body) {
    JsonNode json() throws IOException {
      return new ObjectMapper().readTree(body);
    }
  }

  private final List<Throwable> faults = new ArrayList<>();
  private Shell shell;
  private Workspace workspace;
  private Server server;
  private String bearer;

  @BeforeEach
  void start(@TempDir Path folder) {
    shell = new Shell(folder);
    shell.write("page/index.html", "<title>the page</title>");
    shell.write(
        "a.c",
        """
        void clear(volatile int *a, int n) {
          for (int i = 0; i < n; i++) a[i] = 0;
        }
        int one(void) { return 1; }
        int two(void) { return 2; }
        """);
    shell.run("gcc -O1 -g -shared -nostdlib a.c -o a.so");
    Workspace.Options options =
        new Workspace.Options(
            List.of(), List.of(), List.of(), List.of(), List.of(), shell.path("notes"));
    workspace = Workspace.open(List.of(shell.path("a.so")), options);
    server = new Server(workspace, shell.path("page"), 0, faults::add);
    bearer = "Authorization: Bearer " + server.url().replaceFirst(".*token=", "");
  }

  @AfterEach
  void stop() {
    server.close();
    assertThat(faults).isEmpty();
  }

  // The JDK's client won't send a Host of our choosing.
  private Response send(String request, String body, String... headers) throws IOException {
    return exchange(message(request, body, headers));
  }

  private static String message(String request, String body, String... headers) {
    return "%s HTTP/1.0\r\n%s\r\nContent-Length: %d\r\n\r\n%s"
        .formatted(request, String.join("\r\n", headers), body.length(), body);
  }

  private Response exchange(String message) throws IOException {
    return exchange(message, false);
  }

  private Response exchange(String message, boolean hangingUp) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
      socket.getOutputStream().write(message.getBytes(UTF_8));
      if (hangingUp) {
        socket.shutdownOutput();
      }
      String[] parts =
          new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
      return new Response(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
    }
  }

  private Response get(String route) throws IOException {
    return send("GET /api/v1/" + route, "", "Host: 127.0.0.1", bearer);
  }

  private Response post(String route, String body) throws IOException {
    return send("POST /ui/" + route, body, "Host: 127.0.0.1", bearer);
  }

  @Test
  void dataNeedsTheToken() throws IOException {
    for (String request :
        List.of("GET /api/v1/loops", "GET /api/v1/doctor/", "POST /ui/workspace", "POST /ui")) {
      assertThat(send(request, "", "Host: localhost").status()).isEqualTo(401);
      assertThat(send(request, "", "Host: localhost", bearer + "0").status()).isEqualTo(401);
    }
    String inUrl = "GET /api/v1/loops" + server.url().replaceFirst(".*\\?", "?");
    assertThat(send(inUrl, "", "Host: localhost").status()).isEqualTo(401);
  }

  @Test
  void backgroundWorkEndsWhenItsCallerHangsUp() throws IOException {
    String file = get("loops").json().findValue("file").asText();
    String body = "{\"module\":\"a.so\",\"file\":\"%s\"}".formatted(file);
    String[] headers = {"Host: localhost", bearer, "Optweave-Priority: low"};
    assertThat(send("POST /ui/source-badges", body, headers).json().findValues("badges"))
        .isNotEmpty();

    // The work is brief, so it may end before the server hears of it.
    List<Integer> statuses = new ArrayList<>();
    while (statuses.size() < 50 && !statuses.contains(410)) {
      statuses.add(exchange(message("POST /ui/source-badges", body, headers), true).status());
    }
    assertThat(statuses).contains(410).isSubsetOf(200, 410);
  }

  @Test
  void eachQuestionOfABatchGetsItsOwnReply() throws IOException {
    String questions = "workspace {}\nnothing {}\noverview {\"module\":\"b.so\"}\nworkspace";
    assertThat(send("POST /ui", questions, "Host: 127.0.0.1", bearer).body())
        .contains("{\"index\":0,\"status\":200,\"body\":{\"subjects\":")
        .contains("{\"index\":1,\"status\":404,\"body\":{\"error\":\"there is no /ui/nothing")
        .contains("{\"index\":2,\"status\":400,", "{\"index\":3,\"status\":400,");
  }

  @Test
  void onlyLoopbackNamesPassWhateverTheirPort() throws IOException {
    for (String request : List.of("GET /api/v1/summary", "GET /")) {
      for (String host : List.of("localhost:9999", "127.0.0.1:1", "[::1]:8080")) {
        assertThat(send(request, "", "Host: " + host, bearer).status()).isEqualTo(200);
      }
      for (String host : List.of("a.invalid", "localhost.a.invalid", "127.0.0.1.invalid:80")) {
        assertThat(send(request, "", "Host: " + host, bearer).status()).isEqualTo(403);
      }
    }
  }

  @Test
  void thePageNeedsNoTokenAndNothingBesideItIsServed() throws IOException {
    Response page = send("GET /", "", "Host: localhost");
    assertThat(page.body()).contains("the page");
    assertThat(page.headers()).contains("default-src 'self'", "no-referrer", "nosniff");
    for (String path : List.of("/../a.c", "/%2e%2e/a.c", "/a.c")) {
      assertThat(send("GET " + path, "", "Host: localhost").status()).isIn(400, 404);
    }
  }

  @Test
  void listsAreSortedAndPaged() throws IOException {
    JsonNode answer = get("functions?sort=symbol:desc&offset=1&limit=1").json();
    assertThat(answer.get("functions").findValuesAsText("symbol")).containsExactly("one");
    assertThat(answer.get("total").asInt()).isEqualTo(3);
    assertThat(answer.get("schema").asInt()).isEqualTo(1);
    assertThat(answer.get("warnings")).isEmpty();
  }

  @Test
  void badRequestsGetOneLineThatSaysWhy() throws IOException {
    assertRefused(get("loops?limit=-1"), 400, "'limit' must be a number");
    assertRefused(get("loops?limt=1"), 400, "no parameter 'limt'");
    assertRefused(get("loops?sort=hue"), 400, "can't sort by 'hue'");
    assertRefused(get("asm"), 400, "target");
    assertRefused(get("nothing"), 404, "openapi.json");
    assertRefused(post("overview", "{"), 400, "does not fit");
    assertRefused(post("overview", "{}"), 400, "lacks a value for module");
  }

  @Test
  void aRequestPastALimitIsRefusedBeforeItEnds() throws IOException {
    String head = "POST /ui HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n" + bearer;
    String chunk = "\r\nTransfer-Encoding: chunked\r\n\r\n2000000\r\n";
    assertThat(exchange(head + chunk + " ".repeat((16 << 20) + 1)).status()).isEqualTo(413);
    assertRefused(send("POST /ui", "\n".repeat(1001), "Host: localhost", bearer), 413, "1000");
    assertRefused(post("overview", "{\"module\": " + "[".repeat(100_000)), 400, "does not fit");
  }

  @Test
  void theExplorersQueriesTakeAndGiveJson() throws IOException {
    String request = "{\"module\": \"a.so\", \"row\": %d, \"syntax\": \"att\"}";
    JsonNode help = post("instruction-help", request.formatted(0)).json();
    assertThat(shell.run("objdump -d a.so | grep -A1 -m1 '>:'"))
        .contains("\t" + help.get("bytes").asText() + "  ", "\t" + help.get("mnemonic").asText());
    assertRefused(post("instruction-help", request.formatted(999)), 400, "row 999");
  }

  @Test
  void aRebuiltFileIsAConflictUntilItIsReloaded() throws IOException {
    assertThat(get("functions").json().get("total").asInt()).isEqualTo(3);
    shell.run("echo 'void more(void) {}' >>a.c; gcc -O1 -g -shared -nostdlib a.c -o a.so");
    assertRefused(get("functions"), 409, "a.so changed");
    assertThat(post("workspace", "{}").json().get("changedFiles")).hasSize(1);
    assertThat(post("reload", "{}").status()).isEqualTo(200);
    assertThat(get("functions").json().get("total").asInt()).isEqualTo(4);
  }

  @Test
  void openApiNamesTheFieldsThatAreSent() throws IOException {
    JsonNode paths = get("openapi.json").json().get("paths");
    for (String route : List.of("summary", "functions", "loops", "doctor")) {
      JsonNode content = paths.get("/api/v1/" + route).at("/get/responses/200/content");
      assertFits(get(route).json(), content.get("application/json").get("schema"));
    }
  }

  @Test
  void aTakenPortIsNamed() {
    assertThatThrownBy(() -> new Server(workspace, shell.path("page"), server.port(), faults::add))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("port " + server.port() + " is taken");
  }

  private static void assertFits(JsonNode value, JsonNode schema) {
    if (schema.has("anyOf")) {
      assertFits(value, schema.get("anyOf").get(value.isNull() ? 1 : 0));
      return;
    }
    assertThat(schema.get("type").asText().replace("integer", "number"))
        .isEqualToIgnoringCase(value.getNodeType().name());
    if (value.isArray()) {
      value.forEach(element -> assertFits(element, schema.get("items")));
    } else if (value.isObject()) {
      schema.path("required").forEach(name -> assertThat(value.has(name.asText())).isTrue());
      value.forEachEntry((name, part) -> assertFits(part, schema.get("properties").get(name)));
    }
  }

  private static void assertRefused(Response response, int status, String why) throws IOException {
    assertThat(response.status()).as(response.body()).isEqualTo(status);
    assertThat(response.json().get("error").asText()).contains(why).hasLineCount(1);
  }
}
