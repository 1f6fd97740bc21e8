package dev.optweave.query.advise.loop;

import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.binary.flow.Function;
import dev.optweave.binary.flow.Origin;
import dev.optweave.capture.trial.Edit;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.Remark;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.core.names.Names;
import dev.optweave.query.advise.Change;
import dev.optweave.query.advise.Evidence;
import dev.optweave.query.advise.Heat;
import dev.optweave.query.advise.Proposal;
import dev.optweave.query.advise.Risk;
import dev.optweave.query.advise.Rule;
import dev.optweave.query.advise.Site;
import dev.optweave.query.advise.Situation;
import dev.optweave.query.advise.Step;
import dev.optweave.query.advise.Unit;
import dev.optweave.query.advise.edit.Edits;
import dev.optweave.query.advise.edit.UsersFile;
import dev.optweave.query.advise.trial.Experiment;
import dev.optweave.query.advise.trial.Goal;
import dev.optweave.query.advise.trial.Specimen;
import dev.optweave.query.explain.Report;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.remarks.Placed;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A small function that is called often: from an inner loop, or as a profile shows. */
public final class NotInlined implements Rule {
  /** A call, with the loop around it if that is among the hot ones. */
  private record Call(CodeModule code, int row, Function callee, @Nullable HotLoop loop) {
    Function caller() {
      return code.code().functionOf(row);
    }
  }

  private static final int MOST_INSTRUCTIONS = 40;

  @Override
  public List<Proposal> propose(Situation situation) {
    Heat heat = situation.heat();
    Map<List<Object>, Call> calls = new LinkedHashMap<>();
    for (HotLoop loop : situation.loops()) {
      for (HotLoop.Call call : loop.calls()) {
        CodeModule code = loop.code();
        if (code.calls().callee(call.row()) instanceof Function callee
            && isSmall(callee)
            && (heat == null
                ? isKernelCall(loop, callee)
                : heat.own(code, callee) >= Heat.WORTHWHILE)) {
          calls.putIfAbsent(
              List.of(code, callee.index()), new Call(code, call.row(), callee, loop));
        }
      }
    }
    for (CodeModule code : heat == null ? List.<CodeModule>of() : situation.modules()) {
      Heat measured = Objects.requireNonNull(heat);
      for (Function callee : measured.hotFunctions(code)) {
        code.calls()
            .to(callee)
            .boxed()
            .filter(row -> isSmall(callee) && !code.code().functionOf(row).equals(callee))
            .max(Comparator.comparingDouble(row -> measured.ofRow(code, row)))
            .ifPresent(
                row ->
                    calls.putIfAbsent(
                        List.of(code, callee.index()), new Call(code, row, callee, null)));
      }
    }
    return calls.values().stream()
        .filter(call -> call.code.start(call.callee).isKnown())
        .filter(call -> !Unoptimized.holdsFor(situation.unit(call.code, call.caller())))
        .map(call -> propose(situation, call))
        .toList();
  }

  static boolean isSmall(Function function) {
    return function.origin() != Origin.PLT
        && function.returns()
        && function.loops().size() == 0
        && function.body().size() <= MOST_INSTRUCTIONS;
  }

  /** Without a profile: the only call of a loop over arrays, to a function that only computes. */
  private static boolean isKernelCall(HotLoop loop, Function callee) {
    CodeModule code = loop.code();
    return !loop.anatomy().arrays().isEmpty()
        && !loop.isShort()
        && !loop.branches()
        && loop.calls().stream()
            .allMatch(it -> it.isMath() || callee.equals(code.calls().callee(it.row())))
        && callee.body().rows().noneMatch(row -> code.instructions().isCall(row))
        && callee.body().rows().anyMatch(row -> loop.operation(row).floatingPoint());
  }

