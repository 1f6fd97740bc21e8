package dev.optweave.cli.demo;

import dev.optweave.core.InputException;
import dev.optweave.core.LocalCompiler;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * An example program, as the demo.properties in its folder describes it; see docs/commands.md.
 *
 * @param about what to look for in it, or empty
 * @param preset the explorer's preset to start on, or empty
 * @param variants at least one
 */
public record Demo(
    Path folder,
    String title,
    String about,
    LocalCompiler compiler,
    String preset,
    List<Variant> variants) {
  private static final String DESCRIPTION = "demo.properties";

  /**
   * One way to build and run it.
   *
   * @param name that of the example, if it has only this one
   * @param wrapper a command such as mpicc to compile with, or empty
   * @param instruments whether it is built as by `optweave build --instrument`
   * @param run the command to record, with {program} in it; empty if it is not recorded
   * @param recordOptions those of `optweave record`
   * @param environment NAME=VALUE, for the run
   */
  public record Variant(
      String name,
      List<String> wrapper,
      List<String> sources,
      List<String> flags,
      List<String> libraries,
      boolean instruments,
      List<String> run,
      List<String> recordOptions,
      List<String> environment) {}

  /** The examples in the checkout that the launcher runs from. */
  public static List<Demo> bundled() {
    return in(Path.of(System.getProperty("optweave.home", "."), "examples"));
  }

  public static List<Demo> in(Path examples) {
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
    List<String> names = new ArrayList<>(words(properties.getProperty("variants", "")));
    if (!names.stream().allMatch(name -> name.matches("\\w[\\w-]*"))) {
      throw new InputException(file + ": the names of variants take letters, digits, _ and -");
    } else if (names.isEmpty()) {
      names.add(folder.getFileName().toString());
    }
    return new Demo(
        folder,
        properties.getProperty("title", "").strip(),
        properties.getProperty("about", "").strip(),
        compiler,
        properties.getProperty("preset", "").strip(),
        names.stream().map(name -> variant(name, properties)).toList());
  }

  private static Variant variant(String name, Properties properties) {
    Function<String, List<String>> value =
        key -> words(properties.getProperty(name + "." + key, properties.getProperty(key, "")));
    return new Variant(
        name,
        value.apply("compiler"),
        value.apply("sources"),
        value.apply("flags"),
        value.apply("libraries"),
        value.apply("instrument").equals(List.of("true")),
        value.apply("run"),
        value.apply("record"),
        value.apply("environment"));
  }

  private static List<String> words(String text) {
    return Arrays.stream(text.split("\\s+")).filter(word -> !word.isEmpty()).toList();
  }
}
