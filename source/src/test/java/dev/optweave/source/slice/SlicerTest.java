package dev.optweave.source.slice;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In the examples, {@code [a]} marks the lines of slice a, and {@code [a:x]} its start. */
class SlicerTest {
  private static final int TERMS = 3000;

  @TempDir static Path folder;
  private static Sliced sliced;

  @BeforeAll
  static void parseExamples() throws IOException {
    for (String name : List.of("calls.c", "objects.cpp")) {
      try (InputStream in = SlicerTest.class.getResourceAsStream(name)) {
        Files.copy(in, folder.resolve(name));
      }
    }
    Files.writeString(
        folder.resolve("long.c"),
        "int deep(int x) {\nint y = x" + " + x".repeat(TERMS) + ";\nreturn y;\n}\n");
    sliced = Sliced.of(folder);
  }

  @ParameterizedTest(name = "{3}")
  @CsvSource({
    "calls.c, a, BACKWARD, one call's argument does not reach another's result",
    "calls.c, b, FORWARD, nor does it going forward",
    "calls.c, c, BACKWARD, a global goes between functions that nothing calls",
    "calls.c, d, BACKWARD, a callee's write to a global hides the one before",
    "calls.c, e, BACKWARD, fields behind a returned pointer are told apart",
    "calls.c, f, FORWARD, a condition passes its value on until that is overwritten",
    "calls.c, g, BACKWARD, a library writes only what its types let it",
    "objects.cpp, a, BACKWARD, a virtual call reads what a constructor wrote",
    "objects.cpp, b, BACKWARD, a template writes through a reference",
    "objects.cpp, c, BACKWARD, elements go through a container into a callback",
    "objects.cpp, d, BACKWARD, a lambda writes what it captures",
    "objects.cpp, e, BACKWARD, a handler gets what a callee throws"
  })
  void sliceIsTheMarkedLines(String file, String mark, Direction direction, String behaviour)
      throws IOException {
    List<String> text = Files.readAllLines(folder.resolve(file));
    int start = marked(text, "[" + mark + ":").getFirst();
    Matcher variable = Pattern.compile("\\[" + mark + ":(\\w+)").matcher(text.get(start - 1));
    assertThat(variable.find()).isTrue();
    assertThat(sliced.lines(file, start, variable.group(1), direction))
        .as(behaviour)
        .hasSameElementsAs(marked(text, "[" + mark + "]", "[" + mark + ":"));
  }

  @Test
  void controlFlowHasShortCircuitsCasesAndJumps() {
    ControlFlow flow = sliced.slicer().controlFlow(sliced.function("shapes"));
    assertThat(flow.edges())
        .map(it -> "%s >%s> %s".formatted(text(flow, it.from()), it.label(), text(flow, it.to())))
        .containsExactlyInAnyOrder(
            " >> int sum = 0; int i = 0;",
            "int sum = 0; int i = 0; >> i < n",
            "i < n >true> m",
            "i < n >false> return sum",
            "m >true> i",
            "m >false> return sum",
            "i >case 1> continue",
            "i >case 2> sum = 2",
            "i >default> goto out",
            "continue >> i++",
            "i++ >> i < n",
            "sum = 2 >> goto out",
            "goto out >> return sum",
            "return sum >> ");
  }

  @Test
  void eachDefinitionHasTheUsesThatItReaches() {
    var tree = sliced.tree();
    int first = tree.line(sliced.function("forward"));
    assertThat(sliced.slicer().defUse(sliced.function("forward")))
        .map(
            it ->
                "%s %d %s"
                    .formatted(
                        it.variable(),
                        tree.line(it.definition()) - first,
                        it.uses().stream().map(use -> tree.line(use) - first).toList()))
        .containsExactly("n 1 [3]", "other 2 [5]", "other 4 [5]", "n 6 [7]");
  }

  @Test
  void deepExpressionNeedsNoDeepStack() throws InterruptedException {
    List<Integer> lines = new CopyOnWriteArrayList<>();
    Runnable slicing = () -> lines.addAll(sliced.lines("long.c", 3, "y", Direction.BACKWARD));
    Thread.ofPlatform().stackSize(256 << 10).start(slicing).join();
    assertThat(lines).containsExactly(1, 2, 3);
  }

  private static String text(ControlFlow flow, int block) {
    return flow.blocks().get(block).statements().stream()
        .map(sliced.tree()::text)
        .collect(Collectors.joining(" "));
  }

  private static List<Integer> marked(List<String> text, String... marks) {
    return IntStream.rangeClosed(1, text.size())
        .filter(line -> Stream.of(marks).anyMatch(text.get(line - 1)::contains))
        .boxed()
        .toList();
  }
}
