package dev.optweave.cli;

import dev.optweave.cli.text.Table;
import dev.optweave.cli.text.Text;
import dev.optweave.query.doctor.Doctor;
import dev.optweave.server.wire.Page;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = {
      "Say what is missing on this machine, and how to get it.",
      "Something missing turns off only the feature that needs it, so the exit status is 0."
    },
    footer = {"%nExamples:", "  optweave doctor", "  optweave doctor --json"})
final class DoctorCommand implements Subcommand {
  @Mixin FormatOptions format = new FormatOptions();

  @Override
  public void run(Terminal terminal) {
    Doctor.Answer answer = Doctor.examine(terminal.environment());
    if (!format.isForPeople()) {
      format.print(terminal, answer, Page.ALL, List.of());
      return;
    }
    new Table<Doctor.Check>()
        .fixed("CHECK", Doctor.Check::name)
        .fixed("STATE", check -> check.ok() ? "ok" : "missing")
        .elastic("FOUND", Doctor.Check::found)
        .lines(answer.checks(), terminal.width())
        .forEach(terminal::print);
    for (Doctor.Check check : answer.checks()) {
      if (!check.ok()) {
        terminal.print("");
        terminal.print(Text.escape("For " + check.neededFor() + ": " + check.remedy() + "."));
      }
    }
  }
}
