package dev.optweave.weave.estimate;

import dev.optweave.binary.elf.Machine;
import dev.optweave.binary.isa.Operation;
import dev.optweave.core.InputException;
import dev.optweave.core.Lazy;
import dev.optweave.core.Llvm;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.loops.MachineLoop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Estimates of loops, kept by module and CPU. A null CPU stands for each loop's default. */
public final class Estimates {
  /** A loop has either an estimate or a problem, which completes "no estimate: ". */
  public record Outcome(
      @Nullable CpuChoice cpu, @Nullable Estimate estimate, @Nullable String problem) {}

  private record Key(int function, int loop, @Nullable String cpu) {}

  private record Job(Key key, Body body) {}

  private static final int MOST_INSTRUCTIONS = 5000;
  private static final double MOST_LEFT_OUT = 0.25;
  private static final String MISSING =
      "llvm-mca was not found; " + new Llvm(System.getenv()).remedy("llvm");
  private static final Lazy<Estimates> SYSTEM =
      new Lazy<>(() -> new Estimates(LlvmMca.find(System.getenv())));

  private final @Nullable LlvmMca mca;
  private final Map<CodeModule, Map<Key, Outcome>> kept =
      Collections.synchronizedMap(new WeakHashMap<>());

  Estimates(Optional<LlvmMca> mca) {
    this.mca = mca.orElse(null);
  }

  /** The loops that have an estimate. A warning tells of the others. */
  public static Map<MachineLoop, Estimate> of(
      CodeModule module, List<MachineLoop> loops, @Nullable String cpu) {
    return SYSTEM.get().estimates(module, loops, cpu);
  }

  /** What came of each loop, in their order. It warns of nothing. */
  public static List<Outcome> outcomes(
      CodeModule module, List<MachineLoop> loops, @Nullable String cpu) {
    return SYSTEM.get().attempt(module, loops, cpu);
  }

  /** The CPUs of the module's architecture that can be chosen; none without llvm-mca. */
  public static List<String> cpus(CodeModule module) {
    LlvmMca mca = SYSTEM.get().mca;
    return mca == null ? List.of() : mca.cpus(module.binary().elf().machine());
  }

  /** llvm-mca's name for a CPU as a user typed it. */
  public static String cpu(CodeModule module, String typed) {
    return CpuChoice.named(required(), module.binary().elf().machine(), typed).name();
  }

  /** The bits of an x86 CPU's widest vectors; 0 if unknown. */
  public static int vectorBits(CodeModule module, String cpu) {
    return required().cpu(module.binary().elf().machine(), cpu).widestBits();
  }

  private static LlvmMca required() {
    if (SYSTEM.get().mca instanceof LlvmMca found) {
      return found;
    }
    throw new InputException("a CPU can't be chosen, as " + MISSING);
  }

  Map<MachineLoop, Estimate> estimates(
      CodeModule module, List<MachineLoop> loops, @Nullable String cpu) {
    List<Outcome> outcomes = attempt(module, loops, cpu);
    Map<MachineLoop, Estimate> estimates = new LinkedHashMap<>();
    for (int i = 0; i < loops.size(); i++) {
      if (outcomes.get(i).estimate instanceof Estimate estimate) {
        estimates.put(loops.get(i), estimate);
      } else {
        String which = mca == null ? "" : " for some loops";
        String message = "no estimates of cycles" + which + ": " + outcomes.get(i).problem;
        module.warnings().add("reasons for missing estimates", message);
      }
    }
    return estimates;
  }

