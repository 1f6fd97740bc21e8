package dev.optweave.query.advise;

import dev.optweave.binary.flow.Function;
import dev.optweave.capture.run.Ceilings;
import dev.optweave.capture.run.Run;
import dev.optweave.core.Lazy;
import dev.optweave.query.advise.loop.HotLoop;
import dev.optweave.query.advise.loop.HotLoops;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Subject;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the rules look at. Each part is made when the first rule asks for it. */
public final class Situation {
  private final Workspace workspace;
  private final Scope scope;
  private final @Nullable String module;
  private final TargetCpu cpu;
  private final Lazy<Optional<Heat>> heat;
  private final Lazy<List<HotLoop>> loops = new Lazy<>(() -> HotLoops.of(this));
  private final Map<CodeModule, Units> units = new ConcurrentHashMap<>();

  /** A module narrows it to that one, and a CPU's name takes the place of the run's CPU. */
  public Situation(
      Workspace workspace, Scope scope, @Nullable String module, @Nullable String cpu) {
    this.workspace = workspace;
    this.scope = scope;
    this.module = module;
    heat = new Lazy<>(() -> Optional.ofNullable(Heat.of(workspace, scope)));
    this.cpu = TargetCpu.of(subject(), cpu);
  }

  public Workspace workspace() {
    return workspace;
  }

  public Scope scope() {
    return scope;
  }

  public Subject subject() {
    return workspace.subject(scope.subject());
  }

  public TargetCpu cpu() {
    return cpu;
  }

  /** Null unless this is a run whose machine was measured. */
  public @Nullable Ceilings ceilings() {
    return subject().run() instanceof Run run ? Ceilings.of(run) : null;
  }

  /** 0 if unknown. */
  public long peakBytes() {
    return subject().run() instanceof Run run ? run.peakBytes() : 0;
  }

  /** Null without a profile. */
  public @Nullable Heat heat() {
    return heat.get().orElse(null);
  }

  /** With a profile, also the libraries in which time was spent. */
  public List<CodeModule> modules() {
    if (module != null) {
      return List.of(workspace.module(module));
    }
    return heat() instanceof Heat measured
        ? measured.modules()
        : subject().modules().stream().map(entry -> entry.module().get()).toList();
  }

  /** The inner loops that matter, the hottest or likeliest first. */
  public List<HotLoop> loops() {
    return loops.get();
  }

  /** How a function was compiled. */
  public Unit unit(CodeModule code, Function function) {
    return units.computeIfAbsent(code, Units::new).of(function);
  }
}
