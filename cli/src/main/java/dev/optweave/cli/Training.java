package dev.optweave.cli;

import dev.optweave.binary.Binary;
import dev.optweave.cli.demo.Demo;
import dev.optweave.core.InputException;
import dev.optweave.profile.perf.PerfData;
import dev.optweave.weave.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Runs the usual commands in one JVM, which records what the start-up cache should hold. The server
 * is left out, because every command loads all classes that are in the cache.
 */
public final class Training {
  /** It is there even where no compiler is. */
  private static final Path JDK_LIBRARY =
      Path.of(System.getProperty("java.home"), "lib", "libjava.so");

  private Training() {}

  /**
   * Takes the name of a cache, and a file in which the training for {@code optweave} lists its
   * profiles, a line each, for the training for {@code hot}.
   */
  public static void main(String[] arguments) throws IOException {
    Path profiles = Path.of(arguments[1]);
    if (arguments[0].equals("hot")) {
      Files.readAllLines(profiles).forEach(path -> trainOnProfile(path, "function", "line"));
      trainOnOutline();
    } else {
      List<Path> binaries = binaries();
      trainOnAll(binaries);
      Files.write(profiles, profilesAmong(binaries));
    }
  }

  private static void trainOnAll(List<Path> binaries) {
    for (Path binary : binaries) {
      String path = binary.toString();
      run("summary", path);
      run("summary", path, "--json");
      run("functions", path, "--json");
      run("functions", path, "--sort", "name", "--top", "5");
      run("loops", path);
      run("loops", path, "--json");
      run("loops", path, "--csv");
      run("where", path, "0x1200");
      run("where", path, "0x1200", "--json");
      run("asm", path, "main");
      run("explain", path);
      run("explain", path, "--json");
      run("diff", path, path, "--all");
      run("diff", path, path, "--all", "--json");
      if (Files.isDirectory(binary)) {
        trainOnProfile(path, "function", "line", "loop");
      }
    }
    // One without sources and one with them: parsing every example would take long.
    for (Path binary : binaries.subList(0, Math.min(2, binaries.size()))) {
      run("code", binary.toString());
      run("code", binary.toString(), "--by", "finding", "--json");
    }
    trainOnTrace();
    run("--help");
  }

  private static void trainOnProfile(String path, String... groupings) {
    for (String by : groupings) {
      run("hot", path, "--by", by);
      run("hot", path, "--by", by, "--json");
    }
  }

  /** Few samples lie in a stub or between symbols, but nearly every large profile has some. */
  private static void trainOnOutline() {
    Binary binary =
        Workspace.open(List.of(JDK_LIBRARY), Workspace.Options.DEFAULT)
            .modules(null)
            .getFirst()
            .binary();
    binary.elf().sections().forEach(section -> binary.outline().at(section.address()));
  }

  /** Each run, and the files that perf wrote into it. */
  private static List<String> profilesAmong(List<Path> binaries) throws IOException {
    List<String> profiles = new ArrayList<>();
    for (Path run : binaries.stream().filter(Files::isDirectory).toList()) {
      profiles.add(run.toString());
      try (Stream<Path> files = Files.walk(run)) {
        files.filter(PerfData::isPerf).forEach(file -> profiles.add(file.toString()));
      }
    }
    return profiles;
  }

  private static void trainOnTrace() {
    try {
      Path trace = Files.createTempFile("optweave-", ".json");
      Files.writeString(trace, "[{\"ph\": \"X\", \"name\": \"f\", \"ts\": 0, \"dur\": 1}]");
      run("summary", trace.toString());
      for (String by : List.of("function", "wait")) {
        run("timeline", trace.toString(), "--by", by);
        run("timeline", trace.toString(), "--by", by, "--json");
      }
      Files.delete(trace);
    } catch (IOException e) {
      System.err.println("not trained on a trace: " + e.getMessage());
    }
  }

  private static List<Path> binaries() {
    List<Path> binaries = new ArrayList<>();
    binaries.add(JDK_LIBRARY);
    for (Demo demo : Demo.bundled()) {
      try {
        if (demo.variants().size() == 1 && demo.variants().getFirst().wrapper().isEmpty()) {
          binaries.addAll(DemoCommand.subjects(demo, false, quiet()));
          if (!demo.variants().getFirst().run().isEmpty()) {
            binaries.addAll(DemoCommand.subjects(demo, true, quiet()));
          }
        }
      } catch (InputException e) {
        System.err.println("not trained on " + demo.name() + ": " + e.getMessage());
      }
    }
    return binaries;
  }

  private static void run(String... arguments) {
    Main.run(quiet(), arguments);
  }

  private static Terminal quiet() {
    OutputStream nowhere = OutputStream.nullOutputStream();
    return new Terminal(InputStream.nullInputStream(), nowhere, System.err, System.getenv());
  }
}
