package dev.optweave.trace.chrome;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.core.InputException;
import dev.optweave.core.Lane;
import dev.optweave.testkit.Fuzz;
import dev.optweave.testkit.Shell;
import dev.optweave.trace.Calls;
import dev.optweave.trace.Counter;
import dev.optweave.trace.Damage;
import dev.optweave.trace.LaneRole;
import dev.optweave.trace.LaneTrace;
import dev.optweave.trace.Problem;
import dev.optweave.trace.Script;
import dev.optweave.trace.Slice;
import dev.optweave.trace.Trace;
import dev.optweave.trace.TraceFiles;
import dev.optweave.trace.Workers;
import dev.optweave.trace.analysis.Analysis;
import dev.optweave.trace.match.EventId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChromeReaderTest {
  private static final String RICH =
      """
      {"traceEvents": [
      {"ph": "M", "pid": 9, "name": "process_name", "args": {"name": "app"}},
      {"ph": "M", "pid": 9, "tid": 9, "name": "thread_name", "args": {"name": "main"}},
      {"ph": "X", "pid": 9, "tid": 9, "name": "launch", "ts": 1712195495519000.001, "dur": 2, "args": {"n": 4}},
      {"ph": "s", "pid": 9, "tid": 9, "id": 1, "ts": 1712195495519001},
      {"ph": "f", "pid": "GPU", "tid": 7, "id": 1, "ts": 1712195495519003},
      {"ph": "X", "pid": "GPU", "tid": 7, "cat": "kernel", "name": "gemm", "ts": "1712195495519005", "dur": 10},
      {"ph": "b", "pid": 9, "tid": 9, "id": "0x1", "name": "load", "ts": 1712195495519001},
      {"ph": "e", "pid": 9, "tid": 9, "id": "0x1", "name": "load", "ts": 1712195495519008},
      {"ph": "C", "pid": 9, "tid": 9, "name": "heap", "ts": 1712195495519002, "args": {"used": 1.5}},
      {"ph": "i", "pid": 9, "tid": 9, "name": "tick", "ts": 1712195495519002},
      {"ph": "P", "pid": 9, "tid": 9, "ts": 1712195495519002}
      ]}
      """;

  @TempDir Path folder;

  @Property(seed = "1", tries = 100)
  void nestedCallsInAnyOrderAndEitherFormGiveTheSameStack(@ForAll long seed) throws IOException {
    Random random = new Random(seed);
    List<String> events = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    Deque<Integer> open = new ArrayDeque<>(List.of(0));
    for (int time = 1; !open.isEmpty(); time++) {
      if (time < 60 && (open.size() == 1 || random.nextBoolean())) {
        open.push(time);
        continue;
      }
      int start = open.pop();
      String name = "f" + random.nextInt(3);
      expected.add("%d %s %d-%d".formatted(open.size(), name, start * 1000, time * 1000));
      if (random.nextBoolean()) {
        events.add("{'ph':'X','name':'%s','ts':%d,'dur':%d}".formatted(name, start, time - start));
      } else {
        events.add("{'ph':'B','name':'%s','ts':%d}".formatted(name, start));
        events.add(
            "{'ph':'E','name':'%s','ts':%d}".formatted(random.nextBoolean() ? name : "", time));
      }
    }
    Collections.shuffle(events, random);
    Path file = Files.createTempFile("trace", ".json");
    Files.writeString(file, events.toString().replace('\'', '"'));
    Trace trace = Trace.read(TraceFiles.open(file));
    Files.delete(file);

    assertThat(Script.calls(trace, 0)).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(trace.problems()).isEmpty();
  }

  @Test
  void flowsAsyncEventsAndCountersAreReadToTheNanosecond() throws IOException {
    Trace trace = read("\ufeff" + RICH.replace("\n", "\r\n"));
    LaneTrace cpu = trace.lane(0);
    Analysis analysis = new Analysis(trace);

    assertThat(cpu.lane()).isEqualTo(new Lane("", -1, 9, 9, "main"));
    assertThat(trace.definitions().processNames()).containsValues("app", "GPU");
    assertThat(Script.calls(trace, 1)).containsExactly("0 gemm 4999-14999");
    assertThat(trace.lane(1).role()).isEqualTo(LaneRole.ACCELERATOR);
    assertThat(cpu.calls().level(0).details(0)).isEqualTo("n: 4");
    assertThat(trace.lane(1).syncs().call(0)).isEqualTo(Calls.id(0, 0));
    assertThat(analysis.links().of(1, 0)).isEqualTo(EventId.of(0, 0));
    assertThat(analysis.criticalPath().nanosByLane(Slice.whole(trace)))
        .containsExactly(999, 14_000);
    assertThat(cpu.spans().getFirst().end(0)).isEqualTo(7999);
    assertThat(trace.counters()).containsExactly(new Counter("heap used", ""));
    assertThat(cpu.series().getFirst().value(0)).isEqualTo(1.5);
    assertThat(cpu.marks().size()).isOne();
    assertThat(trace.problems()).isEqualTo(Map.of(Problem.UNKNOWN_EVENT, 1L));
  }

  @Test
  void callsThatNestBadlyKeepTheirTimes() throws IOException {
    Trace trace =
        read(
            """
            [{"ph": "B", "name": "open", "ts": 0}, {"ph": "E", "name": "stray", "ts": 1},
             {"ph": "E", "name": "stray", "ts": 1, "tid": 1}, {"ph": "E", "name": "open", "ts": 30},
             {"ph": "X", "name": "a", "ts": 2, "dur": 10}, {"ph": "X", "name": "b", "ts": 5, "dur": 10},
             {"ph": "B", "name": "never", "ts": 20},
            """);

    assertThat(Script.calls(trace, 0))
        .containsExactly("0 open 0-30000", "1 a 2000-12000", "1 never 20000-30000?");
    assertThat(trace.lane(0).spans().getFirst().end(0)).isEqualTo(15_000);
    assertThat(trace.problems())
        .containsOnlyKeys(Problem.STRAY_LEAVE, Problem.UNENDED_CALL, Problem.OVERLAPPING_CALL);
    assertThat(trace.warnings()).isEmpty();
  }

  @Test
  void aGzippedFileThatIsCutOffIsReadAsFarAsItGoes() {
    Shell shell = new Shell(folder);
    shell.write(
        "t",
        IntStream.range(0, 9000)
            .mapToObj("{\"ph\":\"X\",\"name\":\"f\",\"ts\":%d}"::formatted)
            .collect(Collectors.joining(",\n", "{\"traceEvents\":[", "]}")));
    shell.run("gzip t && truncate -s 12000 t.gz");
    long whole = Long.parseLong(shell.run("(zcat t.gz 2>/dev/null || true) | grep -c '}'").strip());
    Trace trace = Trace.read(TraceFiles.open(shell.path("t.gz")));

    assertThat(trace.lane(0).calls().size()).isEqualTo(whole).isBetween(1000L, 8999L);
    assertThat(trace.warnings()).singleElement().asString().contains("t.gz: is cut off");
  }

  @Test
  void aFolderHasAFileForEachRank() throws IOException {
    for (int rank = 0; rank < 2; rank++) {
      Files.writeString(
          folder.resolve((1 - rank) + ".json"),
          RICH.replace("]}", "], \"distributedInfo\": {\"rank\": " + rank + "}}"));
    }

    assertThat(Trace.read(TraceFiles.open(folder)).lanes())
        .map(it -> it.lane().key())
        .containsExactly("0/9", "0/7", "1/9", "1/7");
  }

  @Test
  void otherJsonIsRefusedAndDamageGivesAnAnswerOrOneLine() throws IOException {
    assertThatThrownBy(() -> read("{\"name\": 1}"))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("no Chrome trace events");
    assertThatThrownBy(() -> read("[".repeat(100_000))).isInstanceOf(InputException.class);
    Fuzz.rounds(400)
        .file(
            Files.writeString(folder.resolve("damaged.json"), RICH),
            file -> Damage.askEverything(new ChromeReader(List.of(file), Workers.THREADS)));
  }

  private Trace read(String text) throws IOException {
    return Trace.read(TraceFiles.open(Files.writeString(folder.resolve("trace"), text)));
  }
}
