package dev.optweave.weave.anatomy;

import dev.optweave.binary.flow.Function;
import dev.optweave.source.SourceLoop;
import dev.optweave.weave.anatomy.Anatomy.Part;
import dev.optweave.weave.anatomy.Anatomy.Verdict;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.loops.Nest;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Examines the instances of the source loops of one function. */
public final class Dissection {
  /** Roles compare each machine loop of an instance with each other, so generated code is cut. */
  private static final int MOST_PARTS = 64;

  private final Surroundings around;
  private final Map<MachineLoop.Instance, List<MachineLoop>> instances = new LinkedHashMap<>();

  private Dissection(CodeModule module, Function function) {
    around = new Surroundings(module, function);
    for (MachineLoop loop : module.loops(function)) {
      instances.computeIfAbsent(loop.instance(), _ -> new ArrayList<>()).add(loop);
    }
  }

  /** Those that have machine loops, then those that left only straight code. */
  public static List<Anatomy> of(CodeModule module, Function function) {
    return new Dissection(module, function).all();
  }

  private List<Anatomy> all() {
    List<Anatomy> gone = new ArrayList<>();
    Map<MachineLoop.Instance, List<Finding>> fusions = new LinkedHashMap<>();
    for (Nest.Node node : around.nodes()) {
      if (!instances.containsKey(around.instance(node)) && node.kind() != SourceLoop.Kind.MACRO) {
        Remains remains = new Remains(around, node);
        Anatomy anatomy = remains.anatomy();
        gone.add(anatomy);
        if (anatomy.verdict() == Verdict.FUSED && remains.fusedInto() instanceof MachineLoop host) {
          String text = "Also does the work of the loop of line " + node.position().line();
          Finding fusion =
              new Finding(Finding.Kind.FUSION, text, anatomy.findings().getFirst().rows());
          fusions.computeIfAbsent(host.instance(), _ -> new ArrayList<>()).add(fusion);
        }
      }
    }
    gone.sort(
        Comparator.comparingInt(Anatomy::scope)
            .thenComparingInt(it -> it.position().line())
            .thenComparingInt(it -> it.position().column()));
    List<Anatomy> all = new ArrayList<>();
    instances.forEach(
        (key, loops) -> all.add(examine(loops, fusions.getOrDefault(key, List.of()))));
    all.addAll(gone);
    return all;
  }

  private Anatomy examine(List<MachineLoop> loops, List<Finding> fusions) {
    Roles roles = new Roles(around, loops.stream().limit(MOST_PARTS).map(around::shape).toList());
    Shape shape = roles.main();
    List<ArrayUse> arrays = ArrayUse.of(around, shape, roles.width(shape).iterations());
    Finding aliasCheck = roles.aliasCheck(shape, arrays);
    List<Part> parts = roles.parts(aliasCheck != null);
    Part main = parts.stream().filter(part -> part.shape().equals(shape)).findFirst().orElseThrow();

    List<Finding> findings = new ArrayList<>(fusions);
    new BodyFindings(around, main, findings).addAll(parts);
    new NestFindings(around, parts, main, findings).addAll(roles);
    if (aliasCheck != null) {
      findings.add(aliasCheck);
    }
    MachineLoop loop = shape.loop();
    if (around.node(loop) instanceof Nest.Node node
        && new Remains(around, node).libraryCall() instanceof Finding call) {
      findings.add(
          new Finding(call.kind(), call.text().replace("Turned", "Partly turned"), call.rows()));
    }
    findings.sort(Comparator.comparing(Finding::kind));
    Verdict verdict = verdict(loop);
    return new Anatomy(
        around.function, loop.scope(), loop.position(), verdict, parts, main, arrays, findings);
  }

  private Verdict verdict(MachineLoop loop) {
    if (loop.isVectorized()) {
      return Verdict.VECTORIZED;
    } else if (around.parent(loop) instanceof MachineLoop outer && outer.isVectorized()) {
      return Verdict.IN_VECTOR_LOOP;
    }
    return around.function.loops().isInnermost(loop.index()) ? Verdict.SCALAR : Verdict.OUTER;
  }
}
