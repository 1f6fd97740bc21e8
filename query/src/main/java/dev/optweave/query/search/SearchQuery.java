package dev.optweave.query.search;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.names.Names;
import dev.optweave.query.Query;
import dev.optweave.query.asm.Target;
import dev.optweave.query.functions.FunctionsQuery;
import dev.optweave.query.words.Foci;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Words;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.Callees;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.selection.Focus;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The functions, inlined callees, files, lines, loops and addresses that match what was typed. */
public record SearchQuery(String module, String text) implements Query<SearchQuery.SearchAnswer> {
  static final int HITS_PER_KIND = 12;

  public record SearchAnswer(List<SearchHit> hits) {}

  public record SearchHit(Kind kind, Name name, String detail, Focus focus) {}

  public enum Kind {
    FUNCTION,
    CALLEE,
    FILE,
    LOOP,
    ADDRESS
  }

  @Override
  public SearchAnswer answer(Workspace workspace) {
    CodeModule code = workspace.explore(module);
    String typed = text.strip();
    List<SearchHit> hits = new ArrayList<>();
    int row = typed.contains("0x") ? code.rowAt(typed) : -1;
    if (row >= 0) {
      String function = Name.of(code.names().of(code.code().functionOf(row))).text();
      hits.add(
          new SearchHit(
              Kind.ADDRESS, Name.of(code.address(row)), function, Foci.rows(code, row, row)));
    }
    Words words = new Words(typed);
    for (Stream<SearchHit> kind :
        List.of(
            lines(code, typed),
            functions(code),
            files(code, words),
            callees(code, words),
            loops(code, typed))) {
      kind.limit(HITS_PER_KIND).forEach(hits::add);
    }
    return new SearchAnswer(hits);
  }

  private static Stream<SearchHit> lines(CodeModule code, String typed) {
    return Target.lines(code, typed).stream()
        .map(lines -> hit(new Place(lines.file(), lines.first()).brief(), lines));
  }

  private Stream<SearchHit> functions(CodeModule code) {
    return FunctionsQuery.matching(code, code.functions(), text).stream()
        .sorted(Comparator.comparingInt(it -> distance(code.names().of(it))))
        .map(it -> hit(code, it));
  }

  private static Stream<SearchHit> files(CodeModule code, Words words) {
    return Arrays.stream(code.fileIndex().files())
        .boxed()
        .filter(file -> words.match(code.sources().name(file)))
        .sorted(Comparator.comparingInt(file -> -code.fileIndex().of(file).instructions()))
        .map(
            file -> {
              String path = code.sources().name(file);
              int line = code.fileIndex().of(file).lines()[0];
              return hit(
                  path.substring(path.lastIndexOf('/') + 1), new Focus.Lines(path, line, line));
            });
  }

  private Stream<SearchHit> callees(CodeModule code, Words words) {
    return code.callees().all().stream()
        .filter(it -> !words.isEmpty() && words.match(it.declaration().qualifiedName()))
        .sorted(Comparator.comparingInt(it -> distance(it.declaration().qualifiedName())))
        .map(SearchQuery::hit);
  }

  /** A loop is found by the name of its function or file, and by its label after that. */
  private static Stream<SearchHit> loops(CodeModule code, String typed) {
    Words words = new Words(typed.replaceFirst(":(?=[0-9.]+$)", " "));
    return code.loops().stream()
        .filter(loop -> !words.isEmpty() && words.match(describe(code, loop)))
        .map(
            loop ->
                new SearchHit(
                    Kind.LOOP,
                    Name.of(
                        "Loop "
                            + loop.label()
                            + " of "
                            + Names.brief(code.names().of(loop.function()))),
                    Place.of(code, loop.position()) instanceof Place place ? place.brief() : "",
                    Foci.loop(code, loop)));
  }

  private static String describe(CodeModule code, MachineLoop loop) {
    return "loop " + loop.label() + " " + code.names().of(loop.function());
  }

  /** Names that are little more than what was typed come first. */
  private int distance(String name) {
    int arguments = name.indexOf('(');
    int length = arguments < 0 ? name.length() : arguments;
    int at = name.indexOf(text.strip());
    return at >= 0 && at < length ? length : length + 1000;
  }

  private static SearchHit hit(String name, Focus.Lines lines) {
    return new SearchHit(Kind.FILE, Name.of(name), lines.file(), lines);
  }

  private static SearchHit hit(CodeModule code, Function function) {
    Place place = Place.of(code, code.start(function));
    return new SearchHit(
        Kind.FUNCTION,
        Name.of(code.names().of(function)),
        place == null ? code.address(function.entryRow()) : place.brief(),
        Foci.scope(code, function, 0));
  }

  private static SearchHit hit(Callees.Callee callee) {
    return new SearchHit(
        Kind.CALLEE,
        Name.of(callee.declaration().qualifiedName()),
        callee.copies() == 1 ? "inlined once" : "inlined %,d times".formatted(callee.copies()),
        new Focus.Callee(callee.key()));
  }
}
