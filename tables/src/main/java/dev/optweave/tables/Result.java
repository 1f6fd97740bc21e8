package dev.optweave.tables;

import java.math.BigInteger;
import java.sql.Array;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.duckdb.DuckDBStruct;
import org.jspecify.annotations.Nullable;

/** The rows of any statement, one at a time, as numbers, booleans, text, lists and maps. */
public final class Result implements AutoCloseable {
  /** A column, whose name no other has. */
  public record Heading(String name, String type) {}

  private final Statement statement;
  private final @Nullable ResultSet rows;
  private final List<Heading> headings = new ArrayList<>();

  Result(Statement statement, String sql) throws SQLException {
    this.statement = statement;
    rows = statement.execute(sql) ? statement.getResultSet() : null;
    if (rows != null) {
      ResultSetMetaData columns = rows.getMetaData();
      Set<String> taken = new HashSet<>();
      for (int i = 1; i <= columns.getColumnCount(); i++) {
        String name = columns.getColumnLabel(i);
        for (int copy = 1; !taken.add(name); copy++) {
          name = columns.getColumnLabel(i) + "_" + copy;
        }
        headings.add(new Heading(name, columns.getColumnTypeName(i)));
      }
    }
  }

  /** None if the statement gives no rows, as COPY doesn't. */
  public List<Heading> headings() {
    return headings;
  }

  /** Null after the last. */
  public @Nullable List<@Nullable Object> next() {
    try {
      if (rows == null || !rows.next()) {
        return null;
      }
      List<@Nullable Object> row = new ArrayList<>();
      for (Heading heading : headings) {
        Object value = rows.getObject(row.size() + 1);
        row.add(
            value instanceof BigInteger number && isAddress(heading)
                ? "0x" + number.toString(16)
                : plain(value));
      }
      return row;
    } catch (SQLException e) {
      throw new SqlException(e);
    }
  }

  @Override
  public void close() {
    try {
      statement.close();
    } catch (SQLException e) {
      throw new SqlException(e);
    }
  }

  private static boolean isAddress(Heading heading) {
    return heading.type.equals("UBIGINT") && heading.name.contains("address");
  }

  /** DuckDB's parser bounds how deeply types nest. */
  private static @Nullable Object plain(@Nullable Object value) throws SQLException {
    return switch (value) {
      case null -> null;
      case Number _, Boolean _ -> value;
      case Array array -> plain(Arrays.asList((Object[]) array.getArray()));
      case DuckDBStruct struct -> plain(struct.getMap());
      case Blob blob -> HexFormat.of().formatHex(blob.getBytes(1, (int) blob.length()));
      case List<?> list -> {
        List<@Nullable Object> elements = new ArrayList<>();
        for (Object element : list) {
          elements.add(plain(element));
        }
        yield elements;
      }
      case Map<?, ?> map -> {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          fields.put(String.valueOf(entry.getKey()), plain(entry.getValue()));
        }
        yield fields;
      }
      default -> value.toString();
    };
  }
}
