package dev.optweave.cli;

import dev.optweave.cli.demo.Demo;
import dev.optweave.core.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs the usual commands in one JVM, which records what the start-up cache should hold. The server
 * is left out, because every command loads all classes that are in the cache.
 */
public final class Training {
  private Training() {}

  public static void main(String[] arguments) {
    List<Path> binaries = binaries();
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
        for (String by : List.of("function", "line", "loop")) {
          run("hot", path, "--by", by);
          run("hot", path, "--by", by, "--json");
        }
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

  // The JDK's own library is there even where no compiler is.
  private static List<Path> binaries() {
    List<Path> binaries = new ArrayList<>();
    binaries.add(Path.of(System.getProperty("java.home"), "lib", "libjava.so"));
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
