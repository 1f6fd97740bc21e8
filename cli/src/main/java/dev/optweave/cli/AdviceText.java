package dev.optweave.cli;

import dev.optweave.cli.text.Cells;
import dev.optweave.cli.text.Text;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.query.advise.Advice;
import dev.optweave.query.advise.trial.Attempt;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Prints one piece of advice. */
record AdviceText(Terminal terminal) {
  void print(int number, Advice advice) {
    String place = advice.file() == null ? "" : Cells.place(advice.file(), advice.line()) + "  ";
    String mark = advice.verified() ? "  [verified]" : "";
    field("%2d.".formatted(number), place + advice.summary() + mark);
    if (advice.name() != null) {
      String source = advice.source() == null ? "" : ":  " + advice.source();
      field(label("in"), Cells.name(advice.name()) + source);
    }
    advice.evidence().forEach(it -> field(label(Arguments.word(it.basis())), it.text()));
    field(label("change"), advice.change());
    field(label("risk"), advice.riskText());
    if (advice.outcome() != null) {
      field(label("tried"), advice.outcome());
    }
    if (advice.timing() != null) {
      field(label("timed"), advice.timing().text());
    }
    Set<String> errors = new HashSet<>();
    for (Attempt attempt : advice.trials()) {
      if (attempt.result() == Attempt.Result.FAILED && errors.add(attempt.text())) {
        field(label("failed"), attempt.change());
        attempt.text().lines().forEach(line -> terminal.print(label("") + " " + Text.escape(line)));
      }
    }
    // patch takes a diff that is indented, and needs its tabs.
    for (String line : Objects.requireNonNullElse(advice.patch(), "").lines().toList()) {
      terminal.print(
          Arrays.stream(line.split("\t", -1))
              .map(Text::escape)
              .collect(Collectors.joining("\t", "    ", "")));
    }
  }

  private static String label(String name) {
    return "    %-9s".formatted(name);
  }

  /** Wraps a long value under itself. */
  private void field(String label, String value) {
    String head = label + " ";
    int room = Math.max(20, terminal.width() - head.length());
    for (String rest = Text.escape(value); !rest.isEmpty(); head = " ".repeat(head.length())) {
      int space = rest.length() <= room ? -1 : rest.lastIndexOf(' ', room);
      int cut = space > 0 ? space : rest.length();
      terminal.print(head + rest.substring(0, cut));
      rest = rest.substring(cut).stripLeading();
    }
  }
}
