package dev.optweave.weave.subject;

import dev.optweave.binary.elf.ElfFile;
import dev.optweave.capture.run.Run;
import dev.optweave.core.InputException;
import dev.optweave.core.LoadedFile;
import dev.optweave.core.Warnings;
import dev.optweave.weave.subject.Binaries.Match;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks for the very build of each file that a recording names. */
final class BinaryFinder {
  record Result(Match match, @Nullable ElfFile elf) {}

  /** Old versions of perf pad a shorter id with zeros to this many digits. */
  private static final int PADDED_ID = 40;

  private final Path recording;
  private final List<Path> given;
  private final @Nullable Run run;
  private final Warnings warnings;
  private final Map<LoadedFile, Result> results = new HashMap<>();

  /**
   * @param given binaries, and folders of them, that are trusted where no build id was recorded
   */
  BinaryFinder(Path recording, List<Path> given, Warnings warnings) {
    this(recording, null, given, warnings);
  }

  /** One that first looks among the binaries that a run keeps. */
  BinaryFinder(Run run, List<Path> given, Warnings warnings) {
    this(run.folder(), run, given, warnings);
  }

  private BinaryFinder(Path recording, @Nullable Run run, List<Path> given, Warnings warnings) {
    this.recording = recording;
    this.run = run;
    this.given = given;
    this.warnings = warnings;
  }

  synchronized Result find(LoadedFile file) {
    return results.computeIfAbsent(file, this::search);
  }

  private Result search(LoadedFile file) {
    if (!file.isFile()) {
      return new Result(Match.NO_FILE, null);
    }
    String refusal = null;
    Set<Path> trusted = givenPlaces(file);
    Set<Path> places = new LinkedHashSet<>(trusted);
    places.addAll(usualPlaces(file));
    for (Path place : places) {
      if (!place.toFile().isFile()) {
        continue;
      }
      try {
        ElfFile elf = ElfFile.open(place, warnings);
        return new Result(match(file, elf, trusted.contains(place)), elf);
      } catch (InputException e) {
        refusal = refusal != null ? refusal : e.getMessage();
      }
    }
    String wanted = file.path() + (file.buildId() == null ? "" : ", build id " + file.buildId());
    warnings.add(
        "binaries that are missing or different",
        refusal == null
            ? "%s: needs %s; fetch it and name it with --binary".formatted(recording, wanted)
            : "%s, so it is not used; name the one that was recorded (%s) with --binary"
                .formatted(refusal, wanted));
    return new Result(refusal == null ? Match.MISSING : Match.DIFFERENT, null);
  }

  private Match match(LoadedFile file, ElfFile elf, boolean trusted) {
    if (!elf.hasCode()) {
      throw new InputException(elf.name() + ": holds no machine code");
    } else if (file.buildId() instanceof String id) {
      if (!(elf.buildId() instanceof String own && padded(own).equals(padded(id)))) {
        throw new InputException(elf.name() + ": is another build than " + recording + " recorded");
      }
      return Match.BUILD_ID;
    } else if (trusted) {
      return Match.GIVEN;
    } else if (elf.path().toFile().lastModified() > lastModified(recording.toFile())) {
      throw new InputException(
          elf.name() + ": is newer than " + recording + ", which has no build id for it");
    }
    return Match.AGE;
  }

  private Set<Path> givenPlaces(LoadedFile file) {
    Set<Path> places = new LinkedHashSet<>();
    for (int i = 0; run != null && i < run.binaries().size(); i++) {
      LoadedFile kept = run.binaries().get(i);
      if (kept.path().equals(file.path())) {
        places.add(run.kept().binary(i, kept));
      }
    }
    for (Path path : given) {
      if (path.toFile().isDirectory()) {
        add(places, path + "/" + file.path());
        add(places, path + "/" + file.name());
      } else if (Subjects.fileName(path).equals(file.name()) || hasId(path, file.buildId())) {
        places.add(path);
      }
    }
    return places;
  }

  private boolean hasId(Path path, @Nullable String id) {
    return id != null
        && ElfFile.open(path, warnings).buildId() instanceof String own
        && padded(own).equals(padded(id));
  }

  /** Away from its own path, only a build id can show that a file is the right one. */
  private Set<Path> usualPlaces(LoadedFile file) {
    Set<Path> places = new LinkedHashSet<>();
    add(places, file.path());
    if (file.buildId() instanceof String id && id.length() > 2) {
      String link = "/.build-id/" + id.substring(0, 2) + "/" + id.substring(2);
      add(places, recording.toAbsolutePath().resolveSibling("") + "/" + file.name());
      add(places, System.getenv().getOrDefault("HOME", "") + "/.debug" + link + "/elf");
      add(places, "/usr/lib" + link);
    }
    return places;
  }

  private static void add(Set<Path> places, String path) {
    try {
      places.add(Path.of(path));
    } catch (InvalidPathException _) {
      // No file can have that name, so it is reported as missing.
    }
  }

  private static String padded(String id) {
    return id + "0".repeat(Math.max(0, PADDED_ID - id.length()));
  }

  private static long lastModified(File recording) {
    List<File> files = new ArrayList<>(List.of(recording));
    if (recording.listFiles() instanceof File[] parts) {
      files.addAll(List.of(parts));
    }
    return files.stream().mapToLong(File::lastModified).max().orElseThrow();
  }
}
