package dev.optweave.capture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.capture.build.Tally;
import dev.optweave.capture.build.WrappedBuild;
import dev.optweave.capture.store.KeptBuild;
import dev.optweave.capture.store.KeptBuilds;
import dev.optweave.core.Warnings;
import dev.optweave.testkit.Shell;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;

/** A small C project in a folder with an awkward name, and a store of its own. */
public final class Project {
  public final Shell shell;
  public final Map<String, String> environment;
  private final Path log;

  public Project(Path folder) {
    shell = new Shell(folder.resolve("it's a tree"));
    log = folder.resolve("log");
    environment =
        Map.of(
            "XDG_DATA_HOME", folder + "/my data",
            "XDG_CACHE_HOME", Path.of("target", "a cache").toAbsolutePath().toString(),
            "CCACHE_DIR", folder + "/ccache");
    shell.write(
        "scale.c",
        """
        void scale(float *restrict a, const float *restrict b, int n) {
          for (int i = 0; i < n; i++) a[i] += 3 * b[i];
        }
        """);
    shell.write("unused.c", "int unused(int x) { return x * 7; }\n");
    shell.write(
        "main.c",
        """
        void scale(float *a, const float *b, int n);
        float x[1000], y[1000];
        int main(int argc, char **argv) {
          for (int i = 0; i < 1000; i++) y[i] = argv[0][0] * i;
          scale(x, y, argc * 100);
          return x[7] < 0;
        }
        """);
  }

  public WrappedBuild.Result attempt(String script, boolean wantsIr) {
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-ec", script)
            .directory(shell.folder().toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile());
    builder.environment().putAll(environment);
    return WrappedBuild.run(builder, wantsIr);
  }

  /** Wraps a script that must succeed without a warning of ours. */
  public Tally build(String script) {
    WrappedBuild.Result result = attempt(script, true);
    assertThat(result.status()).as(output()).isZero();
    assertThat(result.tally().warnings().list()).isEmpty();
    return result.tally();
  }

  /** What the last wrapped script printed. */
  public String output() {
    return shell.run("cat ../" + log.getFileName());
  }

  public KeptBuild find(String binary, Warnings warnings) {
    return KeptBuilds.of(environment).find(ElfFile.open(shell.path(binary), warnings), warnings);
  }

  public KeptBuild kept(String binary) {
    Warnings warnings = new Warnings();
    KeptBuild build = find(binary, warnings);
    assertThat(warnings.list()).isEmpty();
    assertThat(build).as(binary).isNotNull();
    return build;
  }

  public List<String> sources(String binary) {
    return kept(binary).units().stream()
        .map(unit -> unit.source().getFileName().toString())
        .sorted()
        .toList();
  }

  /** The bytes of .text, as objcopy gives them. */
  public String text(String binary) {
    String bytes =
        shell.run("objcopy -O binary -j .text " + binary + " ../text; od -v -An -tx1 ../text");
    assertThat(bytes).isNotBlank();
    return bytes;
  }

  public String files() {
    return shell.run("find . -type f | sort");
  }

  public static String unzip(List<Path> files) {
    return files.stream().map(Project::unzip).collect(Collectors.joining());
  }

  public static String unzip(Path file) {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
