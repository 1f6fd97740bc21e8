package dev.optweave.spark;

import dev.optweave.capture.run.Repeat;
import dev.optweave.capture.run.Run;
import dev.optweave.core.Warnings;
import dev.optweave.profile.Losses;
import dev.optweave.profile.Profile;
import dev.optweave.profile.Recording;
import dev.optweave.profile.tau.TauFiles;
import dev.optweave.weave.digest.DigestManifest;
import dev.optweave.weave.digest.SampleRows.FrameRow;
import dev.optweave.weave.digest.SampleRows.StackRow;
import dev.optweave.weave.subject.Subjects;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/** Digests a profile, with a task for each group of its files. */
final class ProfileJob {
  /** Each task's rows count from its number times this. */
  private static final long ROWS_A_TASK = 1L << 40;

  /** What a task says of its profile as a whole. */
  private record Head(Recording recording, Losses lost) implements Serializable {}

  private final Cluster cluster;
  private final JavaRDD<Batch> read;

  private ProfileJob(Cluster cluster, JavaRDD<Batch> read) {
    this.cluster = cluster;
    this.read = cluster.keep(read);
  }

  static ProfileJob ofRun(Cluster cluster, Run run) {
    List<Repeat.Task> tasks =
        Stream.concat(run.repeats().stream(), Stream.ofNullable(run.simulation()))
            .flatMap(it -> it.tasks().stream())
            .distinct()
            .toList();
    String folder = run.folder().toString();
    return new ProfileJob(
        cluster,
        cluster
            .groups(tasks)
            .mapPartitionsWithIndex(
                (number, groups) -> {
                  Batch.Packer out = new Batch.Packer();
                  if (groups.hasNext()) {
                    Set<Repeat.Task> own = Set.copyOf(groups.next().unpack());
                    add(
                        Subjects.profileOf(
                            Run.open(Path.of(folder), new Warnings()), own::contains, out.warnings),
                        number,
                        out);
                  }
                  return out.finish().iterator();
                },
                false));
  }

  /** One task reads it all. */
  static ProfileJob ofFile(Cluster cluster, Path path) {
    String name = path.toString();
    return new ProfileJob(
        cluster,
        cluster
            .numbers(1)
            .flatMap(
                number -> {
                  Batch.Packer out = new Batch.Packer();
                  add(Subjects.profileOf(Path.of(name), out.warnings), number, out);
                  return out.finish().iterator();
                }));
  }

  static JavaRDD<Batch> ofTau(Cluster cluster, Path path, Warnings warnings) {
    return cluster.keep(
        cluster
            .groups(TauFiles.parts(path, warnings))
            .mapPartitionsWithIndex(
                (number, groups) -> {
                  Batch.Packer out = new Batch.Packer();
                  long nth = number * ROWS_A_TASK;
                  for (TauFiles.Part part : groups.next().unpack()) {
                    nth = TauFiles.readRows(part, nth, out, out.warnings);
                  }
                  return out.finish().iterator();
                },
                false));
  }

  /** Null if there were no samples. */
  DigestManifest.@Nullable Sampled facts() {
    cluster.describe("Reading the samples");
    List<Head> heads = Batch.rowsOf(read, Head.class).collect();
    if (heads.isEmpty()) {
      return null;
    }
    Recording first = heads.getFirst().recording;
    String tools =
        heads.stream()
            .flatMap(it -> Stream.of(it.recording.tool().split(" and ")))
            .distinct()
            .collect(Collectors.joining(" and "));
    return new DigestManifest.Sampled(
        new Recording(tools, first.host(), first.architecture(), first.cpu(), first.command()),
        heads.stream().map(Head::lost).reduce(Losses.NONE, Losses::plus));
  }

  /** Most frames and stacks come up in every task, and are kept once. */
  JavaRDD<Batch> rows() {
    return read.filter(batch -> batch.type() != FrameRow.class && batch.type() != StackRow.class)
        .union(
            Batch.repack(
                Batch.rowsOf(read, FrameRow.class)
                    .keyBy(FrameRow::frame)
                    .reduceByKey((one, same) -> one)
                    .values()))
        .union(
            Batch.repack(
                Batch.rowsOf(read, StackRow.class)
                    .keyBy(StackRow::stack)
                    .reduceByKey((one, same) -> one)
                    .values()));
  }

  private static void add(@Nullable Profile profile, int task, Batch.Packer out) {
    if (profile != null) {
      out.accept(new Head(profile.recording(), profile.losses()));
      new ProfileRows(profile, task * ROWS_A_TASK, out).addAll();
    }
  }
}
