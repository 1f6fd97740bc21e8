package dev.optweave.cli;

import dev.optweave.cli.text.Table;
import dev.optweave.cli.text.Text;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.cli.usage.Usage;
import dev.optweave.query.doctor.Doctor;
import dev.optweave.server.wire.Page;
import java.util.List;
import java.util.Set;

final class DoctorCommand implements Subcommand {

  @Override
  public Usage usage() {
    return new Usage(
        "doctor",
        "",
        Set.of(Option.JSON, Option.CSV),
        """
        Say what is missing here, what it would add, and how to get it.
        Something missing turns off only the feature that needs it, so the status is 0.

        optweave doctor
        optweave doctor --json
        """);
  }

  @Override
  public void run(Arguments arguments, Terminal terminal) {
    Doctor.Answer answer = Doctor.examine(terminal.environment());
    Format.of(arguments).print(terminal, answer, Page.ALL, List.of(), () -> show(answer, terminal));
  }

  private static void show(Doctor.Answer answer, Terminal terminal) {
    new Table<Doctor.Check>()
        .fixed("CHECK", Doctor.Check::name)
        .fixed("STATE", check -> check.ok() ? "ok" : "missing")
        .elastic("FOUND", Doctor.Check::found)
        .lines(answer.checks(), terminal.width())
        .forEach(terminal::print);
    for (Doctor.Check check : answer.checks()) {
      if (!check.ok()) {
        terminal.print("");
        terminal.print(Text.escape(check.name() + " would add: " + check.neededFor() + "."));
        terminal.print(Text.escape("  To get it, " + check.remedy() + "."));
      }
    }
  }
}
