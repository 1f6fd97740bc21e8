package dev.optweave.mesh.index;

import dev.optweave.core.InputException;
import dev.optweave.core.MappedFile;
import dev.optweave.core.Spelling;
import dev.optweave.core.TextLines;
import dev.optweave.mesh.graph.Halos;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads settings as KEY = VALUE, and members as [NAME]. What precedes them holds for them all. */
final class IndexReader {
  private static final int MOST_BYTES = 1 << 22;
  private static final int MOST_LAYERS = 100;
  private static final List<String> KEYS =
      List.of("version", "mesh", "halo", "partition", "ranks", "values");
  private static final Pattern SETTING = Pattern.compile("(\\w++)\\s*+[=:]\\s*+(.*)");
  private static final Pattern HEADING = Pattern.compile("\\[(.*?)]\\s*+(?:[#;].*)?");
  private static final Pattern QUOTED =
      Pattern.compile("[\"'\u201c\u2018](.*?)[\"'\u201d\u2019]\\s*+(?:[#;].*)?");
  private static final Pattern REMARK = Pattern.compile("\\s[#;].*");

  private static final class Section {
    final Set<String> keys = new HashSet<>();
    final List<Path> values = new ArrayList<>();
    @Nullable Path partition;
    @Nullable Integer ranks;
  }

  private final Path path;
  private final Section common = new Section();
  private final Map<String, Section> members = new LinkedHashMap<>();
  private Section section = common;
  private @Nullable Path mesh;
  private int haloLayers = Halos.USUAL_LAYERS;
  private int lineNumber;

  IndexReader(Path path) {
    this.path = path;
  }

  MeshIndex read() {
    MemorySegment bytes = MappedFile.open(path).bytes();
    if (bytes.byteSize() > MOST_BYTES) {
      throw new InputException(path + ": is too large to be an index");
    }
    TextLines.decode(bytes.toArray(ValueLayout.JAVA_BYTE))
        .lines()
        .forEach(line -> readLine(TextLines.plain(line).strip()));
    if (mesh == null) {
      throw new InputException(path + ": names no mesh; add a line such as: mesh = ocean.nc");
    } else if (members.isEmpty()) {
      Path named = common.partition == null ? mesh : common.partition;
      members.put(String.valueOf(named.getFileName()), new Section());
    }
    return new MeshIndex(
        mesh,
        haloLayers,
        members.entrySet().stream().map(it -> member(it.getKey(), it.getValue())).toList());
  }

  private MeshIndex.Member member(String name, Section own) {
    List<Path> values = new ArrayList<>(common.values);
    values.addAll(own.values);
    return new MeshIndex.Member(
        name,
        own.partition == null ? common.partition : own.partition,
        own.ranks == null ? common.ranks : own.ranks,
        values.stream().distinct().toList());
  }

  private void readLine(String line) {
    lineNumber++;
    if (TextLines.match(HEADING, line) instanceof MatchResult heading) {
      String name = heading.group(1).strip();
      section = new Section();
      if (name.isEmpty() || members.put(name, section) != null) {
        throw error("each member needs a name of its own");
      }
    } else if (TextLines.match(SETTING, line) instanceof MatchResult setting) {
      String value =
          TextLines.match(QUOTED, setting.group(2)) instanceof MatchResult quoted
              ? quoted.group(1)
              : REMARK.matcher(setting.group(2)).replaceFirst("").strip();
      set(setting.group(1).toLowerCase(Locale.ROOT), value);
    } else if (!line.isEmpty() && !line.startsWith("#") && !line.startsWith(";")) {
      throw error("is neither KEY = VALUE nor [MEMBER]; a comment starts with #");
    }
  }

  private void set(String key, String value) {
    if (!KEYS.contains(key)) {
      String known = Spelling.nearest(key, KEYS).orElse("one of " + String.join(", ", KEYS));
      throw error("there is no key " + key + "; did you mean " + known + "?");
    } else if (value.isEmpty()) {
      throw error(key + " has no value");
    } else if (!section.keys.add(key) && !key.equals("values")) {
      throw error(key + " is given twice; start another member with a line such as [second]");
    }
    switch (key) {
      case "partition" -> section.partition = file(value);
      case "ranks" -> section.ranks = number(key, value, 1, Integer.MAX_VALUE);
      case "values" -> section.values.add(file(value));
      default -> setForAll(key, value);
    }
  }

  private void setForAll(String key, String value) {
    if (!section.equals(common)) {
      throw error(key + " holds for all members, so it must come before the first");
    } else if (key.equals("mesh")) {
      mesh = file(value);
    } else if (key.equals("halo")) {
      haloLayers = number(key, value, 0, MOST_LAYERS);
    } else if (number(key, value, 1, Integer.MAX_VALUE) > MeshIndex.VERSION) {
      throw error(
          "it has version %s, and this Optweave reads up to %d; update Optweave"
              .formatted(value, MeshIndex.VERSION));
    }
  }

  private int number(String key, String value, int least, int most) {
    int number = value.matches("\\d{1,9}") ? Integer.parseInt(value) : -1;
    if (number < least || number > most) {
      String range = most == Integer.MAX_VALUE ? "" : " to " + most;
      throw error(
          "%s must be a whole number from %d%s, not '%s'".formatted(key, least, range, value));
    }
    return number;
  }

  private Path file(String value) {
    try {
      Path folder =
          Files.isSymbolicLink(path) ? MappedFile.realFolder(path) : path.resolveSibling("");
      Path file = folder.resolve(value);
      if (!Files.exists(file)) {
        throw error(file + ": no such file");
      }
      return file;
    } catch (InvalidPathException _) {
      throw error("is no path");
    }
  }

  private InputException error(String problem) {
    return new InputException("%s: line %d: %s".formatted(path, lineNumber, problem));
  }
}
