package dev.optweave.cli;

import dev.optweave.binary.induction.Stream;
import dev.optweave.cli.text.Amounts;
import dev.optweave.cli.text.Cells;
import dev.optweave.cli.text.Text;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.query.explain.Disagreement;
import dev.optweave.query.explain.ExplainQuery.SourceLoopRow;
import dev.optweave.query.explain.InstanceRow;
import dev.optweave.query.explain.InstanceRow.ArrayRow;
import dev.optweave.query.explain.InstanceRow.FindingRow;
import dev.optweave.query.explain.InstanceRow.MachineLoopRow;
import dev.optweave.query.explain.Testimony;
import dev.optweave.query.loops.LoopsQuery.InlinedCall;
import dev.optweave.weave.anatomy.Anatomy;
import dev.optweave.weave.anatomy.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Prints the explanation of one source loop.
 *
 * @param inFull every copy, and the instructions that prove each claim
 */
record LoopText(Terminal terminal, boolean inFull) {
  private static final int MOST_COPIES = 12;
  private static final int MOST_ADDRESSES = 4;
  private static final int MOST_ARRAYS = 6;
  private static final int MOST_REASONS = 6;

  void print(SourceLoopRow loop) {
    String place = loop.file() == null ? "(no line)" : Cells.place(loop.file(), loop.line());
    line(place + "  " + Objects.requireNonNullElse(loop.source(), ""));
    List<InstanceRow> instances = loop.instances();
    if (!loop.summary().equals(instances.getFirst().summary())) {
      line("  " + loop.summary());
    }
    if (instances.size() > 1 && loop.totalPercent() instanceof Double total && total > 0) {
      line("  All copies cost " + cost(loop.selfPercent(), total));
    }
    int shown = Math.min(instances.size(), inFull ? MOST_COPIES : 1);
    instances.subList(0, shown).forEach(this::print);
    if (shown < instances.size()) {
      int more = instances.size() - shown;
      line("  and " + more + (more == 1 ? " more copy" : " more copies"));
    }
  }

  private void print(InstanceRow instance) {
    String where = "in " + Cells.name(instance.name());
    if (!instance.inlinedThrough().isEmpty()) {
      InlinedCall call = instance.inlinedThrough().getLast();
      where += ", inlined at " + Cells.place(call.file(), call.line());
    }
    line("  " + where);
    if (instance.totalPercent() instanceof Double total) {
      field("cost", cost(instance.selfPercent(), total) + variants(instance, total));
    }
    field("verdict", instance.summary());
    printReasons(instance);
    for (Disagreement it : instance.disagreements()) {
      field(
          "conflict", "The record says \"" + it.record() + "\". The binary shows: " + it.binary());
    }
    if (inFull) {
      instance.machineLoops().forEach(loop -> field("loop " + loop.label(), describe(loop)));
      instance
          .arrays()
          .forEach(array -> field("array", describe(array) + proof(array.instructions())));
    } else {
      if (instance.machineLoops().size() > 1) {
        field(
            "loops",
            instance.machineLoops().stream()
                .map(it -> words(it.role()))
                .distinct()
                .collect(Collectors.joining(", ")));
      }
      List<String> arrays =
          instance.arrays().stream()
              .filter(it -> it.access() != Stream.Pattern.UNKNOWN)
              .map(LoopText::describe)
              .distinct()
              .toList();
      String more =
          arrays.size() > MOST_ARRAYS ? "; " + (arrays.size() - MOST_ARRAYS) + " more" : "";
      field("arrays", arrays.stream().limit(MOST_ARRAYS).collect(Collectors.joining("; ")) + more);
    }
    for (FindingRow finding : instance.findings()) {
      if (inFull || addsNews(finding, instance)) {
        field(words(finding.basis()), finding.text() + proof(finding.instructions()));
      }
    }
    EstimateText.of(instance, inFull).forEach(text -> field("estimate", text));
  }

