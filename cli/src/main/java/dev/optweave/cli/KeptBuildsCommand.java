package dev.optweave.cli;

import dev.optweave.capture.store.Inventory;
import dev.optweave.capture.store.Inventory.Entry;
import dev.optweave.cli.text.Table;
import dev.optweave.cli.text.Text;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import dev.optweave.core.InputException;
import dev.optweave.core.RealPaths;
import dev.optweave.core.Warnings;
import dev.optweave.query.Listing;
import dev.optweave.server.wire.Page;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** The options of `build` that list and remove what it has kept. */
final class KeptBuildsCommand {
  public record Row(
      String id,
      String output,
      boolean linked,
      String time,
      int units,
      long bytes,
      boolean replaced) {}

  public record Answer(String folder, long bytes, List<Row> builds) implements Listing<Row> {
    @Override
    public List<Row> rows() {
      return builds;
    }
  }

  private static final int SHORT_ID = 12;

  private final Arguments arguments;
  private final Terminal terminal;
  private final Warnings warnings = new Warnings();
  private final Inventory inventory;

  KeptBuildsCommand(Arguments arguments, Terminal terminal) {
    this.arguments = arguments;
    this.terminal = terminal;
    this.inventory = new Inventory(terminal.environment(), warnings);
  }

  void run() {
    if (arguments.has(Option.LIST)) {
      List<Row> rows = inventory.entries().stream().map(KeptBuildsCommand::row).toList();
      Answer answer = new Answer(inventory.folder().toString(), inventory.bytes(), rows);
      Format.of(arguments).print(terminal, answer, Page.ALL, warnings.list(), () -> show(answer));
      return;
    }
    Predicate<Entry> chosen = entry -> arguments.has(Option.PRUNE) && entry.isReplaced();
    for (String name : arguments.all(Option.REMOVE)) {
      chosen = chosen.or(named(name));
    }
    Inventory.Removed removed = inventory.remove(chosen);
    warnings.list().forEach(terminal::warn);
    terminal.say(
        "removed %s and freed %s"
            .formatted(BuildSummary.count(removed.outputs(), "kept build"), size(removed.bytes())));
  }

  private Predicate<Entry> named(String name) {
    if (name.isEmpty()) {
      throw arguments.error("--remove needs an id or a path");
    }
    List<Entry> entries = inventory.entries();
    Predicate<Entry> byId = entry -> name.length() >= 6 && entry.id().startsWith(name);
    Path path = Path.of(name).toAbsolutePath().normalize();
    Path real = RealPaths.of(path); // A build is often removed after its tree.
    Predicate<Entry> byPath =
        entry -> entry.output().startsWith(path) || entry.output().startsWith(real);
    if (entries.stream().noneMatch(byId.or(byPath))) {
      throw new InputException(
          name + ": no kept build has that id or path; see optweave build --list");
    }
    return entries.stream().anyMatch(byId) ? byId : byPath;
  }

  // A project has too many object files for a table, unless there is nothing else to show.
  private void show(Answer answer) {
    List<Row> linked = answer.builds().stream().filter(Row::linked).toList();
    DateTimeFormatter minutes =
        DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm").withZone(ZoneId.systemDefault());
    if (!answer.builds().isEmpty()) {
      new Table<Row>()
          .fixed("ID", row -> row.id().substring(0, Math.min(SHORT_ID, row.id().length())))
          .fixed("BUILT", row -> minutes.format(Instant.parse(row.time())))
          .number("UNITS", Row::units)
          .fixed("SIZE", row -> size(row.bytes()))
          .elastic("FILE", row -> row.output() + (row.replaced() ? " (replaced)" : ""))
          .lines(linked.isEmpty() ? answer.builds() : linked, terminal.width())
          .forEach(terminal::print);
      terminal.print("");
    }
    terminal.print(
        "%d linked and %s take %s in %s"
            .formatted(
                linked.size(),
                BuildSummary.count(answer.builds().size() - linked.size(), "object file"),
                size(answer.bytes()),
                Text.escape(answer.folder())));
  }

  private static Row row(Entry entry) {
    return new Row(
        entry.id(),
        entry.output().toString(),
        entry.isLinked(),
        entry.time().toString(),
        entry.units(),
        entry.bytes(),
        entry.isReplaced());
  }

  private static String size(long bytes) {
    return bytes < 1 << 20
        ? Math.ceilDiv(bytes, 1024) + " KiB"
        : String.format(Locale.ROOT, "%.1f MiB", bytes / (double) (1 << 20));
  }
}
