package dev.optweave.tables;

import dev.optweave.core.InputException;
import java.sql.SQLException;
import java.util.stream.Collectors;

/** What DuckDB refused, in one line. Whoever knows the file at fault puts its name before that. */
public final class SqlException extends InputException {
  private static final String WRAPPER =
      "(?s)^.*?Attempting to execute an unsuccessful or closed pending query result\\s*Error: ";

  SqlException(SQLException cause) {
    super(oneLine(String.valueOf(cause.getMessage())), cause);
  }

  /** DuckDB ends with the query's line, and under it a caret: that becomes the words at fault. */
  private static String oneLine(String message) {
    if (message.contains("directory \"/dev/null\"") || message.contains("INSTALL ")) {
      return "that needs an extension of DuckDB, and Optweave installs no extensions";
    }
    String[] parts = message.replaceFirst(WRAPPER, "").split("\n+(?=LINE \\d+: )", 2);
    String said =
        parts[0]
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty())
            .collect(Collectors.joining(" "));
    String[] place = parts.length < 2 ? new String[0] : parts[1].split("\n", -1);
    int caret = place.length < 2 ? -1 : place[1].indexOf('^');
    return caret < 0 || caret >= place[0].length()
        ? said
        : "%s (%s, at: %s)"
            .formatted(
                said,
                "line " + place[0].substring("LINE ".length(), place[0].indexOf(':')),
                place[0].substring(caret, Math.min(place[0].length(), caret + 40)).strip());
  }
}
