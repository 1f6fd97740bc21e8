package dev.optweave.source.program;

import dev.optweave.core.IntList;
import dev.optweave.core.PairIndex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Calls whose callees are only named, until all functions are known. */
final class CallSites {
  /** What one key or linkage name stands for. */
  private static final class Callee {
    final int number;
    final IntList definitions = new IntList(1);
    final IntList overriders = new IntList(1);
    String name = "";
    boolean isVirtual;
    int outsideTarget = -1;

    Callee(int number) {
      this.number = number;
    }
  }

  private final Map<String, Callee> byKey = new HashMap<>();
  private final List<Callee> callees = new ArrayList<>();
  private final List<String> paths = new ArrayList<>();

  /** Each is a caller, with its callee, line and kind packed by {@link #pack}. */
  private final PairIndex sites = new PairIndex();

  /** The same with targets in place of the callees. */
  private final PairIndex calls = new PairIndex();

  void define(String key, int function) {
    callee(key).definitions.add(function);
  }

  /** Takes the file of the next function. */
  void place(String path) {
    paths.add(path);
  }

  void add(int caller, String key, String name, CallKind kind, int line) {
    Callee callee = callee(key);
    callee.name = name;
    sites.intern(caller, pack(callee.number, line, kind.ordinal()));
  }

  void add(int caller, int callee, CallKind kind, int line) {
    calls.intern(caller, pack(callee, line, kind.ordinal()));
  }

  void overrides(String overrider, String overridden) {
    callee(overridden).overriders.add(callee(overrider).number);
    callee(overridden).isVirtual = true;
    callee(overrider).isVirtual = true;
  }

  BitSet virtuals() {
    BitSet functions = new BitSet();
    callees.stream()
        .filter(it -> it.isVirtual)
        .flatMapToInt(it -> Arrays.stream(it.definitions.toArray()))
        .forEach(functions::set);
    return functions;
  }

  Calls resolve(List<ProgramFunction> functions) {
    List<String> outside = new ArrayList<>();
    Map<Callee, int[]> reached = new HashMap<>();
    for (int site = 0; site < sites.size(); site++) {
      int caller = sites.first(site);
      long packed = sites.second(site);
      Callee callee = callees.get(target(packed));
      if (callee.definitions.isEmpty() && callee.outsideTarget < 0) {
        callee.outsideTarget = functions.size() + outside.size();
        outside.add(callee.name);
      }
      int target = callee.definitions.isEmpty() ? callee.outsideTarget : nearest(callee, caller);
      calls.intern(caller, pack(target, line(packed), kind(packed)));
      if (kind(packed) == CallKind.VIRTUAL.ordinal()) {
        for (int overrider : reached.computeIfAbsent(callee, this::allOverriders)) {
          calls.intern(caller, pack(overrider, line(packed), kind(packed)));
        }
      }
    }
    IntList callers = new IntList(calls.size());
    IntList targets = new IntList(calls.size());
    IntList kinds = new IntList(calls.size());
    IntList lines = new IntList(calls.size());
    for (int call = 0; call < calls.size(); call++) {
      callers.add(calls.first(call));
      targets.add(target(calls.second(call)));
      kinds.add(kind(calls.second(call)));
      lines.add(line(calls.second(call)));
    }
    return new Calls(functions, outside, callers, targets, kinds, lines);
  }

  private Callee callee(String key) {
    Callee callee = byKey.get(key);
    if (callee == null) {
      callee = new Callee(callees.size());
      callees.add(callee);
      byKey.put(key, callee);
    }
    return callee;
  }

  /** Of several definitions, the first whose path starts most like the caller's. */
  private int nearest(Callee callee, int caller) {
    if (callee.definitions.size() == 1) {
      return callee.definitions.get(0);
    }
    char[] from = paths.get(caller).toCharArray();
    int nearest = -1;
    int longest = -1;
    for (int function : callee.definitions.toArray()) {
      int differs = Arrays.mismatch(from, paths.get(function).toCharArray());
      int shared = differs < 0 ? Integer.MAX_VALUE : differs;
      if (shared > longest) {
        nearest = function;
        longest = shared;
      }
    }
    return nearest;
  }

  /** The functions that override one, directly or not. */
  private int[] allOverriders(Callee callee) {
    IntList functions = new IntList();
    BitSet seen = new BitSet();
    IntList waiting = new IntList();
    waiting.add(callee.number);
    while (!waiting.isEmpty()) {
      for (int overrider : callees.get(waiting.removeLast()).overriders.toArray()) {
        if (!seen.get(overrider)) {
          seen.set(overrider);
          waiting.add(overrider);
          Arrays.stream(callees.get(overrider).definitions.toArray()).forEach(functions::add);
        }
      }
    }
    return functions.toArray();
  }

  private static long pack(int target, int line, int kind) {
    return (long) target << 35 | (long) Math.max(line, 0) << 4 | kind;
  }

  private static int target(long packed) {
    return (int) (packed >>> 35);
  }

  private static int line(long packed) {
    return (int) (packed >>> 4) & Integer.MAX_VALUE;
  }

  private static int kind(long packed) {
    return (int) packed & 15;
  }
}
