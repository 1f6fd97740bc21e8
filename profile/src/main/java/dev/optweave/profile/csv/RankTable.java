package dev.optweave.profile.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.optweave.core.InputException;
import dev.optweave.core.MappedFile;
import dev.optweave.core.TextLines;
import dev.optweave.core.Warnings;
import dev.optweave.profile.ranks.RankValues;
import dev.optweave.profile.ranks.RankValuesBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A CSV file with a row for each rank: a column called rank, and any number of others. */
public final class RankTable {
  private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|');
  private static final int LARGEST_BYTES = 1 << 28;
  private static final int MOST_TITLE_LINES = 50;
  private static final Pattern RANK = Pattern.compile("(?i)#? ?(mpi[ _-]?)?rank");
  private static final Pattern HOST = Pattern.compile("(?i)host ?(name)?|node ?(name)?");
  private static final Pattern WITH_UNIT =
      Pattern.compile("(.*\\S) [(\\[]([^()\\[\\]]{1,12})[)\\]]");

  /** The line of the headings, counted from 0. */
  private record Header(int line, char separator) {}

  record Row(long line, List<String> cells) {
    String cell(int column) {
      return column < cells.size() ? cells.get(column) : "";
    }
  }

  private final Path path;
  private final Warnings warnings;
  private final RankValuesBuilder values = new RankValuesBuilder();

  private RankTable(Path path, Warnings warnings) {
    this.path = path;
    this.warnings = warnings;
  }

  /** By its headings; or by its name, so that a table without ranks is told what it lacks. */
  public static boolean recognises(Path path) {
    if (!Files.isRegularFile(path)) {
      return false;
    }
    String head = TextLines.decode(MappedFile.head(path).getBytes(ISO_8859_1));
    return head.indexOf('\0') < 0
        && (path.toString().matches("(?is).*\\.[ct]sv") || header(head) != null);
  }

  public static RankValues read(Path path, Warnings warnings) {
    try {
      if (Files.size(path) > LARGEST_BYTES) {
        throw new InputException(path + ": is larger than the 256 MB that a table may have");
      }
      return new RankTable(path, warnings).read(TextLines.decode(Files.readAllBytes(path)));
    } catch (IOException e) {
      throw new InputException(path + ": can't be read: " + e.getMessage(), e);
    }
  }

  private RankValues read(String text) {
    if (!(header(text) instanceof Header header)) {
      throw new InputException(
          path + ": needs a row of headings, with one column called rank and others of values");
    }
    List<Row> all = rows(text, header);
    Row headings = all.getFirst();
    List<Row> rows = all.stream().filter(row -> !row.cells.equals(headings.cells)).toList();
    int rankColumn = 0;
    while (!RANK.matcher(headings.cell(rankColumn)).matches()) {
      if (++rankColumn >= headings.cells.size()) {
        throw error(headings, "the quotes in the headings don't pair up");
      }
    }
    int[] ranks = ranks(rows, headings, rankColumn);
    Numbers numbers = new Numbers(path, rows, header.separator);
    Set<String> names = new HashSet<>();
    for (int column = 0; column < headings.cells.size(); column++) {
      String heading = headings.cell(column);
      if (!heading.isEmpty() && !names.add(heading)) {
        throw error(headings, "two columns are called '" + heading + "'");
      } else if (column != rankColumn) {
        addColumn(heading, column, rows, ranks, numbers);
      }
    }
    return values.build(path, "a table", warnings);
  }

