package dev.optweave.source.analysis;

import static dev.optweave.source.tree.SyntaxTree.NONE;

import dev.optweave.source.program.Finding;
import dev.optweave.source.program.Metrics;
import dev.optweave.source.program.ProgramFile;
import dev.optweave.source.tree.Entities;
import dev.optweave.source.tree.Kind;
import dev.optweave.source.tree.Linkage;
import dev.optweave.source.tree.OdrViolation;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.source.tree.Trait;
import dev.optweave.source.tree.TypeClass;
import dev.optweave.source.tree.Unit;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds global variables and public data members, and reports ODR violations and failed units. */
final class TreeFindings {
  private static final Pattern PLACED_ERROR =
      Pattern.compile("(/.*?):(\\d{1,9}):(?:\\d+:)? (?:(?:fatal )?error: )?(.*)");

  private final TreeProgram program;
  private final SyntaxTree tree;
  private final Entities entities;

  TreeFindings(TreeProgram program) {
    this.program = program;
    tree = program.tree;
    entities = program.entities;
  }

  /** Takes the roots and the definitions of records in the project's files. */
  void addAll(int[] roots, int[] records, List<OdrViolation> violations) {
    Arrays.stream(roots).filter(this::isGlobal).forEach(this::addGlobal);
    Arrays.stream(records).filter(this::isClass).forEach(this::addPublicMembers);
    violations.forEach(this::addViolation);
    tree.units().stream().filter(unit -> !unit.error().isEmpty()).forEach(this::addFailure);
  }

  private boolean isGlobal(int root) {
    if (tree.kind(root) != Kind.VARIABLE || !tree.is(root, Trait.DEFINITION) || !canChange(root)) {
      return false;
    }
    int scope = entities.scope(tree.entity(root));
    return scope == NONE || !entities.kind(scope).isRecord();
  }

  private boolean canChange(int node) {
    return tree.entity(node) != NONE
        && !tree.name(node).isEmpty()
        && !tree.is(node, Trait.CONST)
        && !(tree.typeClass(node) == TypeClass.REFERENCE && tree.is(node, Trait.POINTS_TO_CONST));
  }

  private void addGlobal(int node) {
    boolean isExternal = entities.linkage(tree.entity(node)) == Linkage.EXTERNAL;
    String what =
        tree.is(node, Trait.THREAD_LOCAL)
            ? " is a thread-local global variable"
            : " is a global variable";
    add(Finding.Kind.GLOBAL_VARIABLE, node, what + (isExternal ? "" : ", of its file alone"));
  }

  /** A struct without methods is plain data, whose members are meant to be public. */
  private boolean isClass(int record) {
    return tree.kind(record) == Kind.CLASS
        || (tree.kind(record) == Kind.STRUCT
            && Arrays.stream(tree.children(record))
                .anyMatch(it -> tree.kind(it) == Kind.METHOD && !tree.is(it, Trait.STATIC)));
  }

  private void addPublicMembers(int record) {
    for (int member : tree.children(record)) {
      boolean isData = tree.kind(member) == Kind.FIELD || tree.kind(member) == Kind.VARIABLE;
      if (isData && tree.is(member, Trait.PUBLIC) && canChange(member)) {
        add(Finding.Kind.PUBLIC_DATA_MEMBER, member, " is a public data member");
      }
    }
  }

  private void add(Finding.Kind kind, int node, String predicate) {
    String name = entities.qualifiedName(tree.entity(node));
    program.builder.finding(
        Finding.at(kind, name, name + predicate, program.file(tree.file(node)), tree.line(node)));
  }

  private void addViolation(OdrViolation it) {
    program.builder.finding(
        new Finding(
            Finding.Kind.ODR_VIOLATION,
            it.name(),
            it.name() + " has two definitions that differ: " + it.difference(),
            place(it.first(), "one definition"),
            -1,
            List.of(place(it.second(), "the other definition"))));
  }

  private Finding.Place place(OdrViolation.Definition it, String which) {
    String note = which + ", as " + name(tree.units().get(it.unit())) + " has it";
    return new Finding.Place(program.file(tree.file(it.node())), tree.line(it.node()), note);
  }

  /** It stands at the error if the unit read that file, and else at the unit's source. */
  private void addFailure(Unit unit) {
    String outcome = unit.isLost() ? " could not be parsed: " : " was parsed only in part: ";
    Matcher error = PLACED_ERROR.matcher(unit.error());
    int file =
        error.matches()
            ? unit.files()
                .filter(it -> tree.files().get(it).path().toString().equals(error.group(1)))
                .findFirst()
                .orElse(NONE)
            : NONE;
    String source = unit.command().source().toString();
    program.builder.finding(
        Finding.at(
            Finding.Kind.PARSE_FAILURE,
            name(unit),
            name(unit) + outcome + (file == NONE ? unit.error() : error.group(3)),
            file == NONE
                ? program.builder.file(new ProgramFile(source, Metrics.UNKNOWN, false))
                : program.file(file),
            file == NONE ? 0 : Integer.parseInt(error.group(2))));
  }

  private String name(Unit unit) {
    return program.relative(unit.command().source());
  }
}
