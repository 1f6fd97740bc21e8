package dev.optweave.query.report;

import dev.optweave.binary.flow.Function;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.Remark;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.core.Interest;
import dev.optweave.query.Query;
import dev.optweave.query.explain.Report;
import dev.optweave.query.explain.Testimony;
import dev.optweave.query.words.Name;
import dev.optweave.source.SourceText;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.remarks.Placed;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What the compiler did at each line of a source file. */
public record SourceBadgesQuery(String module, String file)
    implements Query<SourceBadgesQuery.SourceBadgesAnswer> {
  /** A call in a header can have thousands of copies, and a few name its callees. */
  private static final int NAMED_COPIES = 32;

  public record SourceBadgesAnswer(List<LineBadges> lines) {}

  public record LineBadges(int line, List<Badge> badges) {}

  @Override
  public SourceBadgesAnswer answer(Workspace workspace) {
    CodeModule code = workspace.explore(module);
    int id = code.sources().id(file);
    Map<Integer, List<Badge>> byLine = new TreeMap<>();
    List<Function> looping =
        Arrays.stream(code.fileIndex().of(id).functions())
            .mapToObj(code.functions()::get)
            .filter(function -> hasLoopOf(code, function, id))
            .toList();
    LoopInstance.in(code, looping).stream()
        .filter(it -> it.position().isKnown() && it.position().file() == id)
        .map(LoopInstance::report)
        .sorted(Report.BY_INTEREST)
        .collect(Collectors.groupingBy(it -> it.anatomy().position().line()))
        .forEach((line, reports) -> at(byLine, line).addAll(Badge.ofLine(reports)));
    code.remarks().all().stream()
        .filter(it -> id >= 0 && it.position().file() == id && refusesInlining(it.remark()))
        .collect(Collectors.groupingBy(it -> it.position().line()))
        .forEach((line, refusals) -> at(byLine, line).add(notInlined(refusals)));
    InlinedCalls.at(code, id, _ -> true).stream()
        .collect(Collectors.groupingBy(InlinedCalls.Call::line))
        .forEach((line, calls) -> at(byLine, line).add(inlined(code, calls)));
    return new SourceBadgesAnswer(
        byLine.entrySet().stream()
            .filter(it -> !it.getValue().isEmpty())
            .map(it -> new LineBadges(it.getKey(), it.getValue()))
            .toList());
  }

  private static List<Badge> at(Map<Integer, List<Badge>> byLine, int line) {
    return byLine.computeIfAbsent(line, _ -> new ArrayList<>());
  }

  private static Badge inlined(CodeModule code, List<InlinedCalls.Call> calls) {
    List<String> callees =
        calls.stream().limit(NAMED_COPIES).map(call -> "Inlined: " + call.callee(code)).toList();
    return new Badge(Badge.Kind.INLINED, "inlined", Badge.lines(callees));
  }

  private static boolean refusesInlining(Remark remark) {
    return remark.topic() == Topic.INLINING
        && remark.outcome() == Outcome.REFUSED
        && Testimony.isTelling(remark.text());
  }

  private static Badge notInlined(List<Placed> refusals) {
    List<String> texts =
        refusals.stream()
            .limit(NAMED_COPIES)
            .map(it -> Name.of(it.remark().text()).text())
            .toList();
    return new Badge(Badge.Kind.NOT_INLINED, "not inlined", Badge.lines(texts));
  }

  /** Most functions with code from a header have none from its loops, and needn't be examined. */
  private static boolean hasLoopOf(CodeModule code, Function function, int file) {
    Interest.check();
    if (code.loops(function).stream().anyMatch(loop -> loop.position().file() == file)) {
      return true;
    }
    SourceText text = code.sources().text(file);
    Attribution attribution = code.attribution(function);
    Stream<Position> places =
        Stream.concat(
            IntStream.range(1, attribution.size()).mapToObj(attribution::callSite),
            function.body().rows().mapToObj(attribution::position));
    return text != null
        && places.anyMatch(
            at -> at.file() == file && text.loops().innermostAt(at.line(), at.column()) >= 0);
  }
}
