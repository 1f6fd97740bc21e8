package dev.optweave.query.remarks;

import dev.optweave.binary.flow.Function;
import dev.optweave.compiler.remarks.Cause;
import dev.optweave.compiler.remarks.Detail;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.Remark;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.query.Listing;
import dev.optweave.query.Query;
import dev.optweave.query.hot.EventRow;
import dev.optweave.query.hot.Measure;
import dev.optweave.query.loops.LoopsQuery;
import dev.optweave.query.loops.LoopsQuery.InlinedCall;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.cost.Cost;
import dev.optweave.weave.remarks.Placed;
import dev.optweave.weave.remarks.Remarks;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the compiler said, by file and line, with the remarks on inlining last. With a profile,
 * those on the costliest code come first.
 *
 * @param module one archive member or library, in place of all that was opened
 * @param place FILE, FILE:LINE or FILE:FIRST-LAST, with any tail of a path; a loop's line stands
 *     for the whole loop
 * @param function words that the function's name or symbol must hold
 * @param search words that the text, the file's path or the cause must hold
 * @param all also those on system headers, and those of no known topic
 * @param event with a profile: those to count, of which the first orders the rows
 */
public record RemarksQuery(
    @Nullable String module,
    @Nullable String place,
    @Nullable Topic topic,
    @Nullable Outcome outcome,
    @Nullable Cause cause,
    @Nullable String function,
    @Nullable String search,
    boolean all,
    List<String> event,
    @Nullable String lanes,
    @Nullable String window)
    implements Query<RemarksQuery.RemarkList> {
  private static final Pattern LINES = Pattern.compile("(.+):(\\d{1,9})(?:-(\\d{1,9}))?");

  /**
   * The remarks, and where they are from.
   *
   * @param recordFiles those that were read
   * @param hidden how many more remarks {@code all} would list
   * @param dropped how many records were the compiler's debugging notes and statistics
   * @param remedy how to get records, if there are none
   * @param events none without a profile
   */
  public record RemarkList(
      List<RemarkRow> remarks,
      List<String> recordFiles,
      int hidden,
      long dropped,
      @Nullable String remedy,
      List<EventRow> events)
      implements Listing<RemarkRow> {
    @Override
    public List<RemarkRow> rows() {
      return remarks;
    }
  }

  /**
   * A remark on one copy of the code.
   *
   * @param loopLine that of the loop statement that it is about or lies in
   * @param inlinedThrough the inlined calls that lead to its place, innermost first; null if the
   *     record doesn't tell which copy it means, or if no code is left for it
   * @param cause inferred from the text
   * @param why the cause in plain words
   * @param text in the compiler's words
   * @param selfPercent of a profile's first event, in its loop, inlined call or line; else null
   */
  public record RemarkRow(
      String module,
      @Nullable String symbol,
      @Nullable String name,
      @Nullable String file,
      @Nullable Integer line,
      @Nullable Integer column,
      @Nullable Integer loopLine,
      @Nullable List<InlinedCall> inlinedThrough,
      Topic topic,
      Outcome outcome,
      @Nullable Cause cause,
      @Nullable String why,
      String text,
      @Nullable String callee,
      List<RemarkDetail> details,
      int repeats,
      String compiler,
      String pass,
      boolean systemHeader,
      @Nullable Double selfPercent,
      @Nullable Double totalPercent) {}

  /** A fact from a remark's text. One that is only true or false has the value 1. */
  public record RemarkDetail(Detail name, long value) {}

  private record Found(CodeModule code, Placed placed, @Nullable Cost cost) {}

  @Override
  public RemarkList answer(Workspace workspace) {
    RemarkFilter filter = new RemarkFilter(topic, outcome, cause, function, search, all);
    Measure measure = Measure.ifProfiled(workspace, module, event, lanes, window);
    List<Found> found = new ArrayList<>();
    Set<String> files = new TreeSet<>();
    int hidden = 0;
    long dropped = 0;
    for (CodeModule code : workspace.modules(module)) {
      RemarkFilter.Passed passed = filter.apply(code, isInPlace(code));
      for (Placed placed : passed.remarks()) {
        Cost cost = measure == null ? null : RemarkCosts.of(measure.costs().in(code), placed);
        found.add(new Found(code, placed, cost));
      }
      code.remarks().files().forEach(file -> files.add(file.toString()));
      hidden += passed.hidden();
      dropped += code.remarks().dropped();
    }
    if (measure != null) {
      found.sort(Comparator.comparing(it -> Objects.requireNonNull(it.cost), measure.bySelf()));
    }
    // There can be millions, of which a page is shown: a row is made when it is asked for.
    List<RemarkRow> rows =
        new AbstractList<>() {
          @Override
          public RemarkRow get(int index) {
            return row(found.get(index), measure);
          }

          @Override
          public int size() {
            return found.size();
          }
        };
    return new RemarkList(
        rows,
        List.copyOf(files),
        hidden,
        dropped,
        files.isEmpty() ? Remarks.HOW_TO_GET : null,
        measure == null ? List.of() : measure.eventRows());
  }

  private Predicate<Placed> isInPlace(CodeModule code) {
    if (place == null) {
      return _ -> true;
    }
    Matcher lines = LINES.matcher(place);
    boolean hasLines = lines.matches();
    String tail = "/" + (hasLines ? lines.group(1) : place).replaceFirst("^(\\.{0,2}/)++", "");
    int first = hasLines ? Integer.parseInt(lines.group(2)) : 0;
    int last =
        !hasLines
            ? Integer.MAX_VALUE
            : lines.group(3) == null ? first : Integer.parseInt(lines.group(3));
    return placed ->
        Stream.of(placed.position(), placed.loop())
            .anyMatch(
                at ->
                    at != null
                        && ("/"
                                + (at.file() < 0
                                    ? placed.remark().file()
                                    : code.sources().name(at.file())))
                            .endsWith(tail)
                        && at.line() >= first
                        && (at.line() <= last
                            || at.line() <= code.sources().endOfLoopAt(at.file(), last)));
  }

  private static RemarkRow row(Found found, @Nullable Measure measure) {
    CodeModule code = found.code;
    Placed placed = found.placed;
    Remark remark = placed.remark();
    return new RemarkRow(
        code.id(),
        RemarkWords.symbol(placed),
        RemarkWords.function(code, placed),
        RemarkWords.file(code, placed),
        remark.line() > 0 ? remark.line() : null,
        remark.column() > 0 ? remark.column() : null,
        placed.loop() instanceof Position loop ? loop.line() : null,
        placed.function() instanceof Function holder && placed.scope() >= 0
            ? LoopsQuery.inlinedThrough(code, holder, code.remarks().holder(placed))
            : null,
        remark.topic(),
        remark.outcome(),
        remark.cause(),
        RemarkWords.plainCause(remark),
        remark.text(),
        remark.callee(),
        remark.details().entrySet().stream()
            .map(it -> new RemarkDetail(it.getKey(), it.getValue()))
            .toList(),
        remark.repeats(),
        remark.compiler(),
        remark.pass(),
        placed.isSystemNoise(),
        measure == null || found.cost == null ? null : measure.selfPercent(found.cost),
        measure == null || found.cost == null ? null : measure.totalPercent(found.cost));
  }
}
