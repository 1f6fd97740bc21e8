package dev.optweave.binary.elf;

import dev.optweave.core.FormatException;
import dev.optweave.core.InputException;
import dev.optweave.core.MappedFile;
import dev.optweave.core.Warnings;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the libraries that a file loads, in the order of ld.so(8), without running anything. */
public final class Libraries {
  /**
   * A library that is needed.
   *
   * @param path null if it was not found
   * @param neededBy the name of the first file that needs it
   */
  public record Library(String name, @Nullable Path path, String neededBy) {}

  /**
   * A file whose needs are still to be looked up.
   *
   * @param inherited the RPATH folders of the files that led to it
   */
  private record Loaded(ElfFile file, String name, Path origin, List<String> inherited) {}

  private final ElfFile program;
  private final String libraryPath;
  private final List<String> systemFolders;
  private final List<Loaded> queue = new ArrayList<>();
  private final Set<String> knownNames = new HashSet<>();
  private final Set<String> knownFiles = new HashSet<>();
  private final List<Library> libraries = new ArrayList<>();

  private Libraries(ElfFile program, String libraryPath, Path configuration) {
    this.program = program;
    this.libraryPath = libraryPath;
    systemFolders = SystemFolders.of(program.machine(), configuration);
  }

  /**
   * All that the file needs, directly or not, breadth first. What it opens by dlopen is unknown.
   */
  public static List<Library> loadedBy(ElfFile file) {
    return loadedBy(
        file, System.getenv().getOrDefault("LD_LIBRARY_PATH", ""), Path.of("/etc/ld.so.conf"));
  }

  static List<Library> loadedBy(ElfFile file, String libraryPath, Path configuration) {
    Libraries search = new Libraries(file, libraryPath, configuration);
    search.enqueue(new Loaded(file, file.name(), MappedFile.realFolder(file.path()), List.of()));
    for (int i = 0; i < search.queue.size(); i++) {
      search.loadNeedsOf(search.queue.get(i));
    }
    return search.libraries;
  }

  private boolean enqueue(Loaded loaded) {
    knownNames.addAll(loaded.file().dynamicStrings(DynamicSection.SONAME));
    return knownFiles.add(loaded.file().mapping().identity()) && queue.add(loaded);
  }

  private void loadNeedsOf(Loaded loaded) {
    ElfFile file = loaded.file();
    List<String> runPath = file.dynamicStrings(DynamicSection.RUNPATH);
    // RPATH also serves the libraries below this one, and RUNPATH turns it off for this one.
    List<String> rpath =
        folders(
            runPath.isEmpty() ? file.dynamicStrings(DynamicSection.RPATH) : List.of(),
            loaded.origin());
    rpath.addAll(loaded.inherited());
    List<String> folders = new ArrayList<>(runPath.isEmpty() ? rpath : List.of());
    folders.addAll(folders(List.of(libraryPath.replace(';', ':')), queue.getFirst().origin()));
    folders.addAll(folders(runPath, loaded.origin()));
    if ((file.dynamic().value(DynamicSection.FLAGS_1) & DynamicSection.FLAG_NODEFLIB) == 0) {
      folders.addAll(systemFolders);
    }
    for (String name : file.dynamicStrings(DynamicSection.NEEDED)) {
      if (knownNames.add(name)) {
        ElfFile found = find(name, folders, loaded.origin());
        if (found == null) {
          libraries.add(new Library(name, null, loaded.name()));
        } else if (enqueue(new Loaded(found, name, found.path().resolveSibling(""), rpath))) {
          libraries.add(new Library(name, found.path(), loaded.name()));
        }
      }
    }
  }

  private @Nullable ElfFile find(String name, List<String> folders, Path origin) {
    List<String> candidates = new ArrayList<>();
    if (name.contains("/")) {
      candidates.addAll(expand(name, origin));
    } else {
      String interpreter = interpreter();
      if (interpreter.endsWith("/" + name)) {
        candidates.add(interpreter);
      }
      for (String folder : folders) {
        candidates.add(folder + "/" + name);
      }
    }
    for (String candidate : candidates) {
      try {
        Path path = Path.of(candidate).toAbsolutePath();
        // Damage to a library is reported when the user opens it.
        ElfFile file = Files.isRegularFile(path) ? ElfFile.open(path, new Warnings()) : null;
        if (file != null
            && file.machine() == program.machine()
            && file.kind() != ElfFile.Kind.OBJECT) {
          return file;
        }
      } catch (InputException | InvalidPathException _) {
        // The loader passes over a library for another machine too.
      }
    }
    return null;
  }

  private String interpreter() {
    Section section = program.section(".interp");
    try {
      return section == null ? "" : program.cursor(section).string();
    } catch (FormatException e) {
      return "";
    }
  }

  private List<String> folders(List<String> searchPaths, Path origin) {
    List<String> folders = new ArrayList<>();
    for (String searchPath : searchPaths) {
      if (!searchPath.isEmpty()) {
        for (String folder : searchPath.split(":", -1)) {
          folders.addAll(expand(folder.isEmpty() ? "." : folder, origin));
        }
      }
    }
    return folders;
  }

  /** What $LIB stands for depends on the distribution, so each of its meanings is tried. */
  private List<String> expand(String text, Path origin) {
    String platform = SystemFolders.platform(program.machine());
    List<String> expansions = new ArrayList<>();
    for (String lib : List.of("lib/" + SystemFolders.triplet(program.machine()), "lib64", "lib")) {
      String expanded =
          replace(
              replace(replace(text, "LIB", lib), "PLATFORM", platform),
              "ORIGIN",
              origin.toString());
      if (!expansions.contains(expanded)) {
        expansions.add(expanded);
      }
    }
    return expansions;
  }

  private static String replace(String text, String token, String value) {
    return text.replace("${" + token + "}", "$" + token).replace("$" + token, value);
  }
}
