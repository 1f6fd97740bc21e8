package dev.optweave.query.share;

import dev.optweave.core.names.Names;
import dev.optweave.query.share.SharedFunction.Excerpt;
import dev.optweave.query.share.SharedReport.FileState;
import dev.optweave.query.share.SharedReport.Passage;
import dev.optweave.query.share.SharedReport.Source;
import dev.optweave.source.SourceLanguage;
import dev.optweave.source.SourceText;
import dev.optweave.weave.code.CodeModule;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The source lines that a report embeds: those with code, and a few around them. */
final class Excerpts {
  private static final int MOST_LINES = 20_000;
  private static final int MOST_CHARACTERS = 2_000_000;
  private static final int LONGEST_LINE = 400;
  private static final int CONTEXT = 3;

  /** Up to so many lines without code, between two with it, are shown too. */
  private static final int BRIDGED = 12;

  private record Draft(
      int index, FileState state, @Nullable SourceText text, NavigableMap<Integer, String> lines) {}

  private final Predicate<String> isAllowed;
  private final Map<String, Draft> sources = new LinkedHashMap<>();
  private int lines;
  private int characters;
  private boolean isFull;

  Excerpts(Predicate<String> isAllowed) {
    this.isAllowed = isAllowed;
  }

  /** The place of a module's file among the report's. */
  int index(CodeModule code, int file) {
    return source(code, file).index;
  }

  /** Embeds some lines of a file, as far as that is allowed, and gives the stretches to show. */
  List<Excerpt> add(CodeModule code, int file, SortedSet<Integer> wanted) {
    Draft source = source(code, file);
    SourceText text = source.text;
    List<Excerpt> excerpts = new ArrayList<>();
    for (int line : wanted) {
      int first = reach(text, line, -1);
      int last = reach(text, line, 1);
      if (!excerpts.isEmpty()
          && first <= excerpts.getLast().last() + 1 + (text == null ? 0 : BRIDGED)) {
        first = excerpts.removeLast().first();
      }
      excerpts.add(new Excerpt(source.index, first, last));
    }
    if (text != null) {
      excerpts.forEach(it -> embed(source, text, it));
    }
    return excerpts;
  }

  /** Embeds one line, and none around it. */
  void addLine(CodeModule code, int file, int line) {
    Draft source = source(code, file);
    if (source.text != null) {
      embed(source, source.text, new Excerpt(source.index, line, line));
    }
  }

  /** Whether lines were left out for the size of the report. */
  boolean isFull() {
    return isFull;
  }

  List<Source> files() {
    List<Source> files = new ArrayList<>();
    sources.forEach(
        (name, it) ->
            files.add(
                new Source(
                    name,
                    it.text == null ? SourceLanguage.OTHER : it.text.language(),
                    it.state,
                    texts(it.lines))));
    return files;
  }

  /** The farthest line of context, which ends at a blank line. */
  private static int reach(@Nullable SourceText text, int line, int step) {
    int end = line;
    while (text != null && Math.abs(end - line) < CONTEXT && !text.line(end + step).isBlank()) {
      end += step;
    }
    return end;
  }

  private Draft source(CodeModule code, int file) {
    return sources.computeIfAbsent(
        code.sources().name(file),
        name -> {
          if (!isAllowed.test(name)) {
            return new Draft(sources.size(), FileState.WITHHELD, null, new TreeMap<>());
          }
          SourceText text = code.sources().text(file);
          FileState state =
              text == null
                  ? FileState.MISSING
                  : code.sources().isNewer(file) ? FileState.NEWER : FileState.EMBEDDED;
          return new Draft(sources.size(), state, text, new TreeMap<>());
        });
  }

  private void embed(Draft source, SourceText text, Excerpt excerpt) {
    for (int line = excerpt.first(); line <= Math.min(excerpt.last(), text.lineCount()); line++) {
      if (!source.lines.containsKey(line)) {
        isFull = lines >= MOST_LINES || characters >= MOST_CHARACTERS;
        if (isFull) {
          return;
        }
        String kept = Names.elide(text.line(line), LONGEST_LINE);
        source.lines.put(line, kept);
        lines++;
        characters += kept.length();
      }
    }
  }

  private static List<Passage> texts(NavigableMap<Integer, String> lines) {
    List<Passage> texts = new ArrayList<>();
    lines.forEach(
        (line, text) -> {
          if (!lines.containsKey(line - 1)) {
            texts.add(new Passage(line, new ArrayList<>()));
          }
          texts.getLast().lines().add(text);
        });
    return texts;
  }
}
