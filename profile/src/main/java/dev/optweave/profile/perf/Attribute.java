package dev.optweave.profile.perf;

import dev.optweave.core.Cursor;
import dev.optweave.profile.Event;
import java.util.List;

/** What matters of a perf_event_attr: which event it is, and what its samples hold. */
record Attribute(
    int type,
    long config,
    long period,
    long sampleType,
    long readFormat,
    long flags,
    long branchSampleType,
    long userRegisters) {
  // Bits of sampleType.
  static final int IP = 1;
  static final int TID = 1 << 1;
  static final int TIME = 1 << 2;
  static final int ADDR = 1 << 3;
  static final int READ = 1 << 4;
  static final int CALLCHAIN = 1 << 5;
  static final int ID = 1 << 6;
  static final int CPU = 1 << 7;
  static final int PERIOD = 1 << 8;
  static final int STREAM_ID = 1 << 9;
  static final int RAW = 1 << 10;
  static final int BRANCH_STACK = 1 << 11;
  static final int REGS_USER = 1 << 12;
  static final int STACK_USER = 1 << 13;
  static final int IDENTIFIER = 1 << 16;

  private static final int HARDWARE = 0;
  private static final int SOFTWARE = 1;
  private static final int DUMMY = 9;
  private static final List<String> HARDWARE_NAMES =
      List.of(
          "cycles",
          "instructions",
          "cache-references",
          "cache-misses",
          "branch-instructions",
          "branch-misses",
          "bus-cycles",
          "stalled-cycles-frontend",
          "stalled-cycles-backend",
          "ref-cycles");
  private static final List<String> SOFTWARE_NAMES =
      List.of(
          "cpu-clock",
          "task-clock",
          "page-faults",
          "context-switches",
          "cpu-migrations",
          "minor-faults",
          "major-faults",
          "alignment-faults",
          "emulation-faults",
          "dummy");

  /** Reads all of the cursor. Older kernels have fewer fields, which then count as 0. */
  static Attribute read(Cursor in) {
    int type = in.s32();
    in.skip(4);
    long[] words = new long[10];
    for (int i = 0; i < words.length && in.remaining() >= Long.BYTES; i++) {
      words[i] = in.u64();
    }
    return new Attribute(
        type, words[0], words[1], words[2], words[3], words[4], words[8], words[9]);
  }

  boolean has(int field) {
    return (sampleType & field) != 0;
  }

  /** The bytes that those of some 8-byte fields take which its samples have. */
  int bytesOf(int fields) {
    return Long.BYTES * Long.bitCount(sampleType & fields);
  }

  boolean isInherited() {
    return (flags & 1 << 1) != 0;
  }

  /** Whether records other than samples end with their thread, time and id. */
  boolean hasTrailers() {
    return (flags & 1 << 18) != 0;
  }

  /** perf adds this event only to be told of mappings. */
  boolean isDummy() {
    return type == SOFTWARE && config == DUMMY;
  }

  /** For a file that doesn't name its events. */
  String usualName() {
    List<String> names =
        switch (type) {
          case HARDWARE -> HARDWARE_NAMES;
          case SOFTWARE -> SOFTWARE_NAMES;
          default -> List.of();
        };
    return config >= 0 && config < names.size()
        ? names.get((int) config)
        : "type " + type + ", config 0x" + Long.toHexString(config);
  }

  Event event(String name) {
    boolean isClock = type == SOFTWARE && (config == 0 || config == 1);
    boolean withoutSkid = type != SOFTWARE && (flags >> 15 & 3) >= 2;
    return new Event(
        name,
        isClock ? Event.Unit.NANOSECONDS : Event.Unit.COUNT,
        withoutSkid ? Event.Basis.PRECISE : Event.Basis.SAMPLED);
  }
}
