package dev.optweave.spark;

import dev.optweave.core.Warnings;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.spark.api.java.JavaRDD;

/** Some rows of one type. Whoever wants another type passes it by without unpacking it. */
record Batch(Class<?> type, int size, Parcel<List<?>> rows) implements Serializable {
  private static final int MOST_ROWS = 8192;

  static <R> JavaRDD<R> rowsOf(JavaRDD<Batch> batches, Class<R> type) {
    return batches.flatMap(batch -> batch.unpack(type).iterator());
  }

  static JavaRDD<Batch> repack(JavaRDD<?> rows) {
    return rows.mapPartitions(
        some -> {
          Packer packer = new Packer();
          some.forEachRemaining(packer);
          return packer.finish().iterator();
        });
  }

  <R> List<R> unpack(Class<R> wanted) {
    return type == wanted ? rows.unpack().stream().map(wanted::cast).toList() : List.of();
  }

  /** Takes rows of any types, and warnings. */
  static final class Packer implements Consumer<Object> {
    final Warnings warnings = new Warnings();

    private final Map<Class<?>, List<Object>> open = new LinkedHashMap<>();
    private final List<Batch> packed = new ArrayList<>();

    @Override
    public void accept(Object row) {
      List<Object> rows = open.computeIfAbsent(row.getClass(), _ -> new ArrayList<>());
      rows.add(row);
      if (rows.size() == MOST_ROWS) {
        pack(row.getClass(), rows);
      }
    }

    /** Packs a row that is large enough for a batch of its own. */
    void acceptLarge(Object row) {
      pack(row.getClass(), new ArrayList<>(List.of(row)));
    }

    List<Batch> finish() {
      warnings.list().forEach(this);
      open.forEach(this::pack);
      return packed;
    }

    private void pack(Class<?> type, List<Object> rows) {
      if (!rows.isEmpty()) {
        packed.add(new Batch(type, rows.size(), new Parcel<>(rows)));
        rows.clear();
      }
    }
  }
}
