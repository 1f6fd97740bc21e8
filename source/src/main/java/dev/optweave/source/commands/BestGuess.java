package dev.optweave.source.commands;

import dev.optweave.core.InputException;
import dev.optweave.source.SourceLanguage;
import dev.optweave.source.SourceText;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Commands for a folder that has none. Each source that no other includes is a unit, and so is each
 * header that no unit reaches. A unit's include folders are those in which its includes are found.
 */
final class BestGuess {
  /** An include of one of the folder's files, and the flag that it needs, if any. */
  private record Include(Path file, List<String> flag) {}

  private static final Pattern INCLUDE =
      Pattern.compile("(?m)^[ \\t]*+#[ \\t]*+include[ \\t]*+([\"<])([^\">\\n]++)");
  private static final Pattern SOURCE = Pattern.compile(".*\\.(c|C|cc|cp|cxx|cpp|CPP|c\\+\\+)");
  private static final Pattern HEADER = Pattern.compile(".*\\.(h|H|hh|hxx|hpp|h\\+\\+)");

  private final Map<Path, List<Path>> byName = new HashMap<>();
  private final Map<Path, List<Include>> includes = new HashMap<>();
  private final Set<Path> reached = new HashSet<>();

  private BestGuess(List<Path> files) {
    files.forEach(f -> byName.computeIfAbsent(f.getFileName(), _ -> new ArrayList<>()).add(f));
  }

  static List<CompileCommand> commands(Path folder) {
    List<Path> files = FolderWalk.files(folder, Integer.MAX_VALUE);
    BestGuess guess = new BestGuess(files);
    List<Path> sources = matching(files, SOURCE);
    List<CompileCommand> commands = new ArrayList<>();
    guess.addUnits(sources, folder, List.of("cc"), commands);
    boolean isAllC =
        !sources.isEmpty()
            && sources.stream().allMatch(f -> SourceLanguage.of(f) == SourceLanguage.C);
    List<String> forHeaders = List.of("cc", "-x", isAllC ? "c-header" : "c++-header");
    guess.addUnits(matching(files, HEADER), folder, forHeaders, commands);
    files.stream()
        .map(file -> new CompileCommand(file, folder, List.of("f95", "-c", file.toString()), ""))
        .filter(CompileCommand::isFortran)
        .forEach(commands::add);
    return commands;
  }

  /** Whether a file's name is that of something to compile, rather than to include. */
  static boolean isSource(Path file) {
    return SourceLanguage.of(file).isFortran() || SOURCE.matcher(file.toString()).matches();
  }

  private static List<Path> matching(List<Path> files, Pattern name) {
    return files.stream().filter(file -> name.matcher(file.toString()).matches()).toList();
  }

  private void addUnits(
      List<Path> files, Path folder, List<String> compiler, List<CompileCommand> commands) {
    Set<Path> included = new HashSet<>();
    for (Path file : files) {
      includesOf(file).forEach(include -> included.add(include.file()));
    }
    Set<Path> before = Set.copyOf(reached);
    // Those that something includes come last, and are units only if they include one another.
    for (Path file : files.stream().sorted(Comparator.comparing(included::contains)).toList()) {
      if (!(included.contains(file) ? reached : before).contains(file)) {
        List<String> arguments = new ArrayList<>(compiler);
        flagsOf(file).forEach(arguments::addAll);
        arguments.addAll(List.of("-c", file.toString()));
        commands.add(new CompileCommand(file, folder, List.copyOf(arguments), ""));
      }
    }
  }

  private Set<List<String>> flagsOf(Path unit) {
    Set<List<String>> flags = new LinkedHashSet<>();
    Set<Path> seen = new HashSet<>(Set.of(unit));
    Deque<Path> waiting = new ArrayDeque<>(seen);
    while (!waiting.isEmpty()) {
      for (Include include : includesOf(waiting.remove())) {
        flags.add(include.flag());
        if (seen.add(include.file())) {
          waiting.add(include.file());
        }
      }
    }
    reached.addAll(seen);
    return flags;
  }

  private List<Include> includesOf(Path file) {
    return includes.computeIfAbsent(file, this::scan);
  }

  private List<Include> scan(Path file) {
    List<Include> found = new ArrayList<>();
    try {
      Matcher matcher = INCLUDE.matcher(SourceText.read(file).text());
      while (matcher.find()) {
        resolve(file, Path.of(matcher.group(2)), matcher.group(1).equals("\""), found);
      }
    } catch (InputException | InvalidPathException _) {
      // Parsing the file will tell the user what is wrong with it.
    }
    return found;
  }

  private void resolve(Path includer, Path name, boolean isQuoted, List<Include> found) {
    Path beside = includer.resolveSibling(name).normalize();
    List<Path> namesakes = byName.getOrDefault(name.getFileName(), List.of());
    if (isQuoted && namesakes.contains(beside)) {
      found.add(new Include(beside, List.of()));
      return;
    }
    // A project's own time.h must not hide the system's.
    if (!isQuoted && Files.exists(Path.of("/usr/include").resolve(name)) && !isLibrary(name)) {
      return;
    }
    namesakes.stream()
        .filter(file -> file.endsWith(name) && !name.isAbsolute())
        .max(Comparator.comparingInt(file -> sharedDepth(file, includer)))
        .ifPresent(
            file -> {
              String path = file.toString();
              String folder = path.substring(0, path.length() - name.toString().length());
              found.add(new Include(file, List.of(isQuoted ? "-iquote" : "-I", folder)));
            });
  }

  /** Whether a name such as gtest/gtest.h is a library's, of which the folder may be the source. */
  private static boolean isLibrary(Path name) {
    return name.getNameCount() > 1
        && !name.getName(0).toString().matches("sys|linux|net|netinet|arpa|asm");
  }

  private static int sharedDepth(Path a, Path b) {
    int depth = 0;
    int most = Math.min(a.getNameCount(), b.getNameCount());
    while (depth < most && a.getName(depth).equals(b.getName(depth))) {
      depth++;
    }
    return depth;
  }
}
