package dev.optweave.source.slice;

import static dev.optweave.source.tree.SyntaxTree.NONE;

import dev.optweave.source.slice.Step.Action;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;

/**
 * The data and control dependences in one function (Horwitz, Reps and Binkley, 1990). Its first
 * vertices are its <i>ports</i>: its entry, then what comes in, then what goes out. Each call has
 * vertices for its callee's ports, in the same order.
 */
final class Dependences {
  /** A call of one function, whose ports are the caller's vertices from {@code first} on. */
  record Site(Dependences caller, Dependences callee, int first) {}

  /** A read or write that can be named in the source. */
  record Access(int node, Set<Location> locations, Action action) {}

  final Flow flow;
  final Graph graph = new Graph();

  /** By port; the entry has no real one. */
  final List<Location> ports = new ArrayList<>();

  final int firstOut;
  final List<Site> callers = new ArrayList<>();
  final Map<Integer, Site> siteOf = new HashMap<>();
  final Map<Integer, Access> accesses = new LinkedHashMap<>();

  /** By port that comes in, those going out that depend on it. */
  final List<BitSet> summary = new ArrayList<>();

  final Versions versions;
  private final PointsTo pointsTo;

  Dependences(PointsTo pointsTo, IntPredicate isGlobal) {
    this.pointsTo = pointsTo;
    flow = pointsTo.flow;
    versions = new Versions(flow, graph, isGlobal);
    ports.add(Location.of(Location.RESULT));
    ports.add(Location.of(Location.THIS));
    for (int parameter : flow.parameters) {
      int entity = flow.tree.entity(parameter);
      ports.add(Location.of(entity == NONE ? Location.temporary(parameter) : entity));
    }
    ports.addAll(pointsTo.effects.reads());
    firstOut = ports.size();
    ports.addAll(pointsTo.effects.writes());
    ports.subList(0, firstOut).forEach(_ -> summary.add(new BitSet()));
  }

  /** Adds all vertices and edges, once every function has its ports. */
  void build(IntFunction<Dependences> functions) {
    addPorts();
    int firstBlock = graph.size();
    flow.blocks.forEach(_ -> graph.depend(graph.add(NONE), 0));
    int firstStep = graph.size();
    for (Step step : flow.steps) {
      boolean isSilent = step.action == Action.JOIN || step.node == flow.function;
      graph.add(isSilent ? NONE : step.node);
    }
    for (Step step : flow.steps) {
      int vertex = firstStep + step.index;
      graph.depend(vertex, firstBlock + step.block.index);
      step.inputs.forEach(input -> graph.depend(vertex, firstStep + input.index));
      if (step.address != null) {
        access(vertex, step.node, step.block, step.address.targets, step.action);
      } else if (step.call instanceof Call call) {
        addCall(call, step.block, firstStep, vertex, functions);
      }
    }
    for (int port = firstOut; port < ports.size(); port++) {
      versions.add(port, flow.exit, Set.of(pointsTo.effects.apart(ports.get(port))), Action.READ);
    }
    versions.link();
    ControlDependence.forEach(
        flow,
        (block, decider) -> {
          if (decider.decision != null) {
            graph.depend(firstBlock + block.index, firstStep + decider.decision.index);
          }
        });
  }

  private void addPorts() {
    graph.add(flow.function);
    for (int port = 1; port < ports.size(); port++) {
      Location location = ports.get(port);
      int parameter = port < firstOut ? flow.local(location.variable()) : NONE;
      graph.add(parameter);
      if (port < firstOut) {
        graph.depend(port, 0);
        // Ports may overlap, so none of them hides another.
        versions.add(port, flow.entry, Set.of(pointsTo.effects.apart(location)), Action.WRITE);
        int node = parameter == NONE ? flow.function : parameter;
        accesses.put(port, new Access(node, Set.of(location), Action.OVERWRITE));
      }
    }
  }

  private void access(int vertex, int node, Block block, Set<Location> locations, Action action) {
    versions.add(vertex, block, locations, action);
    accesses.put(vertex, new Access(node, locations, action));
  }

  /** Each callee reads what was there before any of them writes. */
  private void addCall(
      Call call, Block block, int firstStep, int step, IntFunction<Dependences> functions) {
    List<Runnable> writes = new ArrayList<>();
    for (int target : call.targets()) {
      Dependences callee = functions.apply(target);
      Site site = new Site(this, callee, graph.size());
      callee.callers.add(site);
      for (int port = 0; port < callee.ports.size(); port++) {
        Location location = callee.ports.get(port);
        Value argument = PointsTo.argument(call, callee.flow, location.variable());
        boolean isOut = port >= callee.firstOut;
        int node =
            argument == null || argument.node() == flow.function ? call.node() : argument.node();
        int vertex = graph.add(argument != null || isOut || port == 0 ? node : NONE);
        siteOf.put(vertex, site);
        graph.depend(vertex, step);
        if (argument != null && location.depth() == 0) {
          argument.inputs().forEach(input -> graph.depend(vertex, firstStep + input.index));
        } else if (isOut) {
          boolean replaces = call.targets().size() == 1 && pointsTo.effects.passesThrough(location);
          Set<Location> own = pointsTo.atCall(call, callee.flow, location);
          writes.add(
              () -> access(vertex, node, block, own, replaces ? Action.OVERWRITE : Action.WRITE));
        } else if (port > 0) {
          access(vertex, node, block, pointsTo.atCall(call, callee.flow, location), Action.READ);
        }
      }
    }
    writes.forEach(Runnable::run);
  }

  /** Finds the {@link #summary} from those of its callees, and says whether it grew. */
  boolean summarize() {
    BitSet[] sources = new BitSet[graph.size()];
    BitSet waiting = new BitSet();
    for (int port = 0; port < firstOut; port++) {
      sources[port] = new BitSet();
      sources[port].set(port);
      waiting.set(port);
    }
    for (int at = 0; !waiting.isEmpty(); ) {
      at = waiting.nextSetBit(at) < 0 ? waiting.nextSetBit(0) : waiting.nextSetBit(at);
      waiting.clear(at);
      BitSet passed = sources[at];
      forEachNext(
          at,
          Direction.FORWARD,
          next -> {
            int before = sources[next] == null ? 0 : sources[next].cardinality();
            sources[next] = before == 0 ? new BitSet() : sources[next];
            sources[next].or(passed);
            if (sources[next].cardinality() > before) {
              waiting.set(next);
            }
          });
    }
    int known = summary.stream().mapToInt(BitSet::cardinality).sum();
    for (int out = firstOut; out < ports.size(); out++) {
      for (int in : sources[out] == null ? new int[0] : sources[out].stream().toArray()) {
        summary.get(in).set(out);
      }
    }
    return summary.stream().mapToInt(BitSet::cardinality).sum() > known;
  }

  /** Follows the edges within the function, and those that sum up its callees. */
  void forEachNext(int vertex, Direction direction, IntConsumer next) {
    graph.forEachNext(vertex, direction, next);
    if (siteOf.get(vertex) instanceof Site(_, Dependences callee, int first)) {
      int port = vertex - first;
      if (direction == Direction.FORWARD && port < callee.firstOut) {
        callee.summary.get(port).stream().forEach(out -> next.accept(first + out));
      }
      for (int in = 0; direction == Direction.BACKWARD && in < callee.firstOut; in++) {
        if (callee.summary.get(in).get(port)) {
          next.accept(first + in);
        }
      }
    }
  }
}
