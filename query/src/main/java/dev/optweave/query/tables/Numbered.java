package dev.optweave.query.tables;

import dev.optweave.binary.flow.Function;
import dev.optweave.core.Lazy;
import dev.optweave.core.Parallel;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.anatomy.Dissection;
import dev.optweave.weave.code.CodeModule;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** A module, with ids for its parts that no other module's have, so that one column joins. */
final class Numbered {
  private static final long IDS_PER_MODULE = 1_000_000_000;
  private static final int FUNCTIONS_PER_BATCH = 2048;

  final CodeModule code;
  private final @Nullable List<Function> some;
  private final long firstId;
  private final Lazy<int[]> firstLoops;
  private final Lazy<int[]> firstCalls;
  private final Lazy<Map<Integer, List<Anatomy>>> anatomies;
  private final Lazy<int[]> firstInstances;

  /** It lists some functions, in address order, or with null all. */
  Numbered(CodeModule code, int number, @Nullable List<Function> some) {
    this.code = code;
    this.some = some;
    firstId = number * IDS_PER_MODULE;
    firstLoops = new Lazy<>(() -> firsts(it -> it.loops().size()));
    firstCalls = new Lazy<>(() -> firsts(it -> code.attribution(it).size() - 1));
    anatomies = new Lazy<>(this::dissect);
    firstInstances = new Lazy<>(() -> firsts(it -> anatomies(it).size()));
  }

  /** The functions that the tables list. */
  List<Function> functions() {
    if (some != null) {
      return some;
    }
    code.analyse();
    code.names().all();
    return code.functions();
  }

  /** Makes the rows of a few functions at a time, in parallel, and hands them on in order. */
  <R> void byFunction(java.util.function.Function<Function, List<R>> rows, Consumer<R> sink) {
    List<Function> functions = functions();
    for (int first = 0; first < functions.size(); first += FUNCTIONS_PER_BATCH) {
      List<Function> batch =
          functions.subList(first, Math.min(functions.size(), first + FUNCTIONS_PER_BATCH));
      Parallel.map(batch.size(), i -> rows.apply(batch.get(i))).forEach(it -> it.forEach(sink));
    }
  }

  /** Whether it lists every function. */
  boolean isWhole() {
    return some == null;
  }

  List<Anatomy> anatomies(Function function) {
    return anatomies.get().getOrDefault(function.index(), List.of());
  }

  long functionId(Function function) {
    return firstId + function.index();
  }

  @Nullable Long loopId(Function function, int loop) {
    return loop < 0 ? null : firstId + firstLoops.get()[function.index()] + loop;
  }

  /** Scope 0 is the function itself, and no inlined call. */
  @Nullable Long callId(Function function, int scope) {
    return scope <= 0 ? null : firstId + firstCalls.get()[function.index()] + scope - 1;
  }

  long instanceId(Function function, int instance) {
    return firstId + firstInstances.get()[function.index()] + instance;
  }

  private Map<Integer, List<Anatomy>> dissect() {
    List<Function> functions = functions();
    List<List<Anatomy>> found =
        Parallel.map(functions.size(), i -> Dissection.of(code, functions.get(i)));
    Map<Integer, List<Anatomy>> byIndex = new HashMap<>();
    functions.forEach(it -> byIndex.put(it.index(), found.get(byIndex.size())));
    return byIndex;
  }

  private int[] firsts(ToIntFunction<Function> count) {
    int[] firsts = new int[code.functions().size()];
    int next = 0;
    for (Function function : some == null ? code.functions() : some) {
      firsts[function.index()] = next;
      next += count.applyAsInt(function);
    }
    return firsts;
  }
}
