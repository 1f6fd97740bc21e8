package dev.optweave.source.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * Numbers distinct strings, and keeps them as UTF-8 in one array, so that they are merged, saved
 * and loaded without an object for each. The empty string is 0. One thread fills it.
 */
public final class Strings {
  private byte[] bytes;

  /** Where each string starts, and then where the last one ends. */
  private int[] starts;

  private int size;
  private int[] slots = new int[0];

  Strings() {
    this(new byte[0], new int[2]);
  }

  private Strings(byte[] bytes, int[] starts) {
    this.bytes = bytes;
    this.starts = starts;
    this.size = starts.length - 1;
  }

  static Strings read(Decoder in) {
    byte[] bytes = in.bytes();
    int[] starts = in.ints();
    in.require(starts.length >= 2 && starts[0] == 0 && starts[1] == 0, "no table of names");
    for (int i = 1; i < starts.length; i++) {
      in.require(starts[i] >= starts[i - 1] && starts[i] <= bytes.length, "a name out of range");
    }
    return new Strings(bytes, starts);
  }

  void write(Encoder out) {
    out.bytes(bytes, starts[size]);
    out.ints(starts, size + 1);
  }

  int size() {
    return size;
  }

  public String get(int id) {
    return new String(bytes, starts[id], starts[id + 1] - starts[id], UTF_8);
  }

  public int intern(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    return intern(encoded, 0, encoded.length);
  }

  int intern(Strings others, int id) {
    return intern(others.bytes, others.starts[id], others.starts[id + 1]);
  }

  /** Gives up the room that only filling needs. */
  void trim() {
    bytes = Arrays.copyOf(bytes, starts[size]);
    starts = Arrays.copyOf(starts, size + 1);
    slots = new int[0];
  }

  private int intern(byte[] text, int from, int to) {
    if (from == to) {
      return 0;
    }
    if (size * 2 >= slots.length) {
      slots = new int[Integer.highestOneBit(size + 256) * 8];
      for (int old = 1; old < size; old++) {
        slots[slotOf(bytes, starts[old], starts[old + 1])] = old;
      }
    }
    int slot = slotOf(text, from, to);
    if (slots[slot] == 0) {
      int end = Math.addExact(starts[size], to - from);
      if (end > bytes.length) {
        bytes = Arrays.copyOf(bytes, (int) Math.min(Integer.MAX_VALUE - 8, end * 2L));
      }
      if (size + 2 > starts.length) {
        starts = Arrays.copyOf(starts, starts.length * 2);
      }
      System.arraycopy(text, from, bytes, starts[size], to - from);
      slots[slot] = size++;
      starts[size] = end;
    }
    return slots[slot];
  }

  private int slotOf(byte[] text, int from, int to) {
    int hash = 0;
    for (int i = from; i < to; i++) {
      hash = hash * 131 + text[i];
    }
    int mask = slots.length - 1;
    int slot = (int) ((hash * 0x9e3779b97f4a7c15L) >>> 33) & mask;
    for (int id;
        (id = slots[slot]) != 0
            && !Arrays.equals(bytes, starts[id], starts[id + 1], text, from, to); ) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}
