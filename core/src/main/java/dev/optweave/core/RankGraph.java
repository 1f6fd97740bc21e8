package dev.optweave.core;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Ranks, joined by the bytes that they exchange, to be divided among hosts of fixed sizes. */
public final class RankGraph {
  private record Candidate(int rank, long bytes) {}

  /** Bounds the time that refining one placement takes, in edges looked at. */
  private static final long EFFORT = 20_000_000;

  private final List<IntList> neighbours;
  private final List<LongList> weights;
  private long effortLeft;

  public RankGraph(int ranks) {
    neighbours = Stream.generate(IntList::new).limit(ranks).toList();
    weights = Stream.generate(LongList::new).limit(ranks).toList();
  }

  public void add(int from, int to, long bytes) {
    if (from != to) {
      neighbours.get(from).add(to);
      weights.get(from).add(bytes);
      neighbours.get(to).add(from);
      weights.get(to).add(bytes);
    }
  }

  /** The bytes between ranks on different hosts. */
  public long cut(int[] hosts) {
    long twice = 0;
    for (int rank = 0; rank < hosts.length; rank++) {
      for (int edge = 0; edge < neighbours.get(rank).size(); edge++) {
        twice +=
            hosts[neighbours.get(rank).get(edge)] == hosts[rank] ? 0 : weights.get(rank).get(edge);
      }
    }
    return twice / 2;
  }

  /**
   * The best of three starts, each refined: the present placement, ranks in blocks, and hosts that
   * are grown along the heaviest traffic. It is a heuristic, so a better one may exist.
   */
  public int[] improve(int[] present, int hostCount) {
    int[] blocks = present.clone();
    Arrays.sort(blocks);
    return Stream.of(blocks, present.clone(), grow(blocks))
        .map(start -> refine(start, hostCount))
        .min(Comparator.comparingLong(this::cut))
        .orElseThrow();
  }

  /** Fills the places, which come host by host, each with the rank most tied to its host. */
  private int[] grow(int[] places) {
    int[] hosts = new int[places.length];
    BitSet taken = new BitSet();
    Map<Integer, Long> ties = new HashMap<>();
    PriorityQueue<Candidate> queue =
        new PriorityQueue<>(
            Comparator.comparingLong((Candidate it) -> -it.bytes)
                .thenComparingInt(Candidate::rank));
    for (int place = 0; place < places.length; place++) {
      if (place > 0 && places[place] != places[place - 1]) {
        ties.clear();
        queue.clear();
      }
      while (!queue.isEmpty() && taken.get(queue.element().rank)) {
        queue.remove();
      }
      int rank = queue.isEmpty() ? taken.nextClearBit(0) : queue.remove().rank;
      taken.set(rank);
      hosts[rank] = places[place];
      for (int edge = 0; edge < neighbours.get(rank).size(); edge++) {
        int other = neighbours.get(rank).get(edge);
        if (!taken.get(other)) {
          queue.add(
              new Candidate(other, ties.merge(other, weights.get(rank).get(edge), Long::sum)));
        }
      }
    }
    return hosts;
  }

  /** Swaps pairs of ranks while that saves bytes. */
  private int[] refine(int[] hosts, int hostCount) {
    List<Set<Integer>> members =
        Stream.<Set<Integer>>generate(TreeSet::new).limit(hostCount).toList();
    for (int rank = 0; rank < hosts.length; rank++) {
      members.get(hosts[rank]).add(rank);
    }
    effortLeft = EFFORT;
    for (boolean swapped = true; swapped; ) {
      swapped = false;
      for (int rank = 0; rank < hosts.length && effortLeft > 0; rank++) {
        int other = bestSwap(rank, hosts, members);
        if (other >= 0) {
          int home = hosts[rank];
          move(rank, hosts[other], hosts, members);
          move(other, home, hosts, members);
          swapped = true;
        }
      }
    }
    return hosts;
  }

  private static void move(int rank, int host, int[] hosts, List<Set<Integer>> members) {
    members.get(hosts[rank]).remove(rank);
    members.get(host).add(rank);
    hosts[rank] = host;
  }

  private int bestSwap(int rank, int[] hosts, List<Set<Integer>> members) {
    int home = hosts[rank];
    int best = -1;
    long bestGain = 0;
    for (int host :
        Arrays.stream(neighbours.get(rank).toArray()).map(it -> hosts[it]).distinct().toArray()) {
      long gain = host == home ? 0 : gain(rank, host, hosts);
      if (gain > 0) { // A swap that gains does so for one of the two, and is found from that one.
        hosts[rank] = host;
        for (int other : members.get(host)) {
          long both = gain + gain(other, home, hosts);
          if (both > bestGain) {
            bestGain = both;
            best = other;
          }
        }
        hosts[rank] = home;
      }
    }
    return best;
  }

  /** The bytes that moving one rank to a host would save. */
  private long gain(int rank, int host, int[] hosts) {
    IntList others = neighbours.get(rank);
    long gain = 0;
    for (int edge = 0; edge < others.size(); edge++) {
      int there = hosts[others.get(edge)];
      gain += (there == host ? 1 : there == hosts[rank] ? -1 : 0) * weights.get(rank).get(edge);
    }
    effortLeft -= others.size() + 1;
    return gain;
  }
}
