package dev.optweave.spark;

import dev.optweave.core.InputException;
import dev.optweave.core.LoadedFile;
import dev.optweave.core.Warnings;
import dev.optweave.weave.digest.DigestManifest;
import dev.optweave.weave.digest.DigestTable;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileUtil;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.rdd.PartitionPruningRDD;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import scala.Tuple2;

/** Fills a folder beside a digest's place, and renames it once all is there. */
final class DigestWriter implements AutoCloseable {
  /**
   * The files of one table, among those of all. To Spark, it says whether a file is one of them.
   */
  private record Share(DigestTable table, int first, int files)
      implements Function1<Object, Object>, Serializable {
    @Override
    public Object apply(Object file) {
      return (int) file >= first && (int) file < first + files;
    }
  }

  private static final long ROWS_A_FILE = 2_000_000;
  private static final int MOST_WARNINGS = 30;

  private final Path target;
  private final Path partial;
  private final Map<String, Long> tables = new TreeMap<>();
  private final List<String> warnings = new ArrayList<>();

  DigestWriter(Path target) {
    if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
      throw new InputException(target + ": exists; remove it, or name another folder");
    }
    this.target = target;
    partial = target.resolveSibling(target.getFileName() + ".partial-" + UUID.randomUUID());
    try {
      Files.createDirectory(partial);
    } catch (IOException e) {
      throw new InputException(
          target + ": can't be made; name a place in a folder that you may write to", e);
    }
  }

  /** Writes a table for each type of row that there is, and notes the warnings. */
  void write(Cluster cluster, JavaRDD<Batch> batches) {
    cluster.describe("Writing the tables");
    Map<String, Long> sizes =
        batches
            .mapToPair(batch -> new Tuple2<>(batch.type().getName(), (long) batch.size()))
            .reduceByKeyLocally(Long::sum);
    Map<Class<?>, Share> shares = new HashMap<>();
    int files = 0;
    for (DigestTable table : DigestTable.values()) {
      if (sizes.get(table.type().getName()) instanceof Long rows) {
        Share share = new Share(table, files, (int) Math.ceilDiv(rows, ROWS_A_FILE));
        shares.put(table.type(), share);
        files += share.files;
        tables.put(table.folder(), rows);
      }
    }
    JavaRDD<Batch> byFile = deal(batches, shares, files);
    for (Share share : shares.values()) {
      cluster
          .session
          .createDataFrame(rows(byFile, share), schema(share.table))
          .write()
          .option("compression", "zstd")
          .parquet("file://" + partial.resolve(share.table.folder()));
    }
    if (sizes.containsKey(String.class.getName())) {
      List<String> lines =
          Batch.rowsOf(batches, String.class).distinct(1).takeOrdered(MOST_WARNINGS + 1);
      lines.stream().limit(MOST_WARNINGS).forEach(warnings::add);
      if (lines.size() > MOST_WARNINGS) {
        warnings.add("and more warnings than these");
      }
    }
  }

  /** Returns the manifest. */
  DigestManifest finish(
      Path source,
      int ranks,
      List<LoadedFile> binaries,
      DigestManifest.@Nullable Traced trace,
      DigestManifest.@Nullable Sampled profile,
      Warnings more) {
    DigestManifest manifest =
        new DigestManifest(
            DigestManifest.FORMAT,
            DigestManifest.VERSION,
            source.toString(),
            ranks,
            binaries,
            trace,
            profile,
            tables,
            Stream.concat(more.list().stream(), warnings.stream()).distinct().toList());
    try {
      manifest.write(partial);
      Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new InputException(target + ": can't be written: " + e.getMessage(), e);
    }
    return manifest;
  }

  /** Removes what a job that failed has left. */
  @Override
  public void close() {
    FileUtil.fullyDelete(partial.toFile());
  }

  /** A partition's rows all go to one file, as their order may differ when it is made again. */
  private static JavaRDD<Batch> deal(
      JavaRDD<Batch> batches, Map<Class<?>, Share> shares, int files) {
    return batches
        .mapPartitionsWithIndex(
            (partition, some) -> {
              List<Tuple2<Integer, Batch>> dealt = new ArrayList<>();
              some.forEachRemaining(
                  batch -> {
                    if (shares.get(batch.type()) instanceof Share share) {
                      dealt.add(new Tuple2<>(share.first + partition % share.files, batch));
                    }
                  });
              return dealt.iterator();
            },
            false)
        .mapToPair(pair -> pair)
        .partitionBy(new HashPartitioner(files))
        .values();
  }

  private static JavaRDD<Row> rows(JavaRDD<Batch> byFile, Share share) {
    DigestTable table = share.table;
    return PartitionPruningRDD.create(byFile.rdd(), share)
        .toJavaRDD()
        .flatMap(
            batch -> {
              List<RecordComponent> columns = table.columns();
              return batch.unpack(table.type()).stream().map(row -> row(columns, row)).iterator();
            });
  }

  private static Row row(List<RecordComponent> columns, Object row) {
    @Nullable Object[] values = new Object[columns.size()];
    for (int i = 0; i < values.length; i++) {
      Object value = DigestTable.valueOf(columns.get(i), row);
      values[i] = value instanceof Enum<?> constant ? DigestTable.word(constant) : value;
    }
    return RowFactory.create(values);
  }

  private static StructType schema(DigestTable table) {
    StructType schema = new StructType();
    for (RecordComponent column : table.columns()) {
      schema =
          schema.add(
              DigestTable.nameOf(column),
              DigestTable.sqlType(column),
              DigestTable.isNullable(column));
    }
    return schema;
  }
}
