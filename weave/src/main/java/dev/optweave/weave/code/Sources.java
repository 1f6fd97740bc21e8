package dev.optweave.weave.code;

import dev.optweave.binary.Binary;
import dev.optweave.capture.run.KeptFiles;
import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import dev.optweave.core.Warnings;
import dev.optweave.source.SourceFinder;
import dev.optweave.source.SourceLoop;
import dev.optweave.source.SourceText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The source files that a module's debug information names, by their ids. No other can be read. */
public final class Sources {
  public static final String HOW_TO_FIND =
      "Open it with --source-root FOLDER, or with --source-map OLD=NEW if the tree was moved.";
  public static final String HOW_TO_RENEW = "Lines may have moved since the build: rebuild.";

  /** Installers and archives give the files of one build times that differ a little. */
  private static final long SLACK_MILLIS = 2000;

  private final Binary binary;
  private final SourceFinder finder;
  private final Warnings warnings;
  private final @Nullable KeptFiles kept;
  private final Map<Integer, Optional<Path>> paths = new ConcurrentHashMap<>();
  private final Map<Integer, Lazy<Optional<SourceText>>> texts = new ConcurrentHashMap<>();

  Sources(Binary binary, SourceFinder finder, Warnings warnings) {
    this.binary = binary;
    this.finder = finder;
    this.warnings = warnings;
    kept = KeptFiles.around(binary.elf().path());
  }

  Sources withTexts(Map<Integer, Optional<SourceText>> given) {
    Sources other = new Sources(binary, finder, warnings);
    other.texts.putAll(texts);
    given.forEach((file, text) -> other.texts.put(file, new Lazy<>(() -> text)));
    return other;
  }

  /** The path that the compiler recorded. */
  public String name(int file) {
    return binary.debugInfo().files().get(file);
  }

  /** The id of a recorded path among the files decoded so far, or -1. */
  public int id(String name) {
    return binary.debugInfo().files().find(name);
  }

  /** Where the file is on this machine, if it was found. */
  public @Nullable Path path(int file) {
    return paths.computeIfAbsent(file, this::find).orElse(null);
  }

  public @Nullable SourceText text(int file) {
    return file < 0
        ? null
        : texts.computeIfAbsent(file, _ -> new Lazy<>(() -> read(file))).get().orElse(null);
  }

  /** The text of a line without its indentation, if the file was found. */
  public @Nullable String line(Position position) {
    SourceText text = text(position.file());
    return text == null || position.line() <= 0 ? null : text.line(position.line()).strip();
  }

  /** The last line of the loop statements that start on a line, or else that line. */
  public int endOfLoopAt(int file, int line) {
    SourceText text = text(file);
    int last = line;
    for (int i = text == null ? -1 : text.loops().innermostAt(line, 0); text != null && i >= 0; ) {
      SourceLoop loop = text.loops().all().get(i);
      if (loop.line() < line) {
        break;
      }
      // Only machine code can tell that a macro is a loop.
      boolean starts = loop.line() == line && loop.kind() != SourceLoop.Kind.MACRO;
      last = starts ? Math.max(last, loop.lastLine()) : last;
      i = loop.parent();
    }
    return last;
  }

  /** Whether the file lies where compilers and distributions keep their headers. */
  public boolean isSystemHeader(int file) {
    return isSystemHeader(name(file));
  }

  public static boolean isSystemHeader(String name) {
    return name.startsWith("/usr/include/")
        || name.startsWith("/usr/lib/")
        || name.contains("/include/c++/")
        || name.contains("/lib/clang/");
  }

  /** Whether the file was changed after the binary was written, so that lines may have moved. */
  public boolean isNewer(int file) {
    Path path = path(file);
    if (kept != null && kept.source(name(file)).equals(path)) {
      return Files.exists(kept.newerMark(name(file))); // Copying a run changes its times.
    }
    return path != null && isNewer(path, binary.elf().path().toFile().lastModified());
  }

  public static boolean isNewer(Path source, long builtMillis) {
    return source.toFile().lastModified() > builtMillis + SLACK_MILLIS;
  }

  /** A run's copy is of the recorded build, whatever has become of the original. */
  private Optional<Path> find(int file) {
    return kept != null && Files.isRegularFile(kept.source(name(file)))
        ? Optional.of(kept.source(name(file)))
        : Optional.ofNullable(finder.find(name(file), binary.elf().path()));
  }

  private Optional<SourceText> read(int file) {
    Path path = path(file);
    if (path == null) {
      return Optional.empty();
    }
    if (isNewer(file)) {
      warnings.add(
          "sources newer than their binary",
          path + ": newer than " + binary.elf().name() + ", so its lines may have moved; rebuild");
    }
    try {
      return Optional.of(SourceText.read(path));
    } catch (InputException e) {
      warnings.add("unreadable sources", String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }
}
