package dev.optweave.query.hot;

import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.core.Lane;
import dev.optweave.profile.Call;
import dev.optweave.query.hot.HotRow.Draft;
import dev.optweave.query.words.Address;
import dev.optweave.query.words.Place;
import dev.optweave.weave.code.Callees;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.cost.Cost;
import dev.optweave.weave.cost.Costs;
import dev.optweave.weave.cost.Image;
import dev.optweave.weave.cost.Line;
import dev.optweave.weave.cost.Routine;
import dev.optweave.weave.cost.Sites;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The rows that symbols and debug information give, with no analysis of the code. */
final class FrameRows {
  private record Inlined(Image image, String key) {}

  private record Caller(Routine host, @Nullable Line line) {}

  private final Measure measure;
  private final Costs costs;
  private final Sites sites;
  private final Picked picked;

  FrameRows(Measure measure, Picked picked) {
    this.measure = measure;
    this.picked = picked;
    costs = measure.costs();
    sites = costs.sites();
  }

  List<Draft> modules() {
    List<Draft> rows = new ArrayList<>();
    tally(frame -> Collections.singletonList(sites.image(frame)))
        .forEach((image, cost) -> rows.add(draft(image, cost)));
    return rows;
  }

  List<Draft> lanes() {
    List<Draft> rows = new ArrayList<>();
    List<Cost> byLane = costs.selfByLane(picked::has);
    for (int i = 0; i < byLane.size(); i++) {
      Lane lane = costs.profile().lanes().get(i);
      Draft row = new Draft(byLane.get(i));
      row.lane = lane.key();
      row.name = lane.name();
      rows.add(row);
    }
    return rows;
  }

  List<Draft> functions(boolean splitsInlined) {
    Map<Inlined, Declaration> callees = new HashMap<>();
    Map<Object, Cost> found =
        tally(
            frame -> {
              List<@Nullable Object> keys = new ArrayList<>();
              if (splitsInlined && sites.image(frame).module() instanceof CodeModule code) {
                for (Declaration callee : sites.inlined(frame)) {
                  Inlined key = new Inlined(sites.image(frame), Callees.key(code, callee));
                  callees.putIfAbsent(key, callee);
                  keys.add(key);
                }
              }
              keys.add(sites.routine(frame));
              return keys;
            });
    Map<Routine, Long> calls = new HashMap<>();
    for (Call call : costs.calls()) {
      calls.merge(sites.routine(call.callee()), call.count(), Long::sum);
    }
    List<Draft> rows = new ArrayList<>();
    found.forEach(
        (key, cost) -> {
          if (key instanceof Routine routine) {
            rows.add(function(routine, cost));
            rows.getLast().calls = calls.get(routine);
          } else if (key instanceof Inlined it) {
            rows.add(inlined(it.image, Objects.requireNonNull(callees.get(it)), cost));
          }
        });
    return rows;
  }

  /** Code without a line is gathered by function, so that the rows add up to the whole. */
  List<Draft> lines() {
    sites.resolveLines();
    Map<Line, Integer> hosts = hosts();
    List<Draft> rows = new ArrayList<>();
    tally(this::linesOrRoutine)
        .forEach(
            (key, cost) -> {
              if (key instanceof Line line) {
                rows.add(line(line, sites.routine(Objects.requireNonNull(hosts.get(line))), cost));
              } else if (key instanceof Routine routine) {
                rows.add(draft(routine, cost));
              }
            });
    return rows;
  }

  /** A row for each line that calls the picked functions, with their cost. */
  List<Draft> callers() {
    sites.resolveLines();
    List<Draft> rows = new ArrayList<>();
    costs
        .byCaller(
            picked::has,
            frame ->
                new Caller(
                    sites.routine(frame),
                    sites.lines(frame).isEmpty() ? null : sites.lines(frame).getFirst()))
        .forEach(
            (it, cost) ->
                rows.add(it.line == null ? draft(it.host, cost) : line(it.line, it.host, cost)));
    return rows;
  }

  private List<@Nullable Object> linesOrRoutine(int frame) {
    List<@Nullable Object> keys = new ArrayList<>(sites.lines(frame));
    if (keys.isEmpty() || keys.getFirst() == null) {
      keys.addFirst(sites.routine(frame));
    }
    return keys;
  }

  /** For each line, its costliest frame. */
  private Map<Line, Integer> hosts() {
    long[] self = costs.selfByFrame(measure.event());
    Map<Line, Integer> hosts = new HashMap<>();
    for (int frame = 0; frame < self.length; frame++) {
      if (picked.has(frame)) {
        for (Line line : sites.lines(frame)) {
          if (line != null) {
            hosts.merge(line, frame, (known, other) -> self[other] > self[known] ? other : known);
          }
        }
      }
    }
    return hosts;
  }

  private <K> Map<K, Cost> tally(IntFunction<List<@Nullable K>> keysOf) {
    return costs.tally(frame -> picked.has(frame) ? keysOf.apply(frame) : List.of());
  }

  private Draft line(Line line, Routine host, Cost cost) {
    Draft row = draft(host, cost);
    row.file = line.file();
    row.line = line.line();
    if (line.image().module() instanceof CodeModule code) {
      row.source = Place.textOf(code, new Position(code.sources().id(line.file()), line.line(), 0));
    }
    return row;
  }

  private Draft function(Routine routine, Cost cost) {
    Draft row = draft(routine, cost);
    if (routine.address() >= 0 && routine.image().module() instanceof CodeModule code) {
      row.address = Address.of(code, routine.address()).text();
      if (code.binary().declarationAt(routine.address()) instanceof Declaration declaration) {
        declare(row, code, declaration);
      }
    }
    return row;
  }

  private static Draft inlined(Image image, Declaration callee, Cost cost) {
    Draft row = draft(image, cost);
    row.symbol = Objects.requireNonNullElse(callee.linkageName(), callee.name());
    row.name = callee.qualifiedName();
    row.inlined = true;
    declare(row, Objects.requireNonNull(image.module()), callee);
    return row;
  }

  private static void declare(Draft row, CodeModule code, Declaration declaration) {
    Position at = new Position(declaration.file(), declaration.line(), 0);
    row.file = Place.fileOf(code, at);
    row.line = Place.lineOf(at);
  }

  private Draft draft(Routine routine, Cost cost) {
    Draft row = draft(routine.image(), cost);
    row.symbol = routine.symbol();
    row.name = sites.routineNames().get(routine);
    return row;
  }

  private static Draft draft(Image image, Cost cost) {
    Draft row = new Draft(cost);
    row.module = image.name();
    return row;
  }
}