  private static Proposal propose(Situation situation, Call call) {
    CodeModule code = call.code;
    Unit unit = situation.unit(code, call.caller());
    Unit home = situation.unit(code, call.callee);
    String name = Names.elide(Names.brief(code.names().of(call.callee)), 60);
    Position at = code.attribution(call.caller()).position(call.row);
    Site site = call.loop != null ? call.loop.site() : Site.of(code, call.caller(), at);
    String summary = name + " is small and called often, but isn't inlined";
    Proposal proposal =
        new Proposal("not-inlined", "inlining", site, summary)
            .ranked(call.loop == null ? 0 : call.loop.rank());
    if (situation.heat() instanceof Heat heat) {
      double share = heat.own(code, call.callee);
      proposal
          .costing(share)
          .because(Evidence.Basis.MEASURED, name + " itself takes " + heat.words(share));
    }
    proposal.because(
        Evidence.Basis.INFERRED,
        "It has %d instructions, and is called %s"
            .formatted(
                call.callee.body().size(), call.loop == null ? "from here" : "in this inner loop"));
    String refusal = refusal(call, at);
    if (!refusal.isEmpty()) {
      proposal.because(Evidence.Basis.RECORDED, "The compiler says \"" + refusal + "\"");
    }
    Position defined = code.start(call.callee);
    boolean isHidden =
        !home.equals(unit) && code.sources().name(defined.file()).endsWith(home.briefName());
    if (isHidden) {
      proposal.because(
          Evidence.Basis.INFERRED, "It is defined in another unit, " + home.briefName());
    }
    List<Change> changes = isHidden ? visible(name) : inlined(call, unit, name, refusal);
    Anatomy anatomy = call.loop == null ? null : call.loop.anatomy();
    List<Unit> others = isHidden ? List.of(home) : List.of();
    return proposal
        .advising(changes.getLast())
        .triedBy(
            changes.stream().noneMatch(Change::canBeTried)
                ? null
                : new Experiment(
                    code, call.caller(), anatomy, unit, others, changes, goal(call), false));
  }

  private static List<Change> visible(String name) {
    String danger =
        "Both files and the link need the flag, and linking takes longer. Defining %s inline in a header does the same."
            .formatted(name);
    return List.of(Change.of(Step.flags("-flto", Risk.NONE, danger)));
  }

  /** The last is the likeliest to work. */
  private static List<Change> inlined(Call call, Unit unit, String name, String refusal) {
    Position defined = call.code.start(call.callee);
    String grows = "The code grows a little.";
    if (refusal.matches("(?i).*(noinline|function not inlinable).*")) {
      return List.of(
          Change.of(Step.byHand("take the noinline attribute off " + name, Risk.NONE, grows)));
    } else if (refusal.matches(".*(overwritten|interposable).*")
        || (!unit.last("-f(PIC|pic)").isEmpty()
            && call.code.instructions().targetRow(call.row) != call.callee.entryRow())) {
      String danger =
          "Another library can no longer replace this file's functions for its own calls.";
      return List.of(
          Change.of(Step.flags("-fno-semantic-interposition", Risk.PORTABILITY, danger)));
    }
    List<Change> changes = new ArrayList<>();
    if (unit.last("-fno-inline.*").isEmpty() && !unit.level().matches("-O3|-Ofast")) {
      changes.add(Change.of(Step.flags("-O3", Risk.NONE, grows)));
    }
    Edit edit =
        UsersFile.of(call.code.sources(), defined.file()) instanceof UsersFile file
            ? Edits.alwaysInline(file, defined.line())
            : null;
    changes.add(
        Change.of(
            edit == null && unit.isGcc()
                ? Step.flags("-finline-functions -finline-limit=1000", Risk.NONE, grows)
                : Step.edit("mark " + name + " `always_inline`", edit, Risk.NONE, grows)));
    return changes;
  }

  private static String refusal(Call call, Position at) {
    return !at.isKnown()
        ? ""
        : call.code.remarks().atLine(at.file(), at.line()).stream()
            .map(Placed::remark)
            .filter(it -> it.topic() == Topic.INLINING && it.outcome() == Outcome.REFUSED)
            .filter(it -> it.callee() != null && isNameOf(it.callee(), call))
            .map(Remark::text)
            .findFirst()
            .orElse("");
  }

  private static boolean isNameOf(String recorded, Call call) {
    Declaration declared = call.code.attribution(call.callee).declaration(0);
    return call.callee.symbol().startsWith(recorded)
        || (declared != null && recorded.contains(declared.name()));
  }

  private static Goal goal(Call call) {
    String callee = Specimen.plain(call.callee.symbol());
    return (before, after) -> {
      if (after.callsOf(callee) >= before.callsOf(callee)) {
        return null;
      }
      Report now = after.loop();
      boolean isVector = now != null && now.anatomy().verdict() == Anatomy.Verdict.VECTORIZED;
      // An estimate leaves out the time in a call, so the two would not compare.
      return new Goal.Gain(
          null,
          0,
          "it is inlined"
              + (now != null && isVector
                  ? ", and the loop has " + Specimen.lanes(now).replace("now ", "")
                  : ""));
    };
  }
}
