package dev.optweave.weave.diff;

import dev.optweave.core.InputException;
import dev.optweave.core.Parallel;
import dev.optweave.source.SourceText;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.code.Sources;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The source files of two builds, paired, and their lines. Often both builds name one checkout that
 * only the newer was made from. A text that doesn't fit a build's line table is set aside, and the
 * other build's text stands in for it, under the line numbers that the line tables suggest.
 */
public final class SourceVersions {
  /** A few lines of a text that is unchanged misfit too, as in a macro's expansion. */
  private static final double MOST_MISFIT = 0.1;

  /** One file as one build saw it. Its text is null where that is gone or has been edited. */
  private static final class Version {
    final int id;
    final String name;
    final Footprint code;
    final boolean isNewer;
    final double misfit;
    @Nullable SourceText text;
    boolean isReplaced;

    Version(CodeModule module, int id, Footprint code) {
      this.id = id;
      this.code = code;
      name = module.sources().name(id);
      isNewer = module.sources().isNewer(id);
      text = isNewer ? read(module.sources().path(id)) : module.sources().text(id);
      misfit = text == null || Sources.isSystemHeader(name) ? 0 : code.misfit(text);
      isReplaced = isNewer;
    }

    /** The module would advise a rebuild, but an old build is meant to be older than its source. */
    private static @Nullable SourceText read(@Nullable Path path) {
      try {
        return path == null ? null : SourceText.read(path);
      } catch (InputException _) {
        return null;
      }
    }

    void doubt(@Nullable Version other) {
      boolean fitsOther = other != null && other.misfit == 0 && other.name.equals(name);
      if (misfit > MOST_MISFIT || (misfit > 0 && (isNewer || fitsOther))) {
        text = null;
        isReplaced = true;
      }
    }
  }

  /** Where an old file is now. Its lines are null if they haven't moved. */
  private record Move(int file, @Nullable LineMap lines, boolean isAlike) {}

  private final Map<Integer, Version> olds;
  private final Map<Integer, Version> news;
  private final Map<Integer, Move> moves = new HashMap<>();
  private final Map<Integer, Optional<SourceText>> oldTexts = new HashMap<>();
  private final Map<Integer, Optional<SourceText>> newTexts = new HashMap<>();
  private final CodeModule old;
  private final CodeModule now;

  SourceVersions(CodeModule oldModule, CodeModule newModule) {
    olds = versions(oldModule);
    news = versions(newModule);
    for (Pair<Version> pair : pairFiles()) {
      Version before = pair.old();
      Version after = pair.now();
      if (before != null) {
        before.doubt(after);
      }
      if (after != null) {
        after.doubt(before);
      }
      if (before != null && after != null) {
        moves.put(before.id, move(before, after));
      }
      settle(before, after, oldTexts);
      settle(after, before, newTexts);
    }
    old = oldTexts.isEmpty() ? oldModule : oldModule.withTexts(oldTexts);
    now = newTexts.isEmpty() ? newModule : newModule.withTexts(newTexts);
  }

  /** The old module, with the texts that fit it. */
  CodeModule old() {
    return old;
  }

  CodeModule now() {
    return now;
  }

  /** Where a place of the old build is in the new one; unknown if its line is gone. */
  public Position moved(Position at) {
    Move move = moves.get(at.file());
    int line = move == null ? 0 : move.lines == null ? at.line() : move.lines.of(at.line());
    return line == 0 || move == null
        ? Position.UNKNOWN
        : new Position(move.file, line, at.column());
  }

  /** The new build's id of an old file, or -1. */
  public int movedFile(int file) {
    return moves.get(file) instanceof Move move ? move.file : -1;
  }

  /** Whether the new build has a version of an old file in which most lines are the same. */
  boolean isAlike(int file) {
    return moves.get(file) instanceof Move move && move.isAlike;
  }

