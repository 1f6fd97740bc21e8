package dev.optweave.source.program;

import dev.optweave.core.IntList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * A program's calls, as columns: a call is a number. A site that may reach several functions is a
 * call to each. A <i>target</i> is a function's index or, past those, something that the program
 * calls and doesn't define.
 */
public final class Calls {
  /** The name of the target of a call through a pointer that may lead anywhere. */
  public static final String UNKNOWN_TARGET = "(unknown)";

  private static final CallKind[] KINDS = CallKind.values();

  private final List<ProgramFunction> functions;
  private final List<String> outside;
  private final IntList callers;
  private final IntList targets;
  private final IntList kinds;
  private final IntList lines;
  private final Groups made;
  private final Groups received;

  Calls(
      List<ProgramFunction> functions,
      List<String> outside,
      IntList callers,
      IntList targets,
      IntList kinds,
      IntList lines) {
    this.functions = functions;
    this.outside = outside;
    this.callers = callers;
    this.targets = targets;
    this.kinds = kinds;
    this.lines = lines;
    made = new Groups(functions.size(), size(), callers::get);
    received = new Groups(targetCount(), size(), targets::get);
  }

  public int size() {
    return callers.size();
  }

  public int caller(int call) {
    return callers.get(call);
  }

  /** The index of the function, or -1 if the program doesn't define it. */
  public int callee(int call) {
    return target(call) < functions.size() ? target(call) : -1;
  }

  public int target(int call) {
    return targets.get(call);
  }

  public int targetCount() {
    return functions.size() + outside.size();
  }

  public String targetName(int target) {
    return target < functions.size()
        ? functions.get(target).name()
        : outside.get(target - functions.size());
  }

  public CallKind kind(int call) {
    return KINDS[kinds.get(call)];
  }

  public boolean isCertain(int call) {
    return !kind(call).isPossible();
  }

  /** In the caller's file; 0 if it is unknown. */
  public int line(int call) {
    return lines.get(call);
  }

  public IntStream from(int function) {
    return made.of(function);
  }

  public IntStream to(int target) {
    return received.of(target);
  }

  /** The other functions that call it for certain. */
  public int fanIn(int function) {
    return others(function, to(function), this::caller);
  }

  /** The other functions that it calls for certain, those outside the program too. */
  public int fanOut(int function) {
    return others(function, from(function), this::target);
  }

  private int others(int function, IntStream calls, IntUnaryOperator end) {
    return (int)
        calls.filter(this::isCertain).map(end).filter(it -> it != function).distinct().count();
  }
}
