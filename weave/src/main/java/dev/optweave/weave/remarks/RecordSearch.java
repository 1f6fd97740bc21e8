package dev.optweave.weave.remarks;

import dev.optweave.binary.dwarf.CompilationUnit;
import dev.optweave.binary.elf.ElfFile;
import dev.optweave.core.Warnings;
import dev.optweave.weave.code.CodeModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Lists the files that may hold a module's records, without reading them. Each inner list holds
 * alternatives, the likeliest first, of which at most one is the module's.
 */
final class RecordSearch {
  /** Deep enough for CMakeFiles/target.dir/ and the path of a source below that. */
  private static final int DEPTH = 8;

  private final CodeModule module;
  private final Warnings warnings;
  private final Path binary;
  private final String program;
  private final List<CompilationUnit> units;

  RecordSearch(CodeModule module, Warnings warnings) {
    this.module = module;
    this.warnings = warnings;
    binary = real(module.binary().elf().path());
    program = String.valueOf(binary.getFileName());
    units = module.binary().debugInfo().units();
  }

  /** Those among the user's files and under the user's folders. */
  List<List<Candidate>> named(List<Path> named) {
    Folders folders = new Folders();
    Set<Path> files = new LinkedHashSet<>();
    for (Path path : named) {
      if (Files.isDirectory(path)) {
        folders.search(real(path), 2 * DEPTH);
      } else {
        files.add(real(path));
      }
    }
    warnIfExhausted(folders);
    List<List<Candidate>> all = new ArrayList<>(ofUnits(folders.files(), Candidate.Basis.NAMED));
    Set<Path> claimed = paths(all);
    files.addAll(folders.files());
    files.stream()
        .filter(file -> !claimed.contains(file))
        .forEach(file -> all.add(List.of(new Candidate(file, Candidate.Basis.NAMED, null, ""))));
    return all;
  }

  /** Those beside the binary and under the folders in which its units were compiled. */
  List<List<Candidate>> found() {
    Folders folders = new Folders();
    Path home = Objects.requireNonNullElse(binary.getParent(), binary);
    folders.search(home, 0);
    for (CompilationUnit unit : units) {
      // A relative directory was rewritten by the build, and says nothing about this machine.
      if (path(unit.directory()) instanceof Path directory && directory.isAbsolute()) {
        folders.search(real(directory), directory.getNameCount() < 2 ? 0 : DEPTH);
      }
    }
    folders.search(home.resolve("CMakeFiles"), DEPTH);
    warnIfExhausted(folders);
    List<List<Candidate>> all = new ArrayList<>(ofUnits(folders.files(), Candidate.Basis.FOUND));
    boolean isLinkOptimized =
        units.isEmpty() || units.stream().anyMatch(unit -> unit.name().equals("<artificial>"));
    Set<Path> claimed = paths(all);
    for (Path file : folders.files()) {
      String name = String.valueOf(file.getFileName());
      boolean isOfLink =
          RecordNames.isOfLink(name)
              && (name.startsWith(program + ".") || name.startsWith("ipo_out."));
      boolean isOfObject =
          module.binary().elf().kind() == ElfFile.Kind.OBJECT
              && RecordNames.withoutExtension(String.valueOf(RecordNames.stem(name)))
                  .equals(RecordNames.withoutExtension(program));

      if (home.equals(file.getParent())
          && (isOfLink || isOfObject || (isLinkOptimized && name.startsWith(program + "-")))
          && !claimed.contains(file)) {
        all.add(
            List.of(
                new Candidate(
                    file,
                    Candidate.Basis.FOUND,
                    null,
                    units.isEmpty() ? "" : units.getFirst().directory())));
      }
    }
    return all;
  }

  /** For each unit and kind of file, those that are named after its source. */
  private List<List<Candidate>> ofUnits(Set<Path> files, Candidate.Basis basis) {
    Map<String, List<Path>> byStem = new HashMap<>();
    for (Path file : files) {
      byStem
          .computeIfAbsent(
              String.valueOf(RecordNames.stem(String.valueOf(file.getFileName()))),
              _ -> new ArrayList<>())
          .add(file);
    }
    List<List<Candidate>> groups = new ArrayList<>();
    for (CompilationUnit unit : units) {
      Map<String, List<Candidate>> byKind = new TreeMap<>();
      RecordNames.stemsOf(RecordNames.baseName(unit.name()), program).stream()
          .distinct()
          .flatMap(stem -> byStem.getOrDefault(stem, List.of()).stream())
          .sorted(Comparator.comparingInt(file -> -likelihood(file, unit)))
          .forEach(
              file ->
                  byKind
                      .computeIfAbsent(kind(file), _ -> new ArrayList<>())
                      .add(new Candidate(file, basis, unit, unit.directory())));
      groups.addAll(byKind.values());
    }
    return groups;
  }

  private static Set<Path> paths(List<List<Candidate>> groups) {
    return groups.stream().flatMap(List::stream).map(Candidate::path).collect(Collectors.toSet());
  }

  /** Dumps add to a unit's records; all else are alternatives. */
  private static String kind(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.contains("t.aprefetch") ? "prefetch" : name.contains("r.sms") ? "sms" : "";
  }

  /** Higher for a file that shares more of its path with the binary and with the source. */
  private int likelihood(Path file, CompilationUnit unit) {
    int withBinary = 0;
    while (withBinary < Math.min(file.getNameCount(), binary.getNameCount()) - 1
        && file.getName(withBinary).equals(binary.getName(withBinary))) {
      withBinary++;
    }
    int withSource = 0;
    Path source = path(unit.name());
    for (int up = 2;
        source != null && up <= Math.min(file.getNameCount(), source.getNameCount());
        up++) {
      if (!file.getName(file.getNameCount() - up)
          .equals(source.getName(source.getNameCount() - up))) {
        break;
      }
      withSource++;
    }
    String target = program.replaceFirst("^lib(.*?)\\.(so|a)\\b.*", "$1");
    boolean isOfTarget = file.toString().contains("/" + target + ".dir/");
    return 1000 * withBinary + (isOfTarget ? 500 : 0) + 20 * withSource - file.getNameCount();
  }

  private void warnIfExhausted(Folders folders) {
    if (folders.isExhausted()) {
      warnings.add(
          "record searches",
          binary
              + ": stopped looking for its compiler records among too many files; name their folder with --records");
    }
  }

  private static @Nullable Path path(String name) {
    try {
      return name.isEmpty() ? null : Path.of(name);
    } catch (InvalidPathException _) {
      return null;
    }
  }

  private static Path real(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException _) {
      return path.toAbsolutePath().normalize();
    }
  }
}
