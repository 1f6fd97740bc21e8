package dev.optweave.spark;

import dev.optweave.trace.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;

/** The executors, as the parts of the job use them. Only the driver has one. */
final class Cluster implements Workers, AutoCloseable {
  private static final int MOST_A_TASK = 256;

  final SparkSession session;
  final JavaSparkContext context;
  private final @Nullable Integer lanesPerTask;
  private final List<JavaRDD<?>> kept = new ArrayList<>();

  Cluster(SparkSession session, @Nullable Integer lanesPerTask) {
    this.session = session;
    this.lanesPerTask = lanesPerTask;
    context = JavaSparkContext.fromSparkContext(session.sparkContext());
  }

  /** Names what follows, in Spark's UI and logs. */
  void describe(String work) {
    context.setJobDescription(work);
  }

  /** How many of so many lanes or files go to one task. */
  int groupSize(int count) {
    return lanesPerTask != null
        ? lanesPerTask
        : Math.clamp(Math.ceilDiv(count, 2 * context.defaultParallelism()), 1, MOST_A_TASK);
  }

  /** Where that isn't set, an executor takes all of a machine like this one. */
  int tasksAnExecutor() {
    return context
        .getConf()
        .getInt("spark.executor.cores", Runtime.getRuntime().availableProcessors());
  }

  /** The numbers from 0, each in the partition of that number. */
  JavaRDD<Integer> numbers(int count) {
    return context.parallelize(IntStream.range(0, count).boxed().toList(), Math.max(1, count));
  }

  /** The items in groups of neighbours, a partition each. */
  <T> JavaRDD<Parcel<List<T>>> groups(List<T> items) {
    List<Parcel<List<T>>> groups =
        items.stream()
            .gather(Gatherers.windowFixed(groupSize(items.size())))
            .map(Parcel<List<T>>::new)
            .toList();
    return context.parallelize(groups, Math.max(1, groups.size()));
  }

  /** On the executors' disks, until this is closed. What is lost with an executor is made again. */
  <T> JavaRDD<T> keep(JavaRDD<T> data) {
    kept.add(data);
    return data.persist(StorageLevel.DISK_ONLY());
  }

  /** Rows that the driver made. */
  JavaRDD<Batch> distribute(Batch.Packer rows) {
    return context.parallelize(rows.finish(), 1);
  }

  @Override
  public <T, R> List<R> map(List<T> items, Work<T, R> work) {
    if (items.isEmpty()) {
      return List.of();
    }
    return groups(items)
        .map(group -> new Parcel<>(group.unpack().stream().map(work).toList()))
        .collect()
        .stream()
        .flatMap(results -> results.unpack().stream())
        .toList();
  }

  @Override
  public void close() {
    kept.forEach(data -> data.unpersist(false));
  }
}
