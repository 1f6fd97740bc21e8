package dev.optweave.capture.command;

import dev.optweave.capture.command.CompilerCommand.Flag;
import dev.optweave.capture.command.CompilerCommand.Kind;
import dev.optweave.core.ResponseFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the object files and static archives that a command gives to the linker. */
public final class LinkInputs {
  private static final Pattern OBJECT_OR_ARCHIVE = Pattern.compile("[^-].*\\.(o|obj|lo|os|a)");
  private static final Pattern SHARED_LIBRARY = Pattern.compile(".*\\.so(\\.[0-9.]+)?");
  // Where the linker looks by itself, and where "make install" puts things.
  private static final List<String> DEFAULT_FOLDERS =
      List.of("/usr/local/lib64", "/usr/local/lib", "/usr/lib64", "/usr/lib");

  private record Library(String name, boolean onlyStatic) {}

  private LinkInputs() {}

  /** The library path is the value of $LIBRARY_PATH. */
  public static List<Path> of(CompilerCommand command, String libraryPath) {
    Set<Path> files = new LinkedHashSet<>();
    command.inputs(Kind.FOR_LINKER).forEach(input -> files.add(command.resolve(input.name())));
    List<String> folders = new ArrayList<>();
    List<Library> libraries = new ArrayList<>();
    boolean onlyStatic = command.has("-static(-pie)?");
    Deque<String> left = new ArrayDeque<>(linkerWords(command));
    while (!left.isEmpty()) {
      String word = left.remove();
      if (word.startsWith("-L") || word.startsWith("-l")) {
        String value = word.length() == 2 && !left.isEmpty() ? left.remove() : word.substring(2);
        if (word.startsWith("-L")) {
          folders.add(value);
        } else {
          libraries.add(new Library(value, onlyStatic));
        }
      } else if (word.equals("-Bstatic") || word.equals("-Bdynamic")) {
        onlyStatic = word.equals("-Bstatic");
      } else if (OBJECT_OR_ARCHIVE.matcher(word).matches()) {
        files.add(command.resolve(word));
      }
    }
    folders.addAll(libraryPath.isEmpty() ? List.of() : List.of(libraryPath.split(":", -1)));
    folders.addAll(DEFAULT_FOLDERS);
    for (Library library : libraries) {
      folders.stream()
          .flatMap(folder -> names(library).stream().map(command.resolve(folder)::resolve))
          .filter(Files::isRegularFile)
          .findFirst()
          .ifPresent(files::add);
    }
    files.removeIf(
        file -> !Files.isRegularFile(file) || SHARED_LIBRARY.matcher(file.toString()).matches());
    return List.copyOf(files);
  }

  /** The options that reach the linker, in their order. */
  static List<String> linkerWords(CompilerCommand command) {
    List<String> words = new ArrayList<>();
    for (Flag flag : command.flags()) {
      if (flag.name().startsWith("-Wl,")) {
        words.addAll(List.of(flag.name().substring("-Wl,".length()).split(",", -1)));
      } else if (flag.name().equals("-Xlinker") && flag.value() != null) {
        words.add(flag.value());
      } else if (flag.name().matches("-[lLT].*|-r")) {
        words.add(flag.value() == null ? flag.name() : flag.name() + flag.value());
      }
    }
    return ResponseFiles.expand(words, command.directory());
  }

  private static List<String> names(Library library) {
    if (library.name().startsWith(":")) {
      return List.of(library.name().substring(1));
    }
    String stem = "lib" + library.name();
    return library.onlyStatic() ? List.of(stem + ".a") : List.of(stem + ".so", stem + ".a");
  }
}
