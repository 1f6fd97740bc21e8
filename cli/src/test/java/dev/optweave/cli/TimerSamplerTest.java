package dev.optweave.cli;

import static dev.optweave.cli.RecordBench.stacks;
import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.cli.RecordBench.Outcome;
import dev.optweave.profile.Profile;
import dev.optweave.testkit.Fuzz;
import dev.optweave.weave.subject.Subject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimerSamplerTest {
  @TempDir static Path cache;
  private RecordBench bench;

  @BeforeEach
  void start(@TempDir Path folder) {
    bench = new RecordBench(folder, cache);
  }

  private Outcome record(String source) {
    bench.compile("app", source, "-pthread -ldl -fno-optimize-sibling-calls");
    return bench.record("run", "--sampler timer", "./app");
  }

  @Test
  void threadsChildrenAndExecutedProgramsAreSampledUpToACrash() {
    bench.compile("other", "WORK(executed)\nint main(void) { executed(); return 0; }", "");
    Outcome outcome =
        record(
            """
            #include <pthread.h>
            #include <signal.h>
            #include <sys/wait.h>
            WORK(threaded) WORK(forked) WORK(last)
            void *begin(void *unused) { pthread_setname_np(pthread_self(), "worker"); threaded(); return 0; }
            int main(void) {
              sigset_t all, before;
              sigfillset(&all);
              pthread_sigmask(SIG_BLOCK, &all, &before);
              pthread_t thread;
              pthread_create(&thread, 0, begin, 0);
              pthread_sigmask(SIG_SETMASK, &before, 0);
              pthread_join(thread, 0);
              if (fork() == 0) { forked(); execl("./other", "other", NULL); }
              wait(0);
              last();
              raise(SIGKILL);
            }
            """);
    assertThat(outcome.status()).isEqualTo(128 + 9);
    Subject subject = bench.open("run");
    assertThat(stacks(subject, lane -> lane.name().equals("worker"))).contains("begin;threaded");
    assertThat(stacks(subject, _ -> true)).contains("main;forked", "main;executed", "main;last");
    Profile profile = subject.profile();
    // Four times 150 ms, less what each did after its last tick.
    assertThat(IntStream.range(0, profile.size()).mapToLong(profile::weight).sum())
        .isBetween(
            300_000_000L,
            subject.run().repeats().getFirst().times().userNanos()
                + subject.run().repeats().getFirst().times().systemNanos()
                + 50_000_000);
  }

  @Test
  void librariesThatTakeOneAddressInTurnAreKeptApart() {
    bench.compile("one", "WORK(first) void enter(void) { first(); sink++; }", "-shared -fPIC");
    bench.compile("two", "WORK(other) void enter(void) { other(); sink++; }", "-shared -fPIC");
    record(
        """
        #include <dlfcn.h>
        #define USE(name, path) __attribute__((noinline)) void name(void) { \\
          void *library = dlopen(path, RTLD_NOW); ((void (*)(void))dlsym(library, "enter"))(); dlclose(library); }
        USE(before, "./one") USE(after, "./two")
        int main(void) { before(); after(); return 0; }
        """);
    assertThat(stacks(bench.open("run"), _ -> true))
        .contains("main;before;enter;first", "main;after;enter;other")
        .doesNotContain("main;before;enter;other", "main;after;enter;first");
  }

  @Test
  void aProgramThatReusesDescriptorsOrLimitsItsFilesIsNotDisturbed() {
    Outcome outcome =
        record(
            """
            #include <errno.h>
            #include <fcntl.h>
            WORK(early) WORK(late)
            int main(void) {
              early();
              int own = open("own", O_WRONLY | O_CREAT, 0600);
              for (int other = own + 1; other < 800; other++) dup2(own, other);
              errno = 77;
              late();
              return errno;
            }
            """);
    assertThat(outcome.status()).isEqualTo(77);
    assertThat(bench.shell.path("own")).isEmptyFile();
    assertThat(stacks(bench.open("run"), _ -> true)).contains("main;early", "main;late");
    assertThat(bench.record("small", "--sampler timer", "sh", "-c", "ulimit -f 1; ./app").status())
        .isEqualTo(77);
  }

  @Test
  void aDamagedFileGivesWhatItHolds() throws IOException {
    record("WORK(work)\nint main(void) { work(); return 0; }");
    int all = bench.open("run").profile().size();
    Path file = bench.open("run").run().repeats().getFirst().samples().getFirst().file();
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length - 3));
    assertThat(bench.open("run").profile().size()).isEqualTo(all - 1);
    assertThat(bench.workspace("run").warnings()).singleElement().asString().contains("cut off");

    Files.write(file, whole);
    Fuzz.rounds(100)
        .within(List.of(new Fuzz.Part(16, whole.length - 16)))
        .file(file, _ -> assertThat(bench.open("run").profile().size()).isLessThanOrEqualTo(all));
  }
}
