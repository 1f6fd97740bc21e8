package dev.optweave.source.fortran;

import dev.optweave.core.InputException;
import dev.optweave.core.IntList;
import dev.optweave.source.SourceText;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file as the compiler reads it: with what it includes, and one branch of each {@code #if}. */
final class Preprocessor {
  /** A line of a file on disk. */
  record Place(Path file, int line) {}

  /** An {@code include} line. The target is null if the file wasn't found. */
  record Include(Place place, String name, @Nullable Path target) {}

  private static final Pattern INCLUDE =
      Pattern.compile("(?i)\\s*+include\\s*+(['\"])([^'\"]++)\\1\\s*+(!.*+)?+");
  private static final Pattern DIRECTIVE = Pattern.compile("\\s*+#\\s*+([a-z]*+)");
  private static final Pattern HEADER = Pattern.compile("[\"<]([^\">]++)[\">]");
  private static final int MOST_INCLUDES = 100_000;
  private static final int MOST_CHARACTERS = SourceText.MAX_MEBIBYTES << 20;

  private enum Branch {
    TAKEN,
    AWAITED,
    PAST
  }

  private static final class Reading {
    final SourceText text;
    int line;

    Reading(SourceText text) {
      this.text = text;
    }

    Place place() {
      return new Place(text.path(), line);
    }
  }

  private final FortranFile file;
  private final Macros macros = new Macros();
  private final StringBuilder text = new StringBuilder();
  private final List<Path> files = new ArrayList<>();
  private final IntList lines = new IntList();
  private final List<Include> includes = new ArrayList<>();
  private final Map<Path, Integer> lineCounts = new LinkedHashMap<>();
  private final Deque<Reading> open = new ArrayDeque<>();
  private final Deque<Branch> branches = new ArrayDeque<>();

  Preprocessor(FortranFile file, SourceText source) {
    this.file = file;
    file.definitions().forEach(macros::define);
    enter(source);
    while (!open.isEmpty()) {
      Reading reading = open.element();
      if (reading.line++ >= reading.text.lineCount()) {
        open.pop();
      } else {
        read(reading);
      }
      if (text.length() > MOST_CHARACTERS || includes.size() > MOST_INCLUDES) {
        throw new InputException(file.path() + ": includes too much to be read");
      }
    }
  }

  /** Hands the text over, and keeps only where its lines are from. */
  String takeText() {
    String whole = text.toString();
    text.setLength(0);
    text.trimToSize();
    return whole;
  }

  Macros macros() {
    return macros;
  }

  List<Include> includes() {
    return includes;
  }

  /** Where a line of the text is from. */
  Place place(int line) {
    return new Place(files.get(line - 1), lines.get(line - 1));
  }

  /** By file that was read, its number of lines. */
  Map<Path, Integer> lineCounts() {
    return lineCounts;
  }

  private void enter(SourceText source) {
    lineCounts.put(source.path(), source.lineCount());
    open.push(new Reading(source));
  }

  private void read(Reading reading) {
    String line = reading.text.line(reading.line);
    Matcher directive = DIRECTIVE.matcher(line);
    // In column 6 of fixed form, any character continues a statement.
    if (directive.lookingAt() && !line.startsWith("     #")) {
      Place place = reading.place();
      StringBuilder rest = new StringBuilder(line.substring(directive.end()).stripTrailing());
      while (!rest.isEmpty() && rest.charAt(rest.length() - 1) == '\\') {
        rest.setLength(rest.length() - 1);
        rest.append(reading.text.line(++reading.line).stripTrailing());
      }
      obey(directive.group(1), rest.toString().split("/\\*", 2)[0].strip(), place);
    } else if (isLive()) {
      Matcher include = INCLUDE.matcher(line);
      if (include.matches()) {
        include(include.group(2), reading.place());
      } else {
        text.append(macros.expand(line)).append('\n');
        files.add(reading.text.path());
        lines.add(reading.line);
      }
    }
  }

  private boolean isLive() {
    return branches.isEmpty() || branches.element() == Branch.TAKEN;
  }

  private void obey(String name, String rest, Place place) {
    switch (name) {
      case "if", "ifdef", "ifndef" -> branches.push(isLive() ? test(name, rest) : Branch.PAST);
      case "elif", "else" -> {
        if (!branches.isEmpty()) {
          branches.push(branches.pop() == Branch.AWAITED ? test(name, rest) : Branch.PAST);
        }
      }
      case "endif" -> branches.poll();
      case "define" -> {
        if (isLive()) {
          macros.define(rest);
        }
      }
      case "undef" -> {
        if (isLive()) {
          macros.undefine(rest);
        }
      }
      case "include" -> {
        Matcher header = HEADER.matcher(rest);
        if (isLive() && header.lookingAt()) {
          include(header.group(1), place);
        }
      }
      default -> {}
    }
  }

  private Branch test(String directive, String condition) {
    boolean holds =
        switch (directive) {
          case "ifdef" -> macros.isDefined(condition);
          case "ifndef" -> !macros.isDefined(condition);
          case "else" -> true;
          default -> macros.holds(condition);
        };
    return holds ? Branch.TAKEN : Branch.AWAITED;
  }

  private void include(String name, Place place) {
    Path target = find(name, place.file());
    includes.add(new Include(place, name, target));
    if (target != null && open.stream().noneMatch(it -> it.text.path().equals(target))) {
      enter(SourceText.read(target));
    }
  }

  private @Nullable Path find(String name, Path from) {
    try {
      return Stream.concat(
              Stream.of(from.resolveSibling(name), file.path().resolveSibling(name)),
              file.includeFolders().stream().map(folder -> folder.resolve(name)))
          .map(Path::normalize)
          .filter(Files::isRegularFile)
          .findFirst()
          .orElse(null);
    } catch (InvalidPathException _) {
      return null;
    }
  }
}
