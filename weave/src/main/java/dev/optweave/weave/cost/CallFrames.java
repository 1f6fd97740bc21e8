package dev.optweave.weave.cost;

import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.binary.flow.Function;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.Callees;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.cost.CallFrame.InCallee;
import dev.optweave.weave.cost.CallFrame.InLoop;
import dev.optweave.weave.cost.CallFrame.InScope;
import dev.optweave.weave.cost.CallFrame.Outside;
import dev.optweave.weave.cost.CallFrame.Place;
import dev.optweave.weave.cost.Spot.Precision;
import dev.optweave.weave.loops.MachineLoop;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Expands a profile's frames into their function, inlined calls and loops. */
final class CallFrames {
  private final Sites sites;
  private final Map<Place, CallFrame> frames = new HashMap<>();
  private final List<@Nullable List<CallFrame>> chains;

  CallFrames(Sites sites) {
    this.sites = sites;
    chains = new ArrayList<>(Collections.nCopies(sites.size(), null));
  }

  /** The outermost first. */
  synchronized List<CallFrame> chain(int frame) {
    List<CallFrame> chain = chains.get(frame);
    if (chain == null) {
      Image image = sites.image(frame);
      List<Place> places =
          sites.spot(frame) instanceof Spot spot && image.module() instanceof CodeModule module
              ? places(module, spot)
              : List.of(new Outside(sites.routine(frame)));
      chain = places.stream().map(place -> frame(image, place)).toList();
      chains.set(frame, chain);
    }
    return chain;
  }

  /**
   * A loop follows the inlined call that holds its statement. An instruction that the compiler
   * moved into a loop from outside that call stays with the loop.
   */
  private static List<Place> places(CodeModule module, Spot spot) {
    Function function = spot.function();
    Attribution attribution = module.attribution(function);
    List<Place> places = new ArrayList<>();
    places.add(new InScope(module, function, 0));
    List<MachineLoop> loops = spot.loops(module);
    int innermostKnown = spot.tells(Precision.MACHINE_LOOP) ? 0 : 1;
    int scope = 0;
    for (int i = loops.size() - 1; i >= innermostKnown; i--) {
      scope = descend(module, function, scope, loops.get(i).scope(), places);
      places.add(new InLoop(module, loops.get(i)));
    }
    if (spot.tells(Precision.MACHINE_LOOP)) {
      descend(module, function, scope, attribution.scopeOf(spot.row()), places);
    }
    return places;
  }

  private static int descend(
      CodeModule module, Function function, int from, int to, List<Place> places) {
    Attribution attribution = module.attribution(function);
    if (!attribution.contains(from, to)) {
      return from;
    }
    int at = places.size();
    for (int scope = to; scope != from; scope = attribution.parent(scope)) {
      places.add(at, new InScope(module, function, scope));
    }
    return to;
  }

  private CallFrame frame(Image image, Place place) {
    CallFrame merged = null;
    if (place instanceof InScope(CodeModule module, Function function, int scope)
        && scope > 0
        && module.attribution(function).declaration(scope) instanceof Declaration callee) {
      merged = intern(image, new InCallee(module, Callees.key(module, callee)), place, null);
    }
    return intern(image, place, place, merged);
  }

  private CallFrame intern(Image image, Place place, Place sample, @Nullable CallFrame merged) {
    int id = frames.size();
    return frames.computeIfAbsent(place, _ -> new CallFrame(id, image, place, sample, merged));
  }
}
