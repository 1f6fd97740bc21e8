package dev.optweave.query.cost;

import dev.optweave.query.words.Foci;
import dev.optweave.query.words.Place;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.cost.Cost;
import dev.optweave.weave.cost.Costs;
import dev.optweave.weave.cost.Image;
import dev.optweave.weave.cost.ModuleCosts;
import dev.optweave.weave.loops.MachineLoop;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/**
 * An instance of a source loop that cost anything, shown by its costliest machine loop. Where costs
 * were recorded by line, it stands for all instances.
 */
public record HotLoop(CodeModule code, MachineLoop loop, boolean allInstances, Cost cost) {
  /** A library with less than this share is not worth its analysis to the short list. */
  private static final double LEAST_SHARE = 0.005;

  CostSite site() {
    return CostSite.of(
        code,
        loop,
        allInstances && Place.of(code, loop.position()) instanceof Place place
            ? Foci.line(place)
            : Foci.loop(code, loop));
  }

  static List<HotLoop> in(ModuleCosts costs, int event) {
    CodeModule code = costs.module();
    List<HotLoop> hot = new ArrayList<>();
    if (CodeHeatQuery.isByLine(costs)) {
      Map<Position, MachineLoop> shown = new HashMap<>();
      BinaryOperator<MachineLoop> widest =
          BinaryOperator.maxBy(Comparator.comparingInt(it -> Math.abs(it.vectorBits())));
      costs.functions().keySet().stream()
          .flatMap(function -> code.loops(function).stream())
          .forEach(loop -> shown.merge(loop.position(), loop, widest));
      costs
          .sourceLoops()
          .forEach(
              (at, cost) -> {
                if (shown.get(at) instanceof MachineLoop loop) {
                  hot.add(new HotLoop(code, loop, true, cost));
                }
              });
    } else {
      Map<MachineLoop.Instance, MachineLoop> shown = new HashMap<>();
      BinaryOperator<MachineLoop> costliest =
          BinaryOperator.maxBy(Comparator.comparingLong(it -> costs.of(it).total(event)));
      costs.loops().keySet().forEach(loop -> shown.merge(loop.instance(), loop, costliest));
      shown.forEach((key, loop) -> hot.add(new HotLoop(code, loop, false, costs.of(key))));
    }
    hot.sort(Comparator.comparingInt(it -> it.loop.headerRow()));
    return hot;
  }

  /** By self cost. It analyses only the modules that can hold one of them. */
  public static List<HotLoop> hottest(Costs costs, int event, int most) {
    List<Map.Entry<Image, Cost>> images = new ArrayList<>(costs.images().entrySet());
    images.sort(Comparator.comparingLong(it -> -it.getValue().self(event)));
    List<HotLoop> hottest = new ArrayList<>();
    for (Map.Entry<Image, Cost> image : images) {
      long weight = image.getValue().self(event);
      if ((!hottest.isEmpty() && costs.share(weight, event) < LEAST_SHARE)
          || (hottest.size() >= most && weight <= hottest.get(most - 1).cost.self(event))) {
        break;
      }
      if (weight > 0 && image.getKey().module() instanceof CodeModule code) {
        hottest.addAll(in(costs.in(code), event));
        hottest.removeIf(it -> it.cost.self(event) == 0);
        hottest.sort(Comparator.comparingLong(it -> -it.cost.self(event)));
      }
    }
    return hottest.subList(0, Math.min(most, hottest.size()));
  }
}
