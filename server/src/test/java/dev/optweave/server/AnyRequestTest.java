package dev.optweave.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import dev.optweave.query.Queries;
import dev.optweave.query.Query;
import dev.optweave.query.selection.SelectionQuery;
import dev.optweave.query.timeline.TimelineQuery;
import dev.optweave.server.wire.Document;
import dev.optweave.server.wire.Field;
import dev.optweave.server.wire.Json;
import dev.optweave.server.wire.Types;
import dev.optweave.testkit.Fuzz;
import dev.optweave.testkit.Shell;
import dev.optweave.weave.Workspace;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Asks every query, with values of the right types that are plausible, odd or extreme. */
class AnyRequestTest {
  /** These start compilers, or drop all that the others have worked out. */
  private static final Set<String> LEFT_OUT = Set.of("trial", "reload");

  private static final List<String> ODD =
      List.of(
          "",
          " ",
          "*",
          "(",
          "\\",
          "\0",
          "-1",
          "0x",
          "9".repeat(30),
          "a:b",
          "0-",
          "1/",
          ":",
          "a.c:99999999999");
  private static final List<Long> EXTREME =
      List.of(
          -1L,
          1000L,
          1L << 20,
          (long) Integer.MAX_VALUE,
          (long) Integer.MIN_VALUE,
          Long.MAX_VALUE,
          Long.MIN_VALUE);

  private static Workspace workspace;
  private static Map<String, List<String>> plausible;

  @BeforeAll
  static void open(@TempDir Path folder) {
    Shell shell = new Shell(folder);
    String source =
        shell
            .write(
                "a.c",
                "void clear(int *a, int n) {\n  for (int i = 0; i < n; i++)\n    a[i] /= 3;\n}\n")
            .toString();
    shell.run("gcc -O3 -g -shared -nostdlib -fsave-optimization-record a.c -o a.so");
    shell.write(
        "calls",
        "# callgrind format\npositions: instr line\nevents: Ir\nob=%s\nfl=%s\nfn=clear\n0x1000 2 50\n"
            .formatted(shell.path("a.so"), source));
    shell.write(
        "t.json",
        """
        [{"ph": "X", "pid": 0, "tid": 0, "name": "clear", "ts": 0, "dur": 9},
        {"ph": "X", "pid": 1, "tid": 1, "name": "MPI_Recv", "ts": 1, "dur": 2}]
        """);
    shell.write("graph.info", "3 2\n2\n1 3\n2\n");
    shell.write("graph.info.part.2", "0\n0\n1\n");
    shell.write("r.csv", "rank,time\n0,1\n1,2\n");
    shell.write(
        "m.mpas",
        "version = 1\nmesh = graph.info\npartition = graph.info.part.2\nvalues = r.csv\n");
    workspace =
        Workspace.open(
            Stream.of("calls", "t.json", "m.mpas").map(shell::path).toList(),
            new Workspace.Options(
                List.of(), List.of(), List.of(), List.of(), List.of(), shell.path("notes")));
    List<String> subjects = workspace.subjects().stream().map(it -> it.id()).toList();
    plausible =
        Map.of(
            "module", List.of("a.so"),
            "subject", subjects,
            "old", subjects,
            "new", subjects,
            "file", List.of(source),
            "symbol", List.of("clear"),
            "lanes", List.of("0", "0-1", "p1"),
            "window", List.of("0:1us", "1us:"),
            "", List.of("clear", "a.c:2", "0x1000", "0", "1", "Ir", "time", "0/0"));
  }

  @Test
  void everyQueryAnswersOrRefuses() {
    Map<String, Class<? extends Query<?>>> all = new TreeMap<>(Queries.EXPLORER);
    Queries.PUBLIC.forEach((name, type) -> all.put("v1/" + name, type));
    all.keySet().removeAll(LEFT_OUT);
    List<String> names = List.copyOf(all.keySet());
    Set<String> answered = new HashSet<>();
    Fuzz.rounds(12 * names.size())
        .generated(
            seed -> {
              String name = names.get(seed % names.size());
              Object request = fields(all.get(name), new SplittableRandom(seed));
              return name + " " + new String(Json.bytes(request), UTF_8);
            },
            line -> {
              String[] parts = line.split(" ", 2);
              Json.bytes(Json.read(parts[1].getBytes(UTF_8), all.get(parts[0])).answer(workspace));
              answered.add(parts[0]);
            });
    assertThat(answered).hasSizeGreaterThan(names.size() / 2);
  }

  @Test
  void damagedBodiesAreRefusedOrAnswered() {
    String body =
        """
        {"selection": {"module": "a.so",
          "focus": {"kind": "code", "ranges": [{"first": "0x1000", "last": "0x1010"}]}}}
        """;
    Fuzz.Reader<byte[]> reader = it -> Json.read(it, SelectionQuery.class).answer(workspace);
    assertThat(Fuzz.rounds(200).bytes(body.getBytes(UTF_8), reader)).isPositive();
  }

  @Test
  void damagedParametersAreRefusedOrAnswered() {
    Fuzz.Reader<String> reader =
        text -> {
          Parameters parameters =
              new Parameters(
                  Stream.of(text.split("&"))
                      .collect(
                          groupingBy(
                              it -> it.split("=", 2)[0],
                              mapping(it -> it.substring(it.indexOf('=') + 1), toList()))));
          Object answer = parameters.bind(TimelineQuery.class).answer(workspace);
          Json.bytes(Document.of(answer, parameters.page(), List.of()));
        };
    String text =
        "subject=t.json&by=function&lanes=p0,p1&window=1us:5us&sort=calls:desc&offset=1&limit=5";
    assertThat(Fuzz.rounds(200).text(text, reader)).isPositive();
  }

  private static Map<String, @Nullable Object> fields(Class<?> record, SplittableRandom random) {
    Map<String, @Nullable Object> values = new TreeMap<>();
    for (Field field : Field.of(record)) {
      boolean isLeftOut = field.shape().nullable() && random.nextInt(3) == 0;
      values.put(field.name(), isLeftOut ? null : value(field.name(), field.shape(), random));
    }
    return values;
  }

  private static Object value(String name, Field.Shape shape, SplittableRandom random) {
    Class<?> type = shape.raw();
    boolean isOdd = random.nextInt(7) == 0;
    if (shape.isList()) {
      return Stream.generate(() -> value(name, shape.element(), random))
          .limit(random.nextInt(3))
          .toList();
    } else if (type.isEnum()) {
      return pick(Types.words(type), random);
    } else if (type.getAnnotation(JsonSubTypes.class) instanceof JsonSubTypes forms) {
      JsonSubTypes.Type form = pick(List.of(forms.value()), random);
      Map<String, @Nullable Object> values = fields(form.value(), random);
      values.put("kind", form.name());
      return values;
    } else if (type.isRecord()) {
      return fields(type, random);
    }
    return switch (Types.scalar(type).orElse("other")) {
      case "string" -> pick(isOdd ? ODD : plausible.getOrDefault(name, plausible.get("")), random);
      case "boolean" -> random.nextBoolean();
      case "other" -> Map.of();
      default ->
          isOdd
              ? pick(EXTREME, random)
              : Long.valueOf(random.nextInt(name.matches("end|last|limit") ? 9000 : 3));
    };
  }

  private static <T> T pick(List<T> choices, SplittableRandom random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
