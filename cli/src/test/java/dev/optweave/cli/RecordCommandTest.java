package dev.optweave.cli;

import static dev.optweave.cli.RecordBench.stacks;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.capture.run.Repeat;
import dev.optweave.capture.run.Run;
import dev.optweave.capture.run.Sampler;
import dev.optweave.cli.RecordBench.Outcome;
import dev.optweave.cli.demo.Demo;
import dev.optweave.core.LoadedFile;
import dev.optweave.profile.Event;
import dev.optweave.profile.Profile;
import dev.optweave.testkit.Shell;
import dev.optweave.weave.subject.Subject;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordCommandTest {
  private static final String APP = "WORK(work)\nint main(void) { work(); return 0; }\n";

  @TempDir static Path cache;
  private RecordBench bench;
  private Shell shell;

  @BeforeEach
  void start(@TempDir Path folder) {
    bench = new RecordBench(folder, cache);
    shell = bench.shell;
  }

  @Test
  void streamsArgumentsAndStatusPassThrough() {
    shell.write("in", "typed\n");
    Outcome outcome =
        bench.record("run", "", "sh", "-c", "cat; echo \"$0\" >&2; exit 42", "a 'b' %\nc");
    assertThat(outcome.status()).isEqualTo(42);
    assertThat(outcome.out()).isEqualTo("typed\na 'b' %\nc\n");
    Run run = bench.open("run").run();
    assertThat(run.command()).endsWith("a 'b' %\nc");
    assertThat(run.repeats()).extracting(Repeat::status).containsExactly(42);
    assertThat(bench.record("crash", "", "sh", "-c", "kill -KILL $$").status()).isEqualTo(128 + 9);
  }

  @Test
  void eachRepeatHasItsProfileAndTimesOnOneClock() {
    bench.compile("app", APP, "");
    bench.record("run", "--repeat 2", "./app");
    Subject subject = bench.open("run");
    Run run = subject.run();
    assertThat(stacks(subject, _ -> true)).contains("main;work");
    assertThat(run.binaries().getFirst())
        .isEqualTo(
            new LoadedFile(
                shell.run("realpath app").strip(),
                shell.run("readelf -n app | sed -n 's/.*Build ID: //p'").strip()));
    assertThat(run.processor().threads())
        .hasToString(shell.run("getconf _NPROCESSORS_ONLN").strip());
    assertThat(run.repeats())
        .hasSize(2)
        .allSatisfy(
            it ->
                assertThat(it.times().userNanos() + it.times().systemNanos())
                    .isBetween(140_000_000L, it.times().wallNanos() + 20_000_000));
    Profile first = subject.repeatProfiles().getFirst();
    Profile second = subject.repeatProfiles().getLast();
    assertThat(subject.profile().size()).isEqualTo(first.size() + second.size());
    assertThat(IntStream.range(0, first.size()).mapToLong(first::time).min().orElseThrow())
        .isBetween(0L, run.repeats().getFirst().times().wallNanos());
    assertThat(IntStream.range(0, second.size()).mapToLong(second::time).min().orElseThrow())
        .isGreaterThan(first.durationNanos());
  }

  @Test
  void theTimerTakesOverFromAPerfThatFailsUnlessEventsWereAskedFor() {
    bench.compile("app", APP, "");
    shell.write("bin/perf", "#!/bin/sh\necho 'not for this kernel' >&2; exit 1\n");
    shell.run("chmod +x bin/perf");
    bench.environment.put("PATH", shell.path("bin") + ":" + System.getenv("PATH"));
    assertThat(bench.record("run", "", "./app").err())
        .contains("a timer took the samples", "skid", "--simulate");
    assertThat(bench.open("run").run().repeats().getFirst().tasks().getFirst().sampler())
        .isEqualTo(Sampler.TIMER);
    assertThat(stacks(bench.open("run"), _ -> true)).contains("main;work");

    Outcome refused = bench.record("other", "--events cycles", "touch", "ran");
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.out()).contains("can't sample").hasLineCount(1);
    assertThat(shell.path("ran")).doesNotExist();
    assertThat(Run.isRun(shell.path("other"))).isFalse();
  }

  @Test
  void aSimulationAddsMissesToTheSameModuleAndPrintsNothingTwice() {
    bench.compile("app", "WORK(work)\nint main(void) { work(); puts(\"once\"); }\n", "");
    shell.write("in", "");
    Outcome outcome = bench.record("run", "--simulate", "./app");
    assertThat(outcome.err()).doesNotContain("warning");
    Subject subject = bench.open("run");
    assertThat(outcome.out()).isEqualTo("once\n");
    assertThat(subject.profile().events()).extracting(Event::basis).contains(Event.Basis.SIMULATED);
    assertThat(subject.profile().events()).extracting(Event::name).contains("D1mr", "Bcm");
    assertThat(subject.profile().hasTimes()).isTrue();
    assertThat(subject.profile().frames().files())
        .extracting(LoadedFile::name)
        .containsOnlyOnce("app");
  }

  @Test
  void aRunOutlivesItsBuildAndCanBeMoved() {
    String loop =
        "void scale(float *a, float *b, int n) {\n  for (int i = 0; i < n; i++) a[i] = a[i - 1] * b[i];\n}\n";
    shell.write(
        "tree/app.c",
        RecordBench.SPIN
            + "void scale(float *, float *, int);\nWORK(work)\nint main(void) { scale(0, 0, 0); work(); }\n");
    shell.write("tree/scale.c", loop);
    for (String how : List.of("wrapped", "plain")) {
      String compile = "gcc -O3 -g -gsplit-dwarf app.c scale.c -o app";
      if (how.equals("wrapped")) {
        bench.run("build", "--", "sh", "-c", "cd " + shell.path("tree") + "; " + compile);
      } else {
        shell.run("cd tree; rm -r ../data; " + compile + " -fsave-optimization-record");
      }
      bench.record(how, "", "tree/app");
    }
    shell.write("tree/scale.c", "void scale(float *a, float *b, int n) {}\n");
    shell.run("cd tree; gcc -O1 -g -fsave-optimization-record app.c scale.c -o app; rm *.dwo");
    for (String how : List.of("wrapped", "plain")) {
      shell.run("cp -rp %s 'moved %s'; rm -r %s".formatted(how, how, how));
      Outcome outcome = bench.run("explain", shell.path("moved " + how).toString(), "scale.c:2");
      assertThat(outcome.err()).isEmpty();
      assertThat(outcome.out()).contains("a[i - 1] * b[i]", "dependence");
      assertThat(stacks(bench.open("moved " + how), _ -> true)).contains("main;work");
      shell.run("rm -rf tree");
    }
    assertThat(bench.open("moved wrapped").modules().getFirst().module().get().keptBuild().units())
        .allSatisfy(unit -> assertThat(unit.arguments()).contains("-O3"))
        .hasSize(2);
  }

  @Test
  void aKilledRecordingOpensWithAWarningAndCanBeFinished() {
    bench.compile(
        "app", "WORK(work)\nint main(void) { work(); return system(\"cp -r run killed\"); }\n", "");
    bench.record("run", "--sampler timer", "./app");
    assertThat(bench.workspace("killed").warnings())
        .singleElement()
        .asString()
        .contains("was killed");
    assertThat(bench.open("killed").run().repeats().getFirst().status()).isNull();
    assertThat(stacks(bench.open("killed"), _ -> true)).contains("main;work");
    assertThat(bench.run("record", "--finish", "-o", shell.path("killed").toString()).status())
        .isZero();
    assertThat(bench.open("killed").run().state()).isEqualTo(Run.State.FINISHED);
    assertThat(bench.run("summary", shell.path("killed").toString()).out())
        .contains("./app", "its end was not seen", "cpu-clock");
  }

  @Test
  void badUsageTouchesNothing() {
    String folder = shell.path("run").toString();
    for (List<String> words :
        List.of(
            List.of("record", "--", "true"),
            List.of("record", "-o", folder),
            List.of("record", "-o", folder, "--finish"),
            List.of("record", "-o", folder, "--repeat", "0", "--", "true"),
            List.of("record", "-o", folder, "--call-graph", "all", "--", "true"),
            List.of(
                "record", "-o", folder, "--sampler", "timer", "--events", "cycles", "--", "true"),
            List.of("record", "-o", folder, "--", "no-such-program"))) {
      Outcome outcome = bench.run(words.toArray(String[]::new));
      assertThat(outcome.status()).as(words.toString()).isEqualTo(2);
      assertThat(outcome.err()).hasLineCount(1);
    }
    assertThat(shell.path("run")).doesNotExist();
    bench.record("run", "--sampler none", "true");
    assertThatThrownBy(() -> bench.record("run", "", "true")).hasMessageContaining("--overwrite");
  }

  @Test
  void aDemosVariantsAreBuiltAndRecordedOnce() {
    shell.write(
        "examples/two/a.c",
        RecordBench.SPIN + "WORK(NAME)\nint main(void) { NAME(); return !getenv(\"SET\"); }\n");
    shell.write(
        "examples/two/demo.properties",
        """
        language=c
        sources=a.c
        variants=old new
        flags=-g -DNAME=slow
        new.flags=-g -DNAME=fast
        run={program}
        environment=SET=1
        new.record=--repeat 2
        """
            .replace("\n", "\r\n"));
    Demo demo = Demo.in(shell.path("examples")).getFirst();
    OutputStream nowhere = OutputStream.nullOutputStream();
    Terminal terminal =
        new Terminal(InputStream.nullInputStream(), nowhere, nowhere, bench.environment);
    List<Subject> runs =
        DemoCommand.subjects(demo, true, terminal).stream()
            .map(path -> bench.open(path.toString()))
            .toList();
    assertThat(runs).extracting(Subject::id).containsExactly("old", "new");
    assertThat(stacks(runs.getFirst(), _ -> true)).contains("main;slow");
    assertThat(stacks(runs.getLast(), _ -> true)).contains("main;fast");
    assertThat(runs.getLast().repeatProfiles()).hasSize(2);
    Path again = DemoCommand.subjects(demo, true, terminal).getFirst();
    assertThat(bench.open(again.toString()).run()).isEqualTo(runs.getFirst().run());
  }
}