  private static String cost(@Nullable Double self, double total) {
    if (total == 0) {
      return "none was measured";
    } else if (self != null && self == total) {
      return Amounts.percent(total);
    }
    String own = Amounts.percent(self);
    return (own.isEmpty() ? "" : own + " itself, ")
        + Amounts.percent(total)
        + " with inner loops and calls";
  }

  /** How a copy's cost divides among its machine loops. */
  private static String variants(InstanceRow instance, double total) {
    List<String> parts = new ArrayList<>();
    for (MachineLoopRow loop : instance.machineLoops()) {
      if (instance.machineLoops().size() > 1
          && loop.totalPercent() instanceof Double part
          && part > 0) {
        parts.add(Amounts.percent(100 * part / total) + " in the " + words(loop.role()));
      }
    }
    return parts.isEmpty() ? "" : "; of that, " + String.join(", ", parts);
  }

  /** In brief, only an inner loop's first reason against vectorizing is worth a line. */
  private void printReasons(InstanceRow instance) {
    boolean isInner = instance.verdict() == Anatomy.Verdict.SCALAR;
    instance.reasons().stream()
        .filter(it -> Testimony.isTelling(it.text()))
        .filter(it -> inFull || (isInner && it.topic() == Topic.VECTORIZATION))
        .limit(inFull ? MOST_REASONS : 1)
        .forEach(
            it ->
                field(
                    "refused",
                    words(it.topic()) + ", " + words(it.cause()) + ": \"" + it.text() + "\""));
  }

  /** The verdict has said the first finding, and a record mostly repeats what the code shows. */
  private static boolean addsNews(FindingRow finding, InstanceRow instance) {
    return finding.basis() == InstanceRow.Basis.INFERRED
        ? !instance.summary().startsWith(finding.text())
        : finding.kind() != Finding.Kind.RESTRUCTURED
            && instance.findings().stream()
                .filter(it -> it.kind() == finding.kind())
                .findFirst()
                .orElse(finding)
                .equals(finding);
  }

  private static String describe(MachineLoopRow loop) {
    String text =
        words(loop.role()) + " at " + loop.address() + ", " + loop.instructions() + " instructions";
    Integer iterations = loop.iterationsPerTrip();
    text += iterations == null || iterations == 1 ? "" : ", " + iterations + " iterations a trip";
    return loop.trips() == null ? text : text + ", " + loop.trips() + " trips";
  }

  private static String describe(ArrayRow array) {
    String use =
        array.reads() && array.writes()
            ? "updates"
            : array.writes() ? "writes" : array.reads() ? "reads" : "prefetches";
    String access =
        switch (array.access()) {
          case UNIT -> "unit stride";
          case STRIDED ->
              array.strideBytes() == null ? "strided" : "stride " + array.strideBytes() + " B";
          case INDIRECT -> "indirect";
          case INVARIANT, UNKNOWN -> "stride unknown";
        };
    String prefetch = array.prefetch() == null ? "" : ", prefetched into " + array.prefetch();
    return use
        + " "
        + Objects.requireNonNullElse(array.name(), "an array")
        + " ("
        + access
        + prefetch
        + ")";
  }

  private String proof(List<String> addresses) {
    if (!inFull || addresses.isEmpty()) {
      return "";
    }
    String more =
        addresses.size() > MOST_ADDRESSES ? " +" + (addresses.size() - MOST_ADDRESSES) : "";
    return addresses.stream()
        .limit(MOST_ADDRESSES)
        .collect(Collectors.joining(" ", "  [", more + "]"));
  }

  private static String words(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  /** Wraps a long value under itself. */
  private void field(String name, String value) {
    String head = "    %-10s ".formatted(name);
    int room = Math.max(20, terminal.width() - head.length());
    for (String rest = value; !rest.isEmpty(); head = " ".repeat(head.length())) {
      int space = rest.length() <= room ? -1 : rest.lastIndexOf(' ', room);
      int cut = space > 0 ? space : rest.length();
      line(head + rest.substring(0, cut));
      rest = rest.substring(cut).stripLeading();
    }
  }

  private void line(String text) {
    terminal.print(Text.elide(Text.escape(text.stripTrailing()), terminal.width()));
  }
}
