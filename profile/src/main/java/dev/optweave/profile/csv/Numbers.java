package dev.optweave.profile.csv;

import dev.optweave.core.InputException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The numbers of one table, whose decimal mark is a point or a comma throughout. */
final class Numbers {
  private static final Pattern MISSING = Pattern.compile("(?i)|-|#?n/?a|nan|null|none");
  private static final Pattern NUMERIC =
      Pattern.compile("[-+\u2212]?[.,]?\\d[\\d.,' ]*+([eEdD][-+]?\\d++)?");
  private static final Pattern PLAIN =
      Pattern.compile("[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");

  /** Its mark may as well set off thousands. */
  private static final Pattern AMBIGUOUS = Pattern.compile("[-+\u2212]?[1-9]\\d{0,2}[.,]\\d{3}");

  private final Path path;
  private final boolean hasPoints;
  private final boolean hasCommas;

  /** Semicolons are what spreadsheets write where a point sets off thousands. */
  Numbers(Path path, List<RankTable.Row> rows, char separator) {
    this.path = path;
    List<String> telling =
        rows.stream()
            .flatMap(row -> row.cells().stream())
            .filter(cell -> looksNumeric(cell) && !AMBIGUOUS.matcher(cell).matches())
            .filter(cell -> PLAIN.matcher(normal(cell).replace(',', '.')).matches())
            .toList();
    boolean points = telling.stream().anyMatch(cell -> cell.contains("."));
    hasCommas = !points && telling.stream().anyMatch(cell -> cell.contains(","));
    hasPoints = points || (!hasCommas && separator != ';');
  }

  static boolean isMissing(String cell) {
    return MISSING.matcher(cell).matches();
  }

  static boolean looksNumeric(String cell) {
    return NUMERIC.matcher(cell).matches();
  }

  double parse(RankTable.Row row, int column, String heading) {
    String cell = row.cell(column);
    boolean hasOtherMark = (cell.contains(".") && !hasPoints) || (cell.contains(",") && !hasCommas);
    String plain = normal(cell).replace(',', '.');
    if (!hasOtherMark
        && PLAIN.matcher(plain).matches()
        && Double.isFinite(Double.parseDouble(plain))) {
      return Double.parseDouble(plain);
    }
    String cause =
        AMBIGUOUS.matcher(cell).matches() ? "may be a fraction or thousands" : "is no plain number";
    throw new InputException(
        "%s:%d: '%s' under '%s' %s; write numbers like 1234.5, with commas between the columns"
            .formatted(path, row.line(), cell, heading, cause));
  }

  /** Fortran writes D for the exponent of a double. */
  private static String normal(String cell) {
    return cell.replace('\u2212', '-').replace('D', 'e').replace('d', 'e');
  }
}
