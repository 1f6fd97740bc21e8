package dev.optweave.source.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.optweave.source.clang.ClangFlags;
import dev.optweave.source.clang.Digest;
import dev.optweave.source.tree.Kind;
import dev.optweave.source.tree.SourceFile;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.source.tree.Unit;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Digests where a unit's includes could lead on the disk as it is now. The digest changes when a
 * missing header appears, when a new one hides another, and when a link is turned elsewhere.
 */
final class Lookups {
  private static final String PROBE = "__has_include";
  private static final Pattern PROBED =
      Pattern.compile(PROBE + "(?:_next)?\\s*+\\(\\s*+[<\"]([^>\"\\n]++)");

  private final SyntaxTree tree;
  private final List<Path> standardFolders;

  /** For each file, the names that it includes or asks about. */
  private final List<Set<String>> names = new ArrayList<>();

  private final Map<Path, Map<String, Long>> byFolder = new HashMap<>();
  private final Map<List<Path>, Map<Integer, Long>> bySearchPath = new HashMap<>();

  Lookups(SyntaxTree tree, Map<String, String> environment) {
    this.tree = tree;
    standardFolders =
        Stream.concat(
                Stream.of(
                    "/usr/local/include", "/usr/include/" + ClangFlags.multiarch(), "/usr/include"),
                SourceModel.SEARCH_VARIABLES.stream()
                    .flatMap(name -> Stream.of(environment.getOrDefault(name, "").split(":"))))
            .filter(folder -> folder.startsWith("/"))
            .map(Path::of)
            .toList();
    tree.files().forEach(file -> names.add(probedBy(file)));
    tree.roots()
        .filter(root -> tree.kind(root) == Kind.INCLUDE)
        .forEach(include -> names.get(tree.file(include)).add(tree.name(include)));
  }

  long of(Unit unit) {
    ClangFlags flags = new ClangFlags(unit.command());
    List<Path> folders = Stream.concat(flags.folders().stream(), standardFolders.stream()).toList();
    Map<Integer, Long> known = bySearchPath.computeIfAbsent(folders, _ -> new HashMap<>());
    Path directory = unit.command().directory();
    long digest = find(directory, unit.command().source().toString());
    digest = Digest.of(digest, find(flags.forcedIncludes(), directory, folders));
    // The source may be a link, and its includes are looked for beside that.
    Set<String> ofSource = unit.files().limit(1).mapToObj(names::get).findAny().orElse(Set.of());
    digest =
        Digest.of(digest, find(ofSource, unit.command().source().resolveSibling(""), List.of()));
    for (int file : unit.files().toArray()) {
      Path beside = tree.files().get(file).path().resolveSibling("");
      digest =
          Digest.of(
              digest, known.computeIfAbsent(file, _ -> find(names.get(file), beside, folders)));
    }
    return digest;
  }

  private long find(Iterable<String> wanted, Path first, List<Path> folders) {
    long digest = 0;
    for (String name : wanted) {
      digest = Digest.of(digest, find(first, name));
      for (Path folder : folders) {
        digest = Digest.of(digest, find(folder, name));
      }
    }
    return digest;
  }

  private long find(Path folder, String name) {
    return byFolder
        .computeIfAbsent(folder, _ -> new HashMap<>())
        .computeIfAbsent(
            name,
            _ -> look(name.startsWith("/") ? new File(name) : new File(folder.toFile(), name)));
  }

  private static long look(File file) {
    try {
      return file.isFile() ? Digest.of(0, file.getCanonicalPath()) : 0;
    } catch (IOException _) {
      return 0;
    }
  }

  private static Set<String> probedBy(SourceFile file) {
    Set<String> probed = new TreeSet<>();
    String text = new String(file.bytes(), ISO_8859_1);
    int first = text.indexOf(PROBE);
    if (first >= 0) {
      Matcher matcher = PROBED.matcher(text).region(first, text.length());
      while (matcher.find()) {
        probed.add(matcher.group(1));
      }
    }
    return probed;
  }
}