  /** Whether a build's text of a file is the other build's, with its lines moved by inference. */
  public boolean isBorrowed(int file, boolean isOld) {
    return (isOld ? olds : news).get(file) instanceof Version version
        && version.text == null
        && (isOld ? old : now).sources().text(file) != null;
  }

  /** The line at which the function starts whose text holds a place, with its name. */
  public Map.@Nullable Entry<Integer, String> functionAround(Position at, boolean isOld) {
    return (isOld ? olds : news).get(at.file()) instanceof Version version
        ? version.code.functions.floorEntry(at.line())
        : null;
  }

  private static Map<Integer, Version> versions(CodeModule module) {
    List<Map.Entry<Integer, Footprint>> files = List.copyOf(Footprint.of(module).entrySet());
    Map<Integer, Version> versions = new LinkedHashMap<>();
    Parallel.map(
            files.size(), i -> new Version(module, files.get(i).getKey(), files.get(i).getValue()))
        .stream()
        .sorted(Comparator.comparing(it -> it.name))
        .forEach(it -> versions.put(it.id, it));
    return versions;
  }

  /** By ever shorter ends of their paths, and a renamed file by the functions in it. */
  private List<Pair<Version>> pairFiles() {
    Pairing<Version> files = new Pairing<>(olds.values(), news.values()).unique((it, _) -> it.name);
    for (int parts : new int[] {8, 6, 5, 4, 3, 2, 1}) {
      files.unique((it, _) -> end(it.name, parts));
    }
    return files
        .within((it, _) -> Sources.isSystemHeader(it.name), SourceVersions::byFunctions)
        .all();
  }

  private static int[] byFunctions(List<Version> olds, List<Version> news) {
    Map<String, Set<Integer>> holders = new HashMap<>();
    for (int i = 0; i < news.size(); i++) {
      for (String name : news.get(i).code.functions.values()) {
        holders.computeIfAbsent(name, _ -> new HashSet<>()).add(i);
      }
    }
    int[] partners = new int[olds.size()];
    Set<Integer> taken = new HashSet<>();
    for (int i = 0; i < partners.length; i++) {
      Set<String> names = new HashSet<>(olds.get(i).code.functions.values());
      Map<Integer, Integer> votes = new TreeMap<>();
      names.forEach(
          name ->
              holders
                  .getOrDefault(name, Set.of())
                  .forEach(file -> votes.merge(file, 1, Integer::sum)));
      int best =
          votes.entrySet().stream()
              .filter(it -> 2 * it.getValue() >= names.size() && !taken.contains(it.getKey()))
              .max(Map.Entry.comparingByValue())
              .map(Map.Entry::getKey)
              .orElse(-1);
      taken.add(best);
      partners[i] = best;
    }
    return partners;
  }

  private static String end(String path, int parts) {
    int start = path.length();
    for (int i = 0; i < parts && start > 0; i++) {
      start = path.lastIndexOf('/', start - 1);
    }
    return path.substring(start + 1);
  }

  private static Move move(Version before, Version after) {
    SourceText oldText = before.text;
    SourceText newText = after.text;
    if (oldText == null || newText == null) {
      LineMap lines = LineMap.byCode(before.code, after.code, newText);
      return new Move(
          after.id,
          lines,
          end(before.name, 1).equals(end(after.name, 1)) || lines.likeness() >= 0.5);
    } else if (oldText.text().equals(newText.text())) {
      return new Move(after.id, null, true);
    }
    LineMap lines = LineMap.byText(before.code, oldText, after.code, newText);
    return new Move(after.id, lines, lines.likeness() >= 0.5);
  }

  private static void settle(
      @Nullable Version own, @Nullable Version other, Map<Integer, Optional<SourceText>> texts) {
    if (own != null && own.text == null && other != null && other.text instanceof SourceText text) {
      texts.put(
          own.id, Optional.of(text.renumbered(LineMap.byCode(own.code, other.code, text).all())));
    } else if (own != null && own.isReplaced) {
      texts.put(own.id, Optional.ofNullable(own.text));
    }
  }
}
