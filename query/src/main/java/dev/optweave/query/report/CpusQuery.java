package dev.optweave.query.report;

import dev.optweave.binary.elf.Machine;
import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.estimate.Estimates;
import java.util.List;

/** The CPUs for which a module's loops can be estimated. */
public record CpusQuery(String module) implements Query<CpusQuery.CpusAnswer> {
  public record CpusAnswer(Machine architecture, List<String> cpus) {}

  @Override
  public CpusAnswer answer(Workspace workspace) {
    CodeModule code = workspace.module(module);
    return new CpusAnswer(code.binary().elf().machine(), Estimates.cpus(code));
  }
}
