package dev.optweave.query.hot;

import dev.optweave.binary.flow.Function;
import dev.optweave.binary.isa.InstructionText;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.core.InputException;
import dev.optweave.core.Parallel;
import dev.optweave.query.explain.Report;
import dev.optweave.query.hot.HotRow.Draft;
import dev.optweave.query.hot.HotRow.HotLoop;
import dev.optweave.query.hot.HotRow.Variant;
import dev.optweave.query.loops.LoopsQuery;
import dev.optweave.query.words.Address;
import dev.optweave.query.words.Place;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.cost.Cost;
import dev.optweave.weave.cost.ModuleCosts;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.subject.Subject;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The rows that need the code analysed, and so leave out the modules that are not here. */
record CodeRows(Measure measure, Picked picked) {
  /** A row for each copy of a source loop. */
  List<Draft> loops() {
    List<Draft> rows = new ArrayList<>();
    for (ModuleCosts costs : modules()) {
      CodeModule code = costs.module();
      List<Function> looping =
          costs.instances().keySet().stream()
              .map(it -> code.functions().get(it.function()))
              .distinct()
              .toList();
      List<Function> functions = picked.among(code, looping);
      for (List<Report> reports :
          Parallel.map(functions.size(), i -> Report.of(code, functions.get(i)))) {
        for (Report report : reports) {
          if (report.anatomy().main() instanceof Anatomy.Part main) {
            rows.add(loop(costs, report, main.shape().loop()));
          }
        }
      }
    }
    return rows;
  }

  List<Draft> instructions(Subject subject) {
    if (measure.costs().isByLineOnly()) {
      throw new InputException(subject.path() + ": " + Measure.BY_LINE_ONLY);
    }
    List<Draft> drafts = new ArrayList<>();
    for (ModuleCosts costs : modules()) {
      CodeModule code = costs.module();
      BitSet wanted = new BitSet();
      picked.among(code, costs.functions().keySet()).forEach(it -> wanted.set(it.index()));
      int[] rows =
          costs.rows().keySet().stream()
              .mapToInt(Integer::intValue)
              .filter(row -> wanted.get(code.code().functionOf(row).index()))
              .sorted()
              .toArray();
      List<InstructionText> texts = code.print(rows, Syntax.ATT);
      IntStream.range(0, rows.length)
          .forEach(i -> drafts.add(instruction(costs, rows[i], texts.get(i))));
    }
    return drafts;
  }

  private List<ModuleCosts> modules() {
    return measure.modules().stream().filter(picked::has).map(measure.costs()::in).toList();
  }

  private Draft loop(ModuleCosts costs, Report report, MachineLoop main) {
    CodeModule code = costs.module();
    Anatomy anatomy = report.anatomy();
    Draft row =
        draft(code, main.function(), main.headerRow(), main.position(), costs.of(main.instance()));
    row.loop =
        new HotLoop(
            main.label(),
            LoopsQuery.inlinedThrough(code, anatomy.function(), anatomy.scope()),
            anatomy.verdict(),
            report.summary(),
            anatomy.parts().stream().map(part -> variant(costs, part)).toList());
    return row;
  }

  private Variant variant(ModuleCosts costs, Anatomy.Part part) {
    MachineLoop loop = part.shape().loop();
    return new Variant(
        loop.label(),
        Address.ofRow(costs.module(), loop.headerRow()).text(),
        part.role(),
        measure.selfPercent(costs.of(loop)),
        measure.totalPercent(costs.of(loop)));
  }

  private static Draft instruction(ModuleCosts costs, int row, InstructionText text) {
    CodeModule code = costs.module();
    Function function = code.code().functionOf(row);
    Draft draft =
        draft(code, function, row, code.attribution(function).position(row), costs.ofRow(row));
    draft.instruction = (text.mnemonic() + " " + text.operandText()).strip();
    return draft;
  }

  private static Draft draft(CodeModule code, Function function, int row, Position at, Cost cost) {
    Draft draft = new Draft(cost);
    draft.module = code.id();
    draft.symbol = function.symbol();
    draft.name = code.names().all().get(function.index());
    draft.address = Address.ofRow(code, row).text();
    draft.file = Place.fileOf(code, at);
    draft.line = Place.lineOf(at);
    draft.source = Place.textOf(code, at);
    return draft;
  }
}
