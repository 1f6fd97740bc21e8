package dev.optweave.server.wire;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of a list are wanted, and in what order.
 *
 * @param sort as {@link RowOrder} reads it, or null for the answer's own order
 */
public record Page(int offset, int limit, @Nullable String sort) {
  public static final Page ALL = new Page(0, Integer.MAX_VALUE, null);

  public <R> List<R> of(List<R> rows, Class<?> rowType) {
    List<R> ordered = rows;
    if (sort != null) {
      ordered = new ArrayList<>(rows);
      ordered.sort(RowOrder.parse(sort, rowType));
    }
    int first = Math.min(offset, ordered.size());
    return ordered.subList(first, first + Math.min(limit, ordered.size() - first));
  }
}
