package dev.optweave.query.share;

import dev.optweave.query.advise.Advice;
import dev.optweave.query.report.Badge;
import dev.optweave.query.summary.Gap;
import dev.optweave.query.words.Place;
import dev.optweave.source.SourceLanguage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a report's page shows. Source text is in {@code files} and in patches, and nowhere else.
 *
 * @param event whose shares, from 0 to 1, the costs are; null without a profile
 * @param choice how the functions were chosen, in words
 * @param patched the files of which the advice's patches quote lines
 * @param omissions what the limits of size left out
 */
public record SharedReport(
    String title,
    @Nullable String event,
    List<Fact> figures,
    List<Section> lists,
    List<Gap> gaps,
    List<Fact> facts,
    List<Tip> advice,
    List<String> adviceNotes,
    String choice,
    List<SharedFunction> functions,
    List<Source> files,
    List<String> patched,
    List<String> omissions,
    List<String> warnings) {

  public record Fact(String name, String value) {}

  /** A section of the overview. */
  public record Section(String title, String note, List<Item> items) {}

  /**
   * A row of a section.
   *
   * @param quotes whether the line at its place, if that is embedded, stands for the text
   * @param link null if its code is not in the report
   */
  public record Item(
      @Nullable Double share,
      String text,
      boolean quotes,
      String detail,
      @Nullable Place place,
      @Nullable Badge badge,
      @Nullable Link link) {}

  /** One of the report's functions, and in it a machine loop by its number, or else a line. */
  public record Link(int function, @Nullable Integer loop, @Nullable Place place) {}

  public record Tip(Advice advice, @Nullable Link link) {}

  /** A source file, by the path that the compiler recorded. */
  public record Source(String name, SourceLanguage language, FileState state, List<Passage> texts) {
    public int lineCount() {
      return texts.stream().mapToInt(it -> it.lines.size()).sum();
    }
  }

  public enum FileState {
    EMBEDDED,
    /** Embedded, though it has changed since the build. */
    NEWER,
    MISSING,
    WITHHELD
  }

  /** Lines that follow one another. */
  public record Passage(int first, List<String> lines) {}
}