  private List<Outcome> attempt(CodeModule module, List<MachineLoop> loops, @Nullable String cpu) {
    if (mca == null) {
      return Collections.nCopies(loops.size(), new Outcome(null, null, MISSING));
    }
    Machine machine = module.binary().elf().machine();
    CpuChoice chosen = cpu == null ? null : CpuChoice.named(mca, machine, cpu);
    Map<Key, Outcome> outcomes = kept.computeIfAbsent(module, _ -> new ConcurrentHashMap<>());
    Map<CpuChoice, List<Job>> batches = new LinkedHashMap<>();
    List<Key> keys = new ArrayList<>();
    for (MachineLoop loop : loops) {
      Key key = new Key(loop.function().index(), loop.index(), cpu);
      keys.add(key);
      if (!outcomes.containsKey(key)) {
        Body body = new Body(module, loop);
        CpuChoice choice = chosen != null ? chosen : byDefault(mca, module, loop);
        if (obstacle(body, mca.cpu(machine, choice.name())) instanceof String problem) {
          outcomes.put(key, new Outcome(choice, null, problem));
        } else {
          batches.computeIfAbsent(choice, _ -> new ArrayList<>()).add(new Job(key, body));
        }
      }
    }
    for (Map.Entry<CpuChoice, List<Job>> batch : batches.entrySet()) {
      Cpu model = mca.cpu(machine, batch.getKey().name());
      List<Job> jobs = batch.getValue();
      Map<Integer, Simulation> runs =
          mca.simulate(machine, model.name, jobs.stream().map(job -> job.body.text).toList());
      for (int i = 0; i < jobs.size(); i++) {
        outcomes.put(
            jobs.get(i).key, outcome(batch.getKey(), model, jobs.get(i).body, runs.get(i)));
      }
    }
    return keys.stream().map(key -> Objects.requireNonNull(outcomes.get(key))).toList();
  }

  /** It is the same for all loops of a function, so that they can be compared. */
  private static CpuChoice byDefault(LlvmMca mca, CodeModule module, MachineLoop loop) {
    int widest =
        module.loops(loop.function()).stream()
            .map(MachineLoop::vectorBits)
            .max(Integer::compareUnsigned)
            .orElse(0);
    return CpuChoice.byDefault(
        mca, module.binary().elf().machine(), module.attribution(loop.function()).unit(), widest);
  }

  private static @Nullable String obstacle(Body body, Cpu cpu) {
    int bits = body.vectorBits();
    if (!cpu.isModelled()) {
      return "this llvm-mca has no model of " + cpu.name + "; choose another CPU";
    }
    if (!cpu.hasVectorsOf(bits)) {
      return "%s has no %s vectors; choose another CPU"
          .formatted(cpu.name, bits == Operation.SCALABLE ? "SVE" : bits + "-bit");
    }
    return body.text.size() > MOST_INSTRUCTIONS
        ? "the body has more than " + MOST_INSTRUCTIONS + " instructions"
        : null;
  }

  private static Outcome outcome(CpuChoice choice, Cpu cpu, Body body, @Nullable Simulation run) {
    int size = body.text.size();
    int leftOut = run == null ? size : size - run.instructions();
    if (run == null || leftOut > MOST_LEFT_OUT * size) {
      return new Outcome(
          choice, null, "llvm-mca's model of " + cpu.name + " lacks instructions of the body");
    }
    List<String> caveats = new ArrayList<>(body.caveats);
    if (leftOut > 0) {
      caveats.add(
          "Leaves out %d of %d instructions that llvm-mca can't model on this CPU."
              .formatted(leftOut, size));
    }
    if (body.vectorBits() == Operation.SCALABLE) {
      caveats.add(
          "Takes SVE vectors to have %d bits, with all lanes active."
              .formatted(cpu.bits(Operation.SCALABLE)));
    }
    double flops = 0;
    double cyclesAtPeak = 0;
    for (Map.Entry<Integer, Integer> work : body.flopsByElementBits(cpu).entrySet()) {
      flops += work.getValue();
      cyclesAtPeak +=
          work.getValue() / Objects.requireNonNullElse(cpu.peak(work.getKey()), Double.NaN);
    }
    boolean hasShare = cyclesAtPeak > 0 && leftOut == 0 && !body.calls();
    Estimate estimate =
        new Estimate(
            cpu.name,
            Math.round(100 * run.cycles()) / 100.0,
            Limit.of(run, body, cpu),
            flops,
            hasShare ? Math.round(1000 * cyclesAtPeak / run.cycles()) / 1000.0 : null,
            List.copyOf(caveats));
    return new Outcome(choice, estimate, null);
  }
}
