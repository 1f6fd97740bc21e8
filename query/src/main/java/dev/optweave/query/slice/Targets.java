package dev.optweave.query.slice;

import static dev.optweave.source.tree.SyntaxTree.NONE;

import dev.optweave.core.InputException;
import dev.optweave.source.slice.Direction;
import dev.optweave.source.slice.Slicer;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.weave.program.Slices;
import dev.optweave.weave.selection.Focus;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the variables and functions that users name. A file goes by any end of its path. */
final class Targets {
  private static final Pattern VARIABLE =
      Pattern.compile("(.+?):(\\d{1,9})(?::(\\d{1,9}))?:([^:\\d][^:]*)");
  private static final Pattern LINE = Pattern.compile("(.+):(\\d{1,9})");
  private static final int MOST_LISTED = 5;

  private Targets() {}

  static Focus.Slice variable(Slices slices, String text, Direction direction) {
    Matcher parts = VARIABLE.matcher(text);
    if (!parts.matches()) {
      throw new InputException(
          text + ": is no variable at a place; write FILE:LINE:NAME, such as grid.c:42:sum");
    }
    return new Focus.Slice(
        slices.path(file(slices, parts.group(1))),
        Integer.parseInt(parts.group(2)),
        parts.group(3) == null ? 0 : Integer.parseInt(parts.group(3)),
        parts.group(4),
        direction);
  }

  /** A function by its name, with as many of its scopes as tell it apart, or by FILE:LINE. */
  static int function(Slices slices, String text) {
    Slicer slicer = slices.slicer();
    SyntaxTree tree = slicer.tree();
    Matcher place = LINE.matcher(text);
    List<Integer> found =
        place.matches()
            ? List.of(
                slicer.functionAt(file(slices, place.group(1)), Integer.parseInt(place.group(2))))
            : slicer.functions().stream()
                .filter(it -> ("::" + slicer.name(it)).endsWith("::" + text))
                .toList();
    if (found.isEmpty() || found.getFirst() == NONE) {
      throw new InputException(text + ": is no C or C++ function that the program defines");
    }
    Map<String, Integer> byPlace = new LinkedHashMap<>();
    found.forEach(it -> byPlace.putIfAbsent(slices.path(tree.file(it)) + ":" + tree.line(it), it));
    requireOne(text, List.copyOf(byPlace.keySet()));
    return found.getFirst();
  }

  private static int file(Slices slices, String name) {
    SyntaxTree tree = slices.slicer().tree();
    String end = name.startsWith("/") ? name : "/" + name.replaceFirst("^\\./", "");
    List<String> paths =
        IntStream.range(0, tree.files().size())
            .filter(file -> !tree.files().get(file).isSystem())
            .mapToObj(slices::path)
            .filter(path -> name.startsWith("/") ? path.equals(name) : path.endsWith(end))
            .toList();
    if (paths.isEmpty()) {
      throw new InputException(name + ": is not among the project's source files");
    }
    requireOne(name, paths);
    return slices.file(paths.getFirst());
  }

  private static void requireOne(String text, List<String> choices) {
    if (choices.size() > 1) {
      throw new InputException(
          "%s: is ambiguous; write one of %s%s"
              .formatted(
                  text,
                  choices.stream().limit(MOST_LISTED).collect(Collectors.joining(", ")),
                  choices.size() > MOST_LISTED ? " and more" : ""));
    }
  }
}
