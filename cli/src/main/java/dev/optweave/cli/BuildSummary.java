package dev.optweave.cli;

import dev.optweave.capture.build.Tally;
import dev.optweave.capture.build.WrappedBuild;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The line that ends a build: what was kept and what to run next, or why nothing was. */
final class BuildSummary {
  private BuildSummary() {}

  static String of(WrappedBuild.Result result, String program) {
    Tally tally = result.tally();
    List<Path> linked = tally.linked();
    String compiled = "kept the records of " + count(tally.sources(), "source file");
    if (result.status() != 0) {
      return "%s ended with status %d; %s"
          .formatted(program, result.status(), tally.sources() > 0 ? compiled : "kept nothing");
    } else if (tally.sources() == 0 && linked.isEmpty()) {
      return "kept nothing: " + whyNothing(tally);
    }
    String kept =
        linked.isEmpty()
            ? compiled
            : (tally.sources() == 0 ? "kept the earlier records" : compiled)
                + (linked.size() == 1 ? " for 1 binary" : " for " + linked.size() + " binaries");
    String gap =
        tally.unknownObjects() == 0
            ? ""
            : " (none for %s, in assembly or built without optweave)"
                .formatted(count(tally.unknownObjects(), "linked object file"));
    String next =
        Stream.concat(linked.reversed().stream(), tally.objects().reversed().stream())
            .filter(Files::exists)
            .findFirst()
            .map(BuildSummary::asTyped)
            .orElse("BINARY");
    return kept + gap + "; next: optweave explain " + next;
  }

  private static String whyNothing(Tally tally) {
    if (tally.unknownObjects() > 0) {
      return "the object files were built without optweave; clean the tree and build again";
    } else if (tally.leftAlone() > 0) {
      return "the compiler ran only for trials, questions or preprocessing; after configuring, wrap"
          + " the build too, and clean the tree first if it is up to date";
    }
    return "no compiler was seen; if the tree is up to date, clean it and build again, or else"
        + " see optweave build --help";
  }

  static String count(int number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  static String asTyped(Path file) {
    Path here = Path.of("").toAbsolutePath();
    String text = (file.startsWith(here) ? here.relativize(file) : file).toString();
    text = text.startsWith("-") ? "./" + text : text;
    return text.matches("[\\w./+=,:@-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