  private int[] ranks(List<Row> rows, Row headings, int column) {
    Map<Integer, Long> lines = new HashMap<>();
    int[] ranks = new int[rows.size()];
    for (int i = 0; i < ranks.length; i++) {
      Row row = rows.get(i);
      int filled = row.cells.size();
      while (filled > headings.cells.size() && row.cell(filled - 1).isEmpty()) {
        filled--;
      }
      if (!row.cell(column).matches("\\d{1,9}([.,]0{1,2})?")) {
        throw error(row, "'" + row.cell(column) + "' is no rank; ranks are whole numbers from 0");
      } else if (filled > headings.cells.size() || !headings.cell(row.cells.size()).isEmpty()) {
        throw error(
            row,
            "has %d cells, but there are %d headings".formatted(filled, headings.cells.size()));
      }
      ranks[i] = Integer.parseInt(row.cell(column).replaceFirst("[.,].*", ""));
      if (lines.put(ranks[i], row.line) instanceof Long earlier) {
        throw error(row, "rank %d is in line %d too".formatted(ranks[i], earlier));
      }
      values.thread(ranks[i], "0");
    }
    return ranks;
  }

  private void addColumn(String heading, int column, List<Row> rows, int[] ranks, Numbers numbers) {
    if (rows.stream().allMatch(row -> Numbers.isMissing(row.cell(column))) && heading.isEmpty()) {
      return;
    }
    boolean isText = rows.stream().noneMatch(row -> Numbers.looksNumeric(row.cell(column)));
    if (isText && HOST.matcher(heading).matches()) {
      for (int i = 0; i < ranks.length; i++) {
        values.host(ranks[i], rows.get(i).cell(column));
      }
    } else if (isText || heading.isEmpty()) {
      String cause =
          heading.isEmpty() ? "has no heading" : "('" + heading + "') holds no plain numbers";
      warnings.add(
          "columns left out",
          "%s: column %d %s, and was left out".formatted(path, column + 1, cause));
    } else {
      Matcher unit = WITH_UNIT.matcher(heading);
      for (int i = 0; i < ranks.length; i++) {
        if (!Numbers.isMissing(rows.get(i).cell(column))) {
          double value = numbers.parse(rows.get(i), column, heading);
          values.column(heading, unit.matches() ? unit.group(2) : "", ranks[i], value);
        }
      }
    }
  }

  /** From the headings on, without empty rows and comments. */
  private List<Row> rows(String text, Header header) {
    String table = String.join("\n", text.lines().skip(header.line).toList());
    List<Row> rows = new ArrayList<>();
    try {
      for (CsvRecord record : reader(header.separator).ofCsvRecord(table)) {
        List<String> cells = cells(record);
        boolean isComment = !rows.isEmpty() && cells.getFirst().startsWith("#");
        if (!isComment && !cells.stream().allMatch(String::isEmpty)) {
          rows.add(new Row(header.line + record.getStartingLineNumber(), cells));
        }
      }
    } catch (CsvParseException e) {
      long line = rows.isEmpty() ? header.line : rows.getLast().line;
      throw new InputException(
          "%s: the quotes after line %d don't pair up".formatted(path, line), e);
    }
    return rows;
  }

  private static @Nullable Header header(String text) {
    List<String> lines = text.lines().limit(MOST_TITLE_LINES).toList();
    for (int line = 0; line < lines.size(); line++) {
      for (char separator : SEPARATORS) {
        if (isHeader(lines.get(line), separator)) {
          return new Header(line, separator);
        }
      }
    }
    return null;
  }

  private static boolean isHeader(String line, char separator) {
    try {
      return reader(separator).ofCsvRecord(line).stream()
          .map(RankTable::cells)
          .anyMatch(cells -> cells.size() > 1 && cells.stream().anyMatch(RANK.asMatchPredicate()));
    } catch (CsvParseException e) {
      return false;
    }
  }

  private static CsvReader.CsvReaderBuilder reader(char separator) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .trimWhitespacesAroundQuotes(true)
        .allowExtraFields(true)
        .allowMissingFields(true);
  }

  private static List<String> cells(CsvRecord record) {
    return record.getFields().stream()
        .map(cell -> TextLines.plain(cell).replace('（', '(').replace('）', ')').strip())
        .toList();
  }

  private InputException error(Row row, String cause) {
    return new InputException(path + ":" + row.line + ": " + cause);
  }
}
