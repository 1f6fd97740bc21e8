package dev.optweave.spark;

import dev.optweave.capture.run.Run;
import dev.optweave.core.InputException;
import dev.optweave.core.LoadedFile;
import dev.optweave.core.Warnings;
import dev.optweave.profile.tau.TauFiles;
import dev.optweave.trace.TraceFiles;
import dev.optweave.trace.TraceReader;
import dev.optweave.trace.probe.ProbeFolder;
import dev.optweave.weave.digest.DigestManifest;
import dev.optweave.weave.subject.Binaries;
import dev.optweave.weave.subject.Subjects;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** What spark-submit starts: it recognises a trace or a profile, and writes its digest. */
public final class Job {
  private static final int BAD_INPUT = 2;

  private final Cluster cluster;
  private final Options options;
  private final DigestWriter writer;
  private final Warnings warnings = new Warnings();

  private Job(Cluster cluster, Options options, DigestWriter writer) {
    this.cluster = cluster;
    this.options = options;
    this.writer = writer;
  }

  public static void main(String[] arguments) {
    int status = run(List.of(arguments));
    SparkSession.getDefaultSession()
        .foreach(
            session -> {
              session.stop();
              return session;
            });
    if (status != 0) {
      System.exit(status);
    }
  }

  /** Starts Spark, unless the arguments are wrong or it runs already. Returns the exit status. */
  static int run(List<String> arguments) {
    try {
      Options options = Options.parse(arguments);
      try (DigestWriter writer = new DigestWriter(options.output());
          Cluster cluster =
              new Cluster(SparkSession.builder().getOrCreate(), options.lanesPerTask())) {
        new Job(cluster, options, writer)
            .digest()
            .warnings()
            .forEach(line -> say("warning: " + line));
      }
      say("wrote " + options.output());
      return 0;
    } catch (Exception e) { // Spark throws checked exceptions that it doesn't declare.
      InputException refusal =
          Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
              .filter(InputException.class::isInstance)
              .map(InputException.class::cast)
              .findFirst()
              .orElse(null);
      if (refusal == null) {
        throw e;
      }
      say(String.valueOf(refusal.getMessage()));
      return BAD_INPUT;
    }
  }

  private DigestManifest digest() {
    Path input = options.input();
    cluster.describe("Opening the files");
    if (Run.isRun(input)) {
      return digest(Run.open(input, warnings));
    } else if (TauFiles.recognises(input)) {
      writer.write(cluster, ProfileJob.ofTau(cluster, input, warnings));
      return writer.finish(input, 0, List.of(), null, null, warnings);
    } else if (DigestManifest.isIn(input)) {
      throw new InputException(input + ": is a digest already");
    } else if (TraceFiles.open(input, cluster) instanceof TraceReader reader) {
      return digest(reader, null, Binaries.NONE, reader.definitions().rankCount(), List.of());
    }
    return digest(null, ProfileJob.ofFile(cluster, input), Binaries.NONE, 0, List.of());
  }

  private DigestManifest digest(Run run) {
    run.doubts().forEach(doubt -> warnings.add("incomplete runs", run.folder() + ": " + doubt));
    TraceReader reader =
        run.traceFolder()
            .map(folder -> new ProbeFolder(folder, cluster).reader(run::originNanos))
            .orElse(null);
    return digest(
        reader,
        ProfileJob.ofRun(cluster, run),
        Subjects.binariesOf(run, warnings),
        run.rankCount(),
        run.binaries());
  }

  private DigestManifest digest(
      @Nullable TraceReader reader,
      @Nullable ProfileJob samples,
      Binaries binaries,
      int ranks,
      List<LoadedFile> kept) {
    DigestManifest.Sampled profile = samples == null ? null : samples.facts();
    TraceJob trace = reader == null ? null : new TraceJob(cluster, reader, options.steps());
    if (trace == null && profile == null) {
      throw new InputException(options.input() + ": holds no trace and no profile");
    }
    JavaRDD<Batch> rows =
        trace == null ? cluster.context.emptyRDD() : trace.run(binaries, warnings);
    writer.write(cluster, samples == null ? rows : rows.union(samples.rows()));
    return writer.finish(
        options.input(), ranks, kept, trace == null ? null : trace.facts(), profile, warnings);
  }

  private static void say(String line) {
    System.err.println("optweave: " + line.replaceAll("\\p{Cntrl}", " "));
  }
}
