package dev.optweave.query.code;

import dev.optweave.query.code.CodeAnswer.CodeBase;
import dev.optweave.query.code.CodeAnswer.CodeCall;
import dev.optweave.query.code.CodeAnswer.CodeClass;
import dev.optweave.query.code.CodeAnswer.CodeFinding;
import dev.optweave.query.code.CodeAnswer.CodeFunction;
import dev.optweave.query.code.CodeAnswer.CodeInclude;
import dev.optweave.query.code.CodeAnswer.CodePath;
import dev.optweave.query.code.CodeAnswer.RelatedPlace;
import dev.optweave.query.words.Words;
import dev.optweave.source.program.Calls;
import dev.optweave.source.program.Finding;
import dev.optweave.source.program.Groups;
import dev.optweave.source.program.Metrics;
import dev.optweave.source.program.Program;
import dev.optweave.source.program.ProgramClass;
import dev.optweave.source.program.ProgramFunction;
import dev.optweave.source.program.Totals;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of a program that hold the words asked for. */
record RowMaker(Program program, Words search, Words file) {
  List<CodeFunction> functions() {
    List<ProgramFunction> functions = program.functions();
    return IntStream.range(0, functions.size())
        .filter(i -> matches(functions.get(i).file(), functions.get(i).name()))
        .mapToObj(this::function)
        .sorted(Comparator.comparingInt(row -> -row.complexity()))
        .toList();
  }

  List<CodeClass> classes() {
    List<ProgramClass> classes = program.classes();
    List<Program.Base> bases = program.bases();
    List<Totals> totals = Totals.ofClasses(program);
    Groups up = new Groups(classes.size(), bases.size(), i -> bases.get(i).derived());
    Groups down = new Groups(classes.size(), bases.size(), i -> bases.get(i).base());
    List<CodeClass> rows = new ArrayList<>();
    for (int i = 0; i < classes.size(); i++) {
      ProgramClass it = classes.get(i);
      Totals total = totals.get(i);
      if (matches(it.file(), it.name())) {
        rows.add(
            new CodeClass(
                it.name(),
                it.kind(),
                path(it.file()),
                line(it.line()),
                total.functions(),
                lines(total),
                total.complexity(),
                total.nesting(),
                total.operations(),
                total.fanIn(),
                total.fanOut(),
                up.of(i).mapToObj(edge -> bases.get(edge).name()).toList(),
                down.of(i)
                    .mapToObj(edge -> classes.get(bases.get(edge).derived()).name())
                    .sorted()
                    .toList()));
      }
    }
    rows.sort(Comparator.comparingLong(row -> -row.complexity()));
    return rows;
  }

  List<CodePath> files() {
    List<Totals> totals = Totals.ofFiles(program);
    return program
        .measuredFiles()
        .filter(i -> matches(i, ""))
        .mapToObj(i -> row(program.files().get(i).path(), totals.get(i)))
        .sorted(Comparator.comparingLong(row -> -row.complexity()))
        .toList();
  }

  List<CodePath> folders() {
    return Totals.ofFolders(program).entrySet().stream()
        .filter(it -> matches(it.getKey(), ""))
        .map(it -> row(it.getKey(), it.getValue()))
        .sorted(Comparator.comparingLong(row -> -row.complexity()))
        .toList();
  }

  List<CodeFinding> findings() {
    return program.findings().stream().filter(this::matches).map(this::finding).toList();
  }

  boolean matches(Finding it) {
    String function = it.function() < 0 ? "" : program.functions().get(it.function()).name();
    return matches(it.place().file(), it.kind().word() + " " + it.message() + " " + function);
  }

