package dev.optweave.cli.code;

import dev.optweave.cli.text.Table;
import dev.optweave.cli.text.Text;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.core.Plural;
import dev.optweave.query.code.CodeAnswer.CodeBase;
import dev.optweave.query.code.CodeAnswer.CodeCall;
import dev.optweave.query.code.CodeAnswer.CodeClass;
import dev.optweave.query.code.CodeAnswer.CodeFinding;
import dev.optweave.query.code.CodeAnswer.CodeFunction;
import dev.optweave.query.code.CodeAnswer.CodeInclude;
import dev.optweave.query.code.CodeAnswer.CodePath;
import dev.optweave.query.code.CodeQuery.Aspect;
import dev.optweave.query.code.ProgramFacts;
import dev.optweave.source.program.Finding;
import dev.optweave.source.program.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The tables of a whole program, whose paths start at its root. */
public record CodeText(ProgramFacts program) {
  public Table<CodeFunction> functions() {
    return new Table<CodeFunction>()
        .elastic("FUNCTION", CodeFunction::name)
        .elastic("SOURCE", row -> place(row.file(), row.line()))
        .amount("LINES", row -> known(row.lines()))
        .number("COMPLEXITY", CodeFunction::complexity)
        .number("NESTING", CodeFunction::nesting)
        .number("OPERATIONS", CodeFunction::operations)
        .number("FAN-IN", CodeFunction::fanIn)
        .number("FAN-OUT", CodeFunction::fanOut);
  }

  public Table<CodeClass> classes() {
    return new Table<CodeClass>()
        .elastic("CLASS", CodeClass::name)
        .elastic("SOURCE", row -> place(row.file(), row.line()))
        .number("FUNCTIONS", CodeClass::functions)
        .amount("LINES", row -> known(row.lines()))
        .number("COMPLEXITY", CodeClass::complexity)
        .number("NESTING", CodeClass::nesting)
        .number("OPERATIONS", CodeClass::operations)
        .number("FAN-IN", CodeClass::fanIn)
        .number("FAN-OUT", CodeClass::fanOut);
  }

  public Table<CodePath> paths(Aspect by) {
    return new Table<CodePath>()
        .elastic(by.name(), row -> place(row.path(), null))
        .number("FUNCTIONS", CodePath::functions)
        .amount("LINES", row -> known(row.lines()))
        .number("COMPLEXITY", CodePath::complexity)
        .number("NESTING", CodePath::nesting)
        .number("OPERATIONS", CodePath::operations)
        .number("FAN-IN", CodePath::fanIn)
        .number("FAN-OUT", CodePath::fanOut);
  }

  public Table<CodeFinding> findings() {
    return new Table<CodeFinding>()
        .fixed("KIND", row -> row.kind().word())
        .elastic("SOURCE", row -> place(row.file(), row.line()))
        .elastic("FINDING", CodeFinding::message)
        .elastic("ALSO AT", this::otherDefinitions);
  }

  public Table<CodeCall> calls() {
    return new Table<CodeCall>()
        .elastic("CALLER", CodeCall::caller)
        .elastic("CALLEE", CodeCall::callee)
        .fixed("KIND", row -> Arguments.word(row.kind()) + (row.possible() ? ", possible" : ""))
        .elastic("SOURCE", row -> place(row.file(), row.line()));
  }

  public Table<CodeInclude> includes() {
    return new Table<CodeInclude>()
        .elastic("SOURCE", row -> place(row.file(), row.line()))
        .elastic("INCLUDES", row -> place(row.included(), null));
  }

  public Table<CodeBase> bases() {
    return new Table<CodeBase>()
        .elastic("BASE", CodeBase::base)
        .elastic("DERIVED", row -> row.name() + (row.virtual() ? " (virtually)" : ""))
        .elastic("SOURCE", row -> place(row.file(), row.line()));
  }

  /** What the program holds and how it was read, in a few lines. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    notes.add(
        "%s in %s, with %s and %s."
            .formatted(
                Plural.of(program.functions(), "function", "functions"),
                Plural.of(program.files(), "file", "files"),
                Plural.of(program.classes(), "class", "classes"),
                Plural.of(program.findings(), "finding", "findings")));
    if (program.model() instanceof ProgramFacts.ModelFacts model) {
      notes.add("Compile commands: " + Text.escape(model.commandsNote()) + ".");
      notes.add(units(model) + (model.nodesAfterMerging() == 0 ? "" : "; " + nodes(model)) + ".");
    } else {
      notes.add(
          "Inferred from the binary, so after optimization. Includes, global variables, public");
      notes.add("members and ODR violations are unknown: give the source folder for those.");
    }
    return notes;
  }

  public static String units(ProgramFacts.ModelFacts model) {
    return Plural.of(model.units(), "unit", "units")
        + (model.parsedUnits() < model.units()
            ? ", " + Table.grouped(model.parsedUnits()) + " parsed now"
            : "")
        + (model.failedUnits() > 0
            ? ", " + Table.grouped(model.failedUnits()) + " with errors"
            : "");
  }

  public static String nodes(ProgramFacts.ModelFacts model) {
    return String.format(
        Locale.ROOT,
        "%,d nodes before merging and %,d after (ratio %.1f)",
        model.nodesBeforeMerging(),
        model.nodesAfterMerging(),
        (double) model.nodesBeforeMerging() / model.nodesAfterMerging());
  }

  private String otherDefinitions(CodeFinding row) {
    return row.kind() != Finding.Kind.ODR_VIOLATION
        ? ""
        : row.related().stream()
            .map(it -> place(it.file(), it.line()))
            .collect(Collectors.joining(", "));
  }

  private String place(@Nullable String file, @Nullable Integer line) {
    return file == null
        ? ""
        : Program.relative(program.root(), file) + (line == null ? "" : ":" + line);
  }

  private static String known(@Nullable Number number) {
    return number == null ? "unknown" : Table.grouped(number.longValue());
  }
}
