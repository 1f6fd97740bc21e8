package dev.optweave.cli.demo;

import dev.optweave.core.InputException;
import dev.optweave.core.LocalCompiler;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/** An example program, as the demo.properties in its folder describes it. */
public record Demo(
    Path folder,
    String title,
    LocalCompiler compiler,
    List<String> sources,
    List<String> flags,
    List<String> libraries) {
  private static final String DESCRIPTION = "demo.properties";

  /** The examples in the checkout that the launcher runs from. */
  public static List<Demo> bundled() {
    return in(Path.of(System.getProperty("optweave.home", "."), "examples"));
  }

  static List<Demo> in(Path examples) {
    try (Stream<Path> folders = Files.list(examples.toAbsolutePath().normalize())) {
      return folders
          .filter(folder -> Files.isRegularFile(folder.resolve(DESCRIPTION)))
          .sorted()
          .map(Demo::read)
          .toList();
    } catch (IOException e) {
      throw new InputException(examples + ": can't read the examples; restore that folder", e);
    }
  }

  public String name() {
    return folder.getFileName().toString();
  }

  private static Demo read(Path folder) {
    Path file = folder.resolve(DESCRIPTION);
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(Files.readString(file).replaceFirst("^\uFEFF", "")));
    } catch (IOException | IllegalArgumentException e) {
      throw new InputException(file + ": can't be read as properties in UTF-8", e);
    }
    LocalCompiler compiler =
        switch (properties.getProperty("language", "").strip()) {
          case "c" -> LocalCompiler.C;
          case "c++" -> LocalCompiler.CXX;
          case "fortran" -> LocalCompiler.FORTRAN;
          default -> throw new InputException(file + ": language must be c, c++ or fortran");
        };
    return new Demo(
        folder,
        properties.getProperty("title", "").strip(),
        compiler,
        words(properties, "sources"),
        words(properties, "flags"),
        words(properties, "libraries"));
  }

  private static List<String> words(Properties properties, String key) {
    return Arrays.stream(properties.getProperty(key, "").split("\\s+"))
        .filter(word -> !word.isEmpty())
        .toList();
  }
}
