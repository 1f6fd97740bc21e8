package dev.optweave.mesh.partition;

/** SplitMix64, spelt out so that a seed gives the same partition under every Java. */
final class Dice {
  private long state;

  Dice(long seed) {
    state = seed;
  }

  int below(int bound) {
    state += 0x9e3779b97f4a7c15L;
    long mixed = (state ^ state >>> 30) * 0xbf58476d1ce4e5b9L;
    mixed = (mixed ^ mixed >>> 27) * 0x94d049bb133111ebL;
    return (int) (((mixed >>> 33) * bound) >>> 31);
  }
}
