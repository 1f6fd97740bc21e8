package dev.optweave.cli.code;

import dev.optweave.cli.text.Sarif;
import dev.optweave.query.code.CodeAnswer.CodeFinding;
import dev.optweave.query.code.CodeAnswer.CodeFindings;
import dev.optweave.query.code.CodeAnswer.RelatedPlace;
import dev.optweave.source.program.Finding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A program's findings as a log in SARIF 2.1.0. */
public final class FindingsSarif {
  private FindingsSarif() {}

  /**
   * The text of the log. It names files from the working folder if that holds the program, as a
   * checkout does, and else from the program's root.
   *
   * @param opened the place of a finding that has no source file
   */
  public static String of(CodeFindings answer, Path opened, List<String> warnings, String version) {
    Path here = Path.of("").toAbsolutePath();
    Path root = here.resolve(answer.program().root());
    Sarif log = new Sarif(root.startsWith(here) ? here : root);
    String nowhere = opened.toAbsolutePath().normalize().toString();
    for (CodeFinding it : answer.rows()) {
      Object location =
          log.location(Objects.requireNonNullElse(it.file(), nowhere), it.line(), it.function());
      List<Object> related = new ArrayList<>();
      for (RelatedPlace place : it.related()) {
        Map<String, Object> other =
            log.location(Objects.requireNonNullElse(place.file(), nowhere), place.line(), null);
        other.put("id", related.size()); // They must differ, even on one line (3.28.2).
        if (!place.note().isEmpty()) {
          other.put("message", Sarif.message(place.note()));
        }
        related.add(other);
      }
      Map<String, Object> result =
          log.addResult(
              it.kind().word(), it.kind().meaning(), level(it.kind()), it.message(), location);
      if (!related.isEmpty()) {
        result.put("relatedLocations", related);
      }
    }
    warnings.forEach(warning -> log.addNotification("warning", warning));
    return log.text(true, version);
  }

  private static String level(Finding.Kind kind) {
    return switch (kind) {
      case PARSE_FAILURE, ODR_VIOLATION -> "error";
      case UNSAFE_CALL, DEPENDENCY_CYCLE -> "warning";
      case GLOBAL_VARIABLE, PUBLIC_DATA_MEMBER -> "note";
    };
  }
}
