package dev.optweave.weave.diff;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Pairs the things of two builds in rounds, each by a weaker key than the one before. */
public final class Pairing<T> {
  /** A key, or null for a thing that sits the round out. */
  public interface Key<T> {
    @Nullable Object of(T thing, boolean isOld);
  }

  private final List<Pair<T>> pairs = new ArrayList<>();
  private final List<T> olds;
  private final List<T> news;

  public Pairing(Collection<T> olds, Collection<T> news) {
    this.olds = new ArrayList<>(olds);
    this.news = new ArrayList<>(news);
  }

  /** Pairs what is alone with its key on both sides. */
  public Pairing<T> unique(Key<T> key) {
    return within(
        key, (old, now) -> old.size() == 1 && now.size() == 1 ? new int[] {0} : new int[0]);
  }

  /** Pairs the things of a key in their order, if both sides have as many. */
  Pairing<T> evenly(Key<T> key) {
    return within(
        key, (old, now) -> IntStream.range(0, old.size() == now.size() ? old.size() : 0).toArray());
  }

  /** Pairs the things of each key in their order. */
  public Pairing<T> inOrder(Key<T> key) {
    return within(
        key, (old, now) -> IntStream.range(0, Math.min(old.size(), now.size())).toArray());
  }

  /** Among the things of each key, a chooser gives for each old one a new one's index, or -1. */
  Pairing<T> within(Key<T> key, BiFunction<List<T>, List<T>, int[]> chooser) {
    Map<Object, List<T>> others = groups(news, key, false);
    Set<T> taken = Collections.newSetFromMap(new IdentityHashMap<>());
    Set<T> takenNew = Collections.newSetFromMap(new IdentityHashMap<>());
    groups(olds, key, true)
        .forEach(
            (value, old) -> {
              List<T> now = others.getOrDefault(value, List.of());
              int[] partners = now.isEmpty() ? new int[0] : chooser.apply(old, now);
              for (int i = 0; i < partners.length; i++) {
                if (partners[i] >= 0) {
                  pairs.add(new Pair<>(old.get(i), now.get(partners[i])));
                  taken.add(old.get(i));
                  takenNew.add(now.get(partners[i]));
                }
              }
            });
    olds.removeIf(taken::contains);
    news.removeIf(takenNew::contains);
    return this;
  }

  /** The pairs so far, then what is left of each side. */
  public List<Pair<T>> all() {
    List<Pair<T>> all = new ArrayList<>(pairs);
    olds.forEach(old -> all.add(new Pair<>(old, null)));
    news.forEach(now -> all.add(new Pair<>(null, now)));
    return all;
  }

  private Map<Object, List<T>> groups(List<T> things, Key<T> key, boolean areOld) {
    Map<Object, List<T>> groups = new LinkedHashMap<>();
    for (T thing : things) {
      if (key.of(thing, areOld) instanceof Object value) {
        groups.computeIfAbsent(value, _ -> new ArrayList<>(1)).add(thing);
      }
    }
    return groups;
  }
}
