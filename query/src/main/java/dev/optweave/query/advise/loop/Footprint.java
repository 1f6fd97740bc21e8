package dev.optweave.query.advise.loop;

import dev.optweave.binary.RowDecoder;
import dev.optweave.binary.isa.Operation;
import dev.optweave.binary.isa.Value;
import dev.optweave.query.explain.Report;
import dev.optweave.weave.anatomy.ArrayUse;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.subject.Subject;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** How much memory a loop went through in a run, judged by the addresses at its samples. */
final class Footprint {
  private static final int LEAST_SAMPLES = 8;

  private Footprint() {}

  /** In bytes; 0 if too few samples have registers, or if those don't give its addresses. */
  static long of(Subject subject, Report report, MachineLoop loop) {
    CodeModule code = report.code();
    Set<Integer> rows = loop.rows().boxed().collect(Collectors.toSet());
    List<long[]> samples = subject.registers().at(code, subject.binaries(), rows::contains);
    if (samples.size() < LEAST_SAMPLES) {
      return 0;
    }
    RowDecoder decoder = code.binary().decoder();
    double bytes = 0;
    for (ArrayUse array : report.anatomy().arrays()) {
      if (decoder.at(array.rows().getFirst()).operation().memory() instanceof Operation.Access it
          && holdsThroughout(it.address(), rows, decoder)) {
        bytes += extent(samples.stream().mapToLong(each -> value(it.address(), each)).toArray());
      }
    }
    return (long) bytes;
  }

  /**
   * The size of the memory from which addresses were drawn. Their range would count the distance
   * between separate arrays, so the median gap bounds it: for even draws, that is ln 2 of the mean.
   */
  static double extent(long[] addresses) {
    long[] sorted = Arrays.stream(addresses).sorted().toArray();
    int count = sorted.length;
    double[] gaps =
        IntStream.range(1, count)
            .mapToDouble(i -> (double) sorted[i] - sorted[i - 1])
            .sorted()
            .toArray();
    double range = Arrays.stream(gaps).sum() * (count + 1) / (count - 1);
    double distinct = Arrays.stream(sorted).distinct().count();
    return Math.max(
        Long.BYTES * distinct, Math.min(range, 2 * count * gaps[gaps.length / 2] / Math.log(2)));
  }

  /**
   * A sample is taken anywhere in the loop, so its registers may only step, and hold nothing else.
   */
  private static boolean holdsThroughout(Value address, Set<Integer> rows, RowDecoder decoder) {
    return switch (address) {
      case Value.Constant _ -> true;
      case Value.Sum(Value left, Value right) ->
          holdsThroughout(left, rows, decoder) && holdsThroughout(right, rows, decoder);
      case Value.Scaled(Value value, long _) -> holdsThroughout(value, rows, decoder);
      case Value.Register it ->
          rows.stream()
              .map(row -> decoder.at(row).definition(it.number()))
              .allMatch(
                  now ->
                      now == null
                          || (now instanceof Value.Sum(Value old, Value _) && old.equals(it)));
      default -> false;
    };
  }

  private static long value(Value address, long[] registers) {
    return switch (address) {
      case Value.Constant(long constant) -> constant;
      case Value.Sum(Value left, Value right) -> value(left, registers) + value(right, registers);
      case Value.Scaled(Value value, long factor) -> factor * value(value, registers);
      case Value.Register(int number) -> registers[number];
      default -> throw new IllegalArgumentException("no plain address: " + address);
    };
  }
}
