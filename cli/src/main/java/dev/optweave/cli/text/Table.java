package dev.optweave.cli.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Aligned columns that give up the middle of long names to fit a width. */
public final class Table<R> {
  private static final String GAP = "  ";
  private static final int NARROWEST = 12;
  private static final int WIDEST = 200; // Else one huge name would pad every row in a pipe.

  private enum Kind {
    NUMBER,
    FIXED,
    ELASTIC
  }

  private record Column<R>(String title, Kind kind, Function<R, @Nullable String> cell) {}

  private final List<Column<R>> columns = new ArrayList<>();

  public static String grouped(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  public Table<R> number(String title, ToLongFunction<R> cell) {
    columns.add(new Column<>(title, Kind.NUMBER, row -> grouped(cell.applyAsLong(row))));
    return this;
  }

  /** A column of numbers that are already text. */
  public Table<R> amount(String title, Function<R, @Nullable String> cell) {
    columns.add(new Column<>(title, Kind.NUMBER, cell));
    return this;
  }

  /** A column that is always shown whole. */
  public Table<R> fixed(String title, Function<R, @Nullable String> cell) {
    columns.add(new Column<>(title, Kind.FIXED, cell));
    return this;
  }

  /** A column whose cells may be elided. */
  public Table<R> elastic(String title, Function<R, @Nullable String> cell) {
    columns.add(new Column<>(title, Kind.ELASTIC, cell));
    return this;
  }

  /** The titles, then a line for each row. A column that is empty throughout is left out. */
  public List<String> lines(List<R> rows, int width) {
    List<List<String>> cells = new ArrayList<>();
    cells.add(columns.stream().map(Column::title).toList());
    for (R row : rows) {
      cells.add(columns.stream().map(column -> printable(column.cell().apply(row))).toList());
    }
    int[] widths = fit(naturalWidths(cells), width);
    return cells.stream().map(line -> join(line, widths)).toList();
  }

  /** A line for each row, without the titles. */
  public List<String> body(List<R> rows, int width) {
    return lines(rows, width).subList(1, rows.size() + 1);
  }

  private static String printable(@Nullable String cell) {
    return cell == null ? "" : Text.escape(cell);
  }

  private int[] naturalWidths(List<List<String>> cells) {
    int[] widths = new int[columns.size()];
    for (List<String> line : cells.subList(1, cells.size())) {
      Arrays.setAll(widths, i -> Math.max(widths[i], Text.width(line.get(i))));
    }
    List<String> titles = cells.getFirst();
    Arrays.setAll(widths, i -> widths[i] == 0 ? 0 : Math.max(widths[i], titles.get(i).length()));
    return widths;
  }

  /** Narrows the widest elastic columns, until the table fits or they can give no more. */
  private int[] fit(int[] natural, int width) {
    int[] fitted = new int[natural.length];
    for (int most = WIDEST; most >= NARROWEST; most--) {
      int total = -GAP.length();
      for (int i = 0; i < natural.length; i++) {
        fitted[i] = columns.get(i).kind() == Kind.ELASTIC ? Math.min(natural[i], most) : natural[i];
        total += fitted[i] == 0 ? 0 : fitted[i] + GAP.length();
      }
      if (total <= width) {
        break;
      }
    }
    return fitted;
  }

  private String join(List<String> cells, int[] widths) {
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < widths.length; i++) {
      if (widths[i] == 0) {
        continue;
      }
      String cell = Text.elide(cells.get(i), widths[i]);
      String padding = " ".repeat(widths[i] - Text.width(cell));
      line.append(columns.get(i).kind() == Kind.NUMBER ? padding + cell : cell + padding);
      line.append(GAP);
    }
    return line.toString().stripTrailing();
  }
}