  List<CodeCall> calls() {
    Calls calls = program.calls();
    List<CodeCall> rows = new ArrayList<>();
    for (int function = 0; function < program.functions().size(); function++) {
      ProgramFunction caller = program.functions().get(function);
      for (int call :
          calls.from(function).boxed().sorted(Comparator.comparingInt(calls::line)).toList()) {
        String callee = calls.targetName(calls.target(call));
        if (matches(caller.file(), caller.name() + " " + callee)) {
          rows.add(
              new CodeCall(
                  caller.name(),
                  callee,
                  calls.kind(call),
                  !calls.isCertain(call),
                  path(caller.file()),
                  line(calls.line(call)),
                  caller.key(),
                  calls.callee(call) < 0
                      ? null
                      : program.functions().get(calls.callee(call)).key()));
        }
      }
    }
    return rows;
  }

  List<CodeInclude> includes() {
    return program.includes().stream()
        .filter(
            it -> matches(it.file(), program.relative(program.files().get(it.included()).path())))
        .map(
            it ->
                new CodeInclude(
                    program.files().get(it.file()).path(),
                    line(it.line()),
                    program.files().get(it.included()).path(),
                    program.files().get(it.included()).system()))
        .sorted(
            Comparator.comparing(CodeInclude::file)
                .thenComparingInt(it -> Objects.requireNonNullElse(it.line(), 0)))
        .toList();
  }

  List<CodeBase> bases() {
    List<CodeBase> rows = new ArrayList<>();
    for (Program.Base base : program.bases()) {
      ProgramClass it = program.classes().get(base.derived());
      if (matches(it.file(), it.name() + " " + base.name())) {
        rows.add(
            new CodeBase(it.name(), base.name(), base.virtual(), path(it.file()), line(it.line())));
      }
    }
    rows.sort(Comparator.comparing(CodeBase::base).thenComparing(CodeBase::name));
    return rows;
  }

  private CodeFunction function(int index) {
    ProgramFunction it = program.functions().get(index);
    Metrics metrics = it.metrics();
    Calls calls = program.calls();
    List<String> certain = names(calls.from(index).filter(calls::isCertain));
    List<String> possible =
        new ArrayList<>(names(calls.from(index).filter(call -> !calls.isCertain(call))));
    possible.removeAll(certain);
    return new CodeFunction(
        it.name(),
        it.key(),
        it.symbol(),
        it.owner() < 0 ? null : program.classes().get(it.owner()).name(),
        path(it.file()),
        line(it.line()),
        line(it.lastLine()),
        metrics.lines() == Metrics.UNKNOWN ? null : metrics.lines(),
        metrics.complexity(),
        metrics.nesting(),
        it.loops().size(),
        metrics.operations(),
        calls.fanIn(index),
        calls.fanOut(index),
        certain,
        possible);
  }

  private List<String> names(IntStream calls) {
    Calls all = program.calls();
    return calls.map(all::target).mapToObj(all::targetName).distinct().sorted().toList();
  }

  private CodeFinding finding(Finding it) {
    return new CodeFinding(
        it.kind(),
        it.name(),
        it.message(),
        path(it.place().file()),
        line(it.place().line()),
        it.function() < 0 ? null : program.functions().get(it.function()).name(),
        it.related().stream()
            .map(place -> new RelatedPlace(path(place.file()), line(place.line()), place.note()))
            .toList());
  }

  private static CodePath row(String path, Totals it) {
    return new CodePath(
        path,
        it.functions(),
        lines(it),
        it.complexity(),
        it.nesting(),
        it.operations(),
        it.fanIn(),
        it.fanOut());
  }

  private boolean matches(int index, String names) {
    return (search.isEmpty() && file.isEmpty())
        || matches(Objects.toString(path(index), ""), names);
  }

  /** The root's own path is left out, as every row would hold its words. */
  private boolean matches(String path, String names) {
    return file.match(path) && search.match(names + " " + program.relative(path));
  }

  private @Nullable String path(int index) {
    return index < 0 ? null : program.files().get(index).path();
  }

  private static @Nullable Integer line(int line) {
    return line > 0 ? line : null;
  }

  private static @Nullable Long lines(Totals totals) {
    return totals.lines() == Metrics.UNKNOWN ? null : totals.lines();
  }
}
