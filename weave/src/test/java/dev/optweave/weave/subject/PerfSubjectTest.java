package dev.optweave.weave.subject;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.optweave.core.LoadedFile;
import dev.optweave.profile.Frames;
import dev.optweave.profile.Profile;
import dev.optweave.profile.Stacks;
import dev.optweave.testkit.Fuzz;
import dev.optweave.testkit.Shell;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.subject.Binaries.Match;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PerfSubjectTest {
  private static final String PROGRAM =
      """
      #include <signal.h>
      #include <stdlib.h>
      #include <sys/wait.h>
      #include <unistd.h>
      #define APART __attribute__((noinline, noclone))
      volatile long sink;
      APART void leaf(void) { for (long i = 0; i < 12000000; i++) sink += i / (sink | 1); }
      APART void aligned(int n) { _Alignas(64) volatile char a[64], b[n]; leaf(); a[0] = b[0] = 1; }
      APART void handler(int number) { aligned(number); sink++; }
      APART void child(void) { raise(SIGUSR1); sink++; }
      APART int compare(const void *a, const void *b) { leaf(); return a < b; }
      int main(void) {
        int pair[2] = {0};
        signal(SIGUSR1, handler);
        if (fork() == 0) child(); else qsort(pair, 2, sizeof *pair, compare);
        wait(0);
      }
      """;
  private static final String RECORD = "perf record -q -N --no-bpf-event -e cpu-clock:u -F 2000 ";

  @TempDir Path folder;
  private Shell shell;
  private Workspace workspace;

  @BeforeAll
  static void needPerf(@TempDir Path scratch) {
    assumeTrue(new Shell(scratch).run(RECORD + "true && echo works || true").contains("works"));
  }

  @BeforeEach
  void compile() {
    shell = new Shell(folder);
    shell.write("a.c", PROGRAM);
    shell.run("gcc -O2 -g a.c -o a");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"-o p", "-o - >p", "-z -m 8 -g -o p", "--threads -z -o p", "--buildid-mmap -o p"})
  void samplesPerFunctionAreThoseOfPerfScript(String flags) {
    shell.run("clang-19 -fuse-ld=lld -O2 -g -w a.c -o a; " + RECORD + flags + " ./a");
    long wanted =
        shell
            .run("perf script -i p -G -F ip,sym")
            .lines()
            .filter(it -> it.endsWith(" leaf"))
            .count();
    Map<String, Integer> stacks = stacks(open("p"));
    assertThat(
            stacks.entrySet().stream()
                .filter(it -> it.getKey().endsWith("leaf"))
                .mapToInt(Map.Entry::getValue)
                .sum())
        .isPositive()
        .isEqualTo(wanted);
  }

  @Test
  void stacksUnwindThroughLibcSignalsAndRealignedFrames() {
    shell.run(RECORD + "--call-graph dwarf,32768 -F 500 -o p ./a");
    assertThat(stacks(open("p")).keySet().stream().filter(stack -> stack.endsWith("leaf")))
        .containsExactly("_start main child handler aligned leaf", "_start main compare leaf");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-z"})
  void aRebuiltBinaryIsNotUsedUntilTheRecordedOneIsNamed(String flags) {
    shell.run(
        RECORD + flags + " -o p ./a; mkdir old; mv a old; gcc -O1 a.c -o a; touch -d +1min a");
    assertThat(match(open("p"))).isEqualTo(Match.DIFFERENT);
    assertThat(workspace.warnings()).anyMatch(it -> it.contains(shell.path("a") + ": is"));
    assertThat(match(open("p", shell.path("old"))))
        .isEqualTo(flags.isEmpty() ? Match.BUILD_ID : Match.GIVEN);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--call-graph dwarf,512", "-z -g"})
  void aDamagedRecordingIsReadOrRefused(String flags) {
    shell.run(RECORD + flags + " -F 200 -o p ./a");
    int bytes = (int) shell.path("p").toFile().length();
    Fuzz.rounds(30)
        .file(
            shell.path("p"), _ -> assertThat(open("p").requireProfile().size()).isLessThan(bytes));
  }

  @Test
  void aMissingBinaryIsNamedWithItsBuildId() {
    String id =
        shell.run(RECORD + "-o p ./a; readelf -n a | sed -n 's/.*Build ID: //p'; rm a").strip();
    assertThat(match(open("p"))).isEqualTo(Match.MISSING);
    assertThat(workspace.warnings())
        .anyMatch(it -> it.contains(shell.path("a") + ", build id " + id));
  }

  private Subject open(String name, Path... binaries) {
    Workspace.Options options =
        new Workspace.Options(List.of(), List.of(), List.of(), List.of(), List.of(binaries), null);
    workspace = Workspace.open(List.of(shell.path(name)), options);
    return workspace.subject(null);
  }

  private static Match match(Subject subject) {
    List<LoadedFile> files = subject.requireProfile().frames().files();
    return subject
        .binaries()
        .find(files.stream().filter(it -> it.name().equals("a")).findFirst().orElseThrow())
        .match();
  }

  /** The program's own functions on each stack, with the number of samples. */
  private Map<String, Integer> stacks(Subject subject) {
    Profile profile = subject.requireProfile();
    Frames frames = profile.frames();
    CodeModule module = workspace.module("a");
    Map<String, Integer> counts = new TreeMap<>();
    for (int sample = 0; sample < profile.size(); sample++) {
      List<String> names = new ArrayList<>();
      for (int stack = profile.stack(sample);
          stack != Stacks.NONE;
          stack = profile.stacks().caller(stack)) {
        int frame = profile.stacks().frame(stack);
        if (frames.file(frame) >= 0 && frames.files().get(frames.file(frame)).name().equals("a")) {
          int row =
              module
                  .instructions()
                  .rowAt(module.binary().elf().addressOfOffset(frames.value(frame)));
          names.addFirst(module.names().of(module.code().functionOf(row)));
        }
      }
      counts.merge(String.join(" ", names), 1, Integer::sum);
    }
    return counts;
  }
}
