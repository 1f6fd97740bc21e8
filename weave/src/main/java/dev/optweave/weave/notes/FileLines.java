package dev.optweave.weave.notes;

import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.core.IntList;
import dev.optweave.core.names.Names;
import dev.optweave.source.SourceText;
import dev.optweave.weave.code.Callees;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.notes.file.Site;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes the lines of one source file, and finds those described before it was edited. */
final class FileLines {
  private static final int NEIGHBOURS = 3;
  private static final int SHOWN = 100;

  record Found(int line, Attachment.Status status) {}

  /** How much a line's surroundings are like those described. */
  private record Likeness(int line, boolean inFunction, int shared, boolean flanked, boolean all) {}

  private final @Nullable SourceText text;
  private final Map<String, List<Integer>> byFingerprint = new HashMap<>();

  /** The lines that aren't blank, ascending, and their fingerprints. */
  private final int[] filled;

  private final List<String> fingerprints = new ArrayList<>();
  private final NavigableMap<Integer, String> functions = new TreeMap<>();

  /** Edited since the build, so that the lines at which its functions start are unknown. */
  private final boolean isNewer;

  FileLines(CodeModule module, int file) {
    SourceText source = module.sources().text(file);
    text = source;
    isNewer = module.sources().isNewer(file);
    IntList lines = new IntList();
    for (int line = 1; source != null && line <= source.lineCount(); line++) {
      String fingerprint = source.fingerprint(line);
      byFingerprint.computeIfAbsent(fingerprint, _ -> new ArrayList<>(1)).add(line);
      if (!source.line(line).isBlank()) {
        lines.add(line);
        fingerprints.add(fingerprint);
      }
    }
    filled = lines.toArray();
    Stream.concat(
            Arrays.stream(module.fileIndex().of(file).functions())
                .mapToObj(it -> module.attribution(module.functions().get(it)).declaration(0)),
            module.callees().all().stream().map(Callees.Callee::declaration))
        .filter(it -> it != null && it.file() == file && !it.artificial() && !isLambda(it))
        .forEach(it -> functions.putIfAbsent(it.line(), plainName(it)));
  }

  Site.Line describe(int line) {
    if (text == null) {
      return new Site.Line(line, null, null, null, null, null, null, null);
    }
    String fingerprint = text.fingerprint(line);
    List<Integer> twins = byFingerprint.getOrDefault(fingerprint, List.of());
    String function = functionAt(line);
    int inFunction = (int) twins.stream().filter(it -> isIn(it, function)).count();
    return new Site.Line(
        line,
        Names.elide(text.line(line).strip(), SHOWN),
        function,
        fingerprint,
        String.join(" ", above(line)),
        String.join(" ", below(line)),
        twins.size() > 1 ? twins.size() - 1 : null,
        inFunction > 1 ? inFunction - 1 : null);
  }

  /** Where a line is now. Among lines that fit equally well, it takes the nearest to one given. */
  @Nullable Found find(Site.Line old, int near) {
    if (text == null || old.fingerprint() == null) {
      return new Found(old.number(), Attachment.Status.UNCHECKED);
    }
    List<Likeness> twins =
        byFingerprint.getOrDefault(old.fingerprint(), List.of()).stream()
            .map(line -> likeness(old, line))
            .toList();
    long inFunction = twins.stream().filter(Likeness::inFunction).count();
    int twinsBefore = Objects.requireNonNullElse(old.twins(), 0);
    int inFunctionBefore = Objects.requireNonNullElse(old.twinsInFunction(), 0);
    Predicate<Likeness> isSame =
        it -> {
          if (it.all && it.line == old.number() && twins.size() == twinsBefore + 1) {
            return true;
          } else if (!it.inFunction) { // Its function was renamed, or it was moved to another.
            return twinsBefore == 0 && twins.size() == 1 && it.shared >= 2;
          } else if (inFunction <= inFunctionBefore) { // It may be the twin that is gone.
            return it.flanked;
          }
          return it.shared > 0 || inFunction == 1;
        };
    if (best(twins.stream().filter(isSame), near) instanceof Likeness same) {
      boolean stayed = same.line == old.number();
      return new Found(same.line, stayed ? Attachment.Status.IN_PLACE : Attachment.Status.MOVED);
    }
    return findRewritten(old, near);
  }

  /** A line that was itself edited is known by the unchanged lines on both sides of it. */
  private @Nullable Found findRewritten(Site.Line old, int near) {
    List<String> above = split(old.above());
    IntStream candidates =
        above.isEmpty()
            ? IntStream.of(0)
            : IntStream.range(1, filled.length)
                .filter(i -> fingerprints.get(i - 1).equals(above.getFirst()));
    int needed = Math.max(1, above.size() + split(old.below()).size() - 2);
    Stream<Likeness> fitting =
        candidates
            .filter(i -> i < filled.length)
            .mapToObj(i -> likeness(old, filled[i]))
            .filter(it -> it.flanked && it.shared >= needed)
            .filter(it -> it.inFunction || (it.all && functions.containsKey(it.line)));
    return best(fitting, near) instanceof Likeness found
        ? new Found(found.line, Attachment.Status.EDITED)
        : null;
  }

  private static @Nullable Likeness best(Stream<Likeness> candidates, int near) {
    return candidates
        .max(
            Comparator.comparing((Likeness it) -> it.all)
                .thenComparing(Likeness::inFunction)
                .thenComparingInt(Likeness::shared)
                .thenComparing(Likeness::flanked)
                .thenComparingLong(it -> -Math.abs((long) it.line - near)))
        .orElse(null);
  }

  private Likeness likeness(Site.Line old, int line) {
    List<String> wasAbove = split(old.above());
    List<String> wasBelow = split(old.below());
    List<String> above = above(line);
    List<String> below = below(line);
    long shared =
        wasAbove.stream().filter(above::contains).count()
            + wasBelow.stream().filter(below::contains).count();
    return new Likeness(
        line,
        isIn(line, old.function()),
        (int) shared,
        nearest(above).equals(nearest(wasAbove)) && nearest(below).equals(nearest(wasBelow)),
        above.equals(wasAbove) && below.equals(wasBelow));
  }

  private List<String> above(int line) {
    int at = Arrays.binarySearch(filled, line);
    int end = at >= 0 ? at : -at - 1;
    return fingerprints.subList(Math.max(0, end - NEIGHBOURS), end).reversed();
  }

  private List<String> below(int line) {
    int start = Math.abs(Arrays.binarySearch(filled, line) + 1);
    return fingerprints.subList(start, Math.min(filled.length, start + NEIGHBOURS));
  }

  private @Nullable String functionAt(int line) {
    Map.Entry<Integer, String> function = isNewer ? null : functions.floorEntry(line);
    return function == null ? null : function.getValue();
  }

  private boolean isIn(int line, @Nullable String function) {
    return function == null || isNewer || function.equals(functionAt(line));
  }

  /** A lambda stands inside another function, whose lines go on after it. */
  private static boolean isLambda(Declaration declaration) {
    return declaration.name().startsWith("operator()");
  }

  /** Without template arguments, so that all instances of a template agree. */
  private static String plainName(Declaration declaration) {
    return Names.elide(declaration.name().replaceFirst("(?<!^operator)<.*", ""), SHOWN);
  }

  private static String nearest(List<String> neighbours) {
    return neighbours.isEmpty() ? "" : neighbours.getFirst();
  }

  private static List<String> split(@Nullable String fingerprints) {
    return fingerprints == null || fingerprints.isEmpty()
        ? List.of()
        : List.of(fingerprints.split(" ", -1));
  }
}
