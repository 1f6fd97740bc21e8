package dev.optweave.weave.diff;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Pairs the copies of one source loop across two builds. */
public final class CopyPairs {
  /** Two copies that do the same work of the program. */
  public record Match(LoopCopy old, LoopCopy now) {}

  private CopyPairs() {}

  /**
   * Each copy goes with the one that shares most of its chain of calls. So a copy that is no longer
   * inlined is set against the function that is now called, which several may share. Instances of a
   * template that the other build lacks are left out.
   */
  public static List<Match> of(LoopStatement old, LoopStatement now) {
    List<Match> matches = new ArrayList<>();
    List<LoopCopy> olds = new ArrayList<>();
    List<LoopCopy> news = new ArrayList<>();
    for (Pair<LoopCopy> pair :
        new Pairing<>(old.copies(), now.copies())
            .inOrder((it, _) -> List.of(it.chain(), it.anatomy().function().symbol()))
            .inOrder((it, _) -> it.chain())
            .all()) {
      if (pair.old() != null && pair.now() != null) {
        matches.add(new Match(pair.old(), pair.now()));
      } else {
        (pair.old() != null ? olds : news).add(pair.either());
      }
    }
    Nearest inNew = new Nearest(olds.isEmpty() ? List.of() : now.copies());
    Set<LoopCopy> chosen = Collections.newSetFromMap(new IdentityHashMap<>());
    for (LoopCopy copy : olds) {
      if (inNew.to(copy) instanceof LoopCopy other) {
        matches.add(new Match(copy, other));
        chosen.add(other);
      }
    }
    Nearest inOld = new Nearest(news.isEmpty() ? List.of() : old.copies());
    for (LoopCopy copy : news) {
      if (!chosen.contains(copy) && inOld.to(copy) instanceof LoopCopy other) {
        matches.add(new Match(other, copy));
      }
    }
    // Its function was renamed, or has other parameters.
    return matches.isEmpty() ? List.of(new Match(outermost(old), outermost(now))) : matches;
  }

  private static LoopCopy outermost(LoopStatement loop) {
    return Collections.min(loop.copies(), Comparator.comparingInt(it -> it.chain().size()));
  }

  private static final class Nearest {
    private final Map<List<Object>, LoopCopy> whole = new HashMap<>();
    private final Map<List<Object>, LoopCopy> starting = new HashMap<>();

    Nearest(List<LoopCopy> copies) {
      for (LoopCopy copy : copies) {
        whole.putIfAbsent(copy.chain(), copy);
        for (int length = 1; length <= copy.chain().size(); length++) {
          starting.putIfAbsent(copy.chain().subList(0, length), copy);
        }
      }
    }

    /** One that was inlined further, else one that was inlined less far, else any that is alike. */
    @Nullable LoopCopy to(LoopCopy copy) {
      List<Object> chain = copy.chain();
      LoopCopy found = starting.get(chain);
      for (Map<List<Object>, LoopCopy> copies : List.of(whole, starting)) {
        for (int length = chain.size() - 1; length > 0 && found == null; length--) {
          found = copies.get(chain.subList(0, length));
        }
      }
      return found;
    }
  }
}
