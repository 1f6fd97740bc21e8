package dev.optweave.query.search;

import dev.optweave.query.Query;
import dev.optweave.query.search.SearchQuery.Kind;
import dev.optweave.query.search.SearchQuery.SearchAnswer;
import dev.optweave.query.search.SearchQuery.SearchHit;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Words;
import dev.optweave.source.program.Program;
import dev.optweave.source.program.ProgramFile;
import dev.optweave.source.program.ProgramFunction;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Focus;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions, files and lines of a source folder that match what was typed. It never waits. */
public record ProgramSearchQuery(@Nullable String subject, String text)
    implements Query<SearchAnswer> {
  private static final Pattern LINE = Pattern.compile("(.+):([1-9][0-9]{0,8})");

  @Override
  public SearchAnswer answer(Workspace workspace) {
    if (workspace.subject(subject).programStage() != null) {
      return new SearchAnswer(List.of());
    }
    Program program = workspace.subject(subject).program().program();
    Matcher place = LINE.matcher(text.strip());
    boolean hasLine = place.matches();
    Words words = new Words(hasLine ? place.group(1) : text);
    int line = hasLine ? Integer.parseInt(place.group(2)) : 1;
    Stream<SearchHit> functions =
        program.functions().stream()
            .filter(it -> !hasLine && words.match(it.name()))
            .sorted(Comparator.comparingInt(it -> it.name().length()))
            .limit(SearchQuery.HITS_PER_KIND)
            .map(it -> hit(program, it));
    Stream<SearchHit> files =
        program.files().stream()
            .filter(
                it ->
                    !it.system() && line <= it.lines() && words.match(program.relative(it.path())))
            .sorted(Comparator.comparingInt(it -> it.name().length()))
            .limit(SearchQuery.HITS_PER_KIND)
            .map(it -> hit(it, hasLine ? it.name() + ":" + line : it.name(), line));
    return new SearchAnswer(Stream.concat(functions, files).toList());
  }

  private static SearchHit hit(Program program, ProgramFunction it) {
    Place place = new Place(program.files().get(it.file()).path(), it.line());
    return new SearchHit(
        Kind.FUNCTION,
        Name.of(it.name()),
        place.brief(),
        new Focus.Lines(place.file(), it.line(), it.lastLine()));
  }

  private static SearchHit hit(ProgramFile file, String name, int line) {
    return new SearchHit(
        Kind.FILE, Name.of(name), file.path(), new Focus.Lines(file.path(), line, line));
  }
}
