package dev.optweave.capture.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.capture.run.Repeat.Task;
import dev.optweave.capture.run.Repeat.Times;
import dev.optweave.core.LoadedFile;
import dev.optweave.core.Warnings;
import dev.optweave.testkit.Fuzz;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RunTest {
  private static final Path FORMAT_1 = Path.of("src/test/resources/run-format-1");

  private final Warnings warnings = new Warnings();
  private Shell shell;
  private String manifest;

  @BeforeEach
  void read(@TempDir Path folder) throws IOException {
    shell = new Shell(folder);
    manifest = Files.readString(FORMAT_1.resolve("manifest"));
  }

  private Run open(String text) {
    return Run.open(shell.write("run/manifest", text).getParent(), warnings);
  }

  @Test
  void aRunOfFormat1Opens() {
    Run run = Run.open(FORMAT_1, warnings);
    assertThat(run.command()).containsExactly("mpirun", "-n", "2", "./app", "two\nlines");
    assertThat(run.processor())
        .isEqualTo(
            new Processor(
                "Intel(R) Xeon(R) Gold 6148 CPU @ 2.40GHz",
                "GenuineIntel",
                "6",
                "85",
                List.of("sse2", "avx2", "avx512f"),
                40,
                80,
                List.of(32L << 10, 1L << 20, 28160L << 10)));
    assertThat(run.originNanos("n02")).isEqualTo(7_000_000_000L);
    assertThat(run.repeats()).extracting(Repeat::status).containsExactly(0, null);
    assertThat(run.repeats().getFirst().times())
        .isEqualTo(new Times(2_000_000_000L, 3_900_000_000L, 50_000_000));
    assertThat(run.repeats().getFirst().tasks())
        .containsExactly(
            new Task("n01", 811, 0, Sampler.PERF), new Task("n02", 305, 1, Sampler.TIMER));
    assertThat(run.simulation().folder()).isEqualTo(FORMAT_1.resolve("simulation"));
    assertThat(run.binaries())
        .containsExactly(
            new LoadedFile("/home/ada/100% app/app", "0123456789abcdef"),
            new LoadedFile("/opt/lib/libplain.so", null));
    assertThat(run.measured()).containsEntry("bytes-per-second", 12e9);
  }

  @Test
  void itIsWrittenAsItWasReadAlsoAfterAnEditorHasSavedIt() {
    open("\uFEFF" + manifest.replace("\n", "\r\n") + "\r\n").save();
    assertThat(Run.isRun(shell.path("run"))).isTrue();
    assertThat(shell.path("run/manifest")).hasContent(manifest);
  }

  @Test
  void aLaterFormatAndADamagedManifestAreRefusedInOneLine() {
    assertThatThrownBy(() -> open(manifest.replace("run 1", "run 2")))
        .hasMessageContaining("upgrade Optweave");
    Path file = shell.write("run/manifest", manifest);
    assertThat(Fuzz.rounds(200).file(file, _ -> Run.open(file.getParent(), warnings).save()))
        .isPositive();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.cpu", "a-101.process"})
  void damageToWhatAProcessLeftIsRefusedOrRead(String name) {
    RunFolder.create(shell.path("run"), List.of(), shell.folder(), false);
    process("a", 1, 70_000, 1040, "status 3\nreleased 70000\nended 70600\nuser 500\nsystem 2\n");
    Fuzz.rounds(60)
        .fileOf(
            shell.path("run"),
            shell.path("run/repeat-1/" + name),
            run -> assertThat(Run.open(run, warnings).repeats()).hasSizeLessThan(2));
  }

  private void process(String host, int rank, long start, long epoch, String end) {
    shell.write(
        "run/repeat-1/" + host + ".cpu",
        "cpuinfo CPU part\t: 0xd40\ncpuinfo Features\t: asimd sve\ncores 64\nthreads 64\nend\n");
    shell.write(
        "run/repeat-1/%s-%d.process".formatted(host, 100 + rank),
        "host %s\npid %d\nrank %d\nsampler perf\nstart %d\nepoch %d\n%send\n"
            .formatted(host, 100 + rank, rank, start, epoch, end));
  }

  @Test
  void theClocksOfHostsAreAlignedByTheTimeOfDay() {
    RunFolder.create(shell.path("run"), List.of(), shell.folder(), false);
    process("b", 0, 500, 1000, "status 0\nreleased 500\nended 900\nuser 300\nsystem 1\n");
    process("a", 1, 70_000, 1040, "status 3\nreleased 70000\nended 70600\nuser 500\nsystem 2\n");
    Run run = Run.open(shell.path("run"), warnings);
    assertThat(run.originNanos("b")).isEqualTo(500);
    assertThat(run.originNanos("a")).isEqualTo(70_000 - 40);
    assertThat(run.repeats().getFirst().times()).isEqualTo(new Times(640, 800, 3));
    assertThat(run.repeats().getFirst().status()).isEqualTo(3);
    assertThat(run.processor().flags()).containsExactly("asimd", "sve");

    process("a", 2, 70_010, 1050, "");
    assertThat(Run.open(shell.path("run"), warnings).repeats().getFirst().times()).isNull();
    assertThat(warnings.list()).isEmpty();
  }

  @Test
  void onlyARunIsOverwrittenAndOnlyOnRequest() {
    shell.write("thesis/manifest", "mine");
    assertThatThrownBy(
            () -> RunFolder.create(shell.path("thesis"), List.of(), shell.folder(), true))
        .hasMessageContaining("left alone");
    open(manifest);
    Path old = shell.write("run/repeat-2/old", "");
    Path notes = shell.write("run/notes.txt", "mine");
    assertThatThrownBy(() -> RunFolder.create(shell.path("run"), List.of(), shell.folder(), false))
        .hasMessageContaining("--overwrite");
    assertThat(old).exists();
    RunFolder.create(shell.path("run"), List.of("new"), shell.folder(), true);
    assertThat(old).doesNotExist();
    assertThat(notes).exists();
  }
}
