package dev.optweave.weave.digest;

import dev.optweave.core.Lane;
import dev.optweave.core.Warnings;
import dev.optweave.profile.Profile;
import dev.optweave.profile.ranks.RankValues;
import dev.optweave.profile.tau.TauFiles;
import dev.optweave.profile.tau.TauRow;
import dev.optweave.trace.Definitions;
import dev.optweave.weave.digest.TraceRows.LaneRow;
import dev.optweave.weave.subject.Binaries;
import dev.optweave.weave.trace.TracedRun;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A digest that was opened. Its trace is read when it is first needed, and the rest at once. */
public final class DigestFolder {
  private final Path path;
  private final DigestManifest manifest;
  private final Warnings warnings;
  private final List<LaneRow> lanes;
  private final @Nullable Profile profile;
  private final @Nullable RankValues ranks;

  public DigestFolder(Path path, Warnings warnings) {
    this.path = path;
    this.warnings = warnings;
    manifest = DigestManifest.read(path);
    manifest.warnings().forEach(line -> warnings.add("faults of a digest's source", line));
    try (Tables tables = new Tables(path, manifest)) {
      lanes = tables.list(LaneRow.class);
      profile =
          manifest.profile() instanceof DigestManifest.Sampled facts
              ? new DigestedProfile(tables).read(facts)
              : null;
      ranks = manifest.has(DigestTable.TAU_THREADS) ? readTau(tables) : null;
      if (manifest.trace() == null && profile == null && ranks == null) {
        throw tables.damaged("it holds no trace and no profile");
      }
    }
  }

  public DigestManifest manifest() {
    return manifest;
  }

  public @Nullable Profile profile() {
    return profile;
  }

  /** Those of a TAU profile. */
  public @Nullable RankValues ranks() {
    return ranks;
  }

  public @Nullable TracedRun trace(Binaries binaries) {
    if (!(manifest.trace() instanceof DigestManifest.Traced facts)) {
      return null;
    }
    List<Lane> all = new ArrayList<>();
    Map<String, String> processNames = new HashMap<>();
    for (LaneRow it : lanes) {
      all.add(new Lane(it.host(), it.rank(), it.pid(), it.thread(), it.name()));
      if (it.processName() instanceof String name) {
        processNames.put(all.getLast().processKey(), name);
      }
    }
    Definitions definitions =
        new Definitions(facts.format(), facts.creator(), all, processNames, List.of());
    return new TracedRun(
        path,
        definitions,
        () -> {
          try (Tables tables = new Tables(path, manifest)) {
            return new DigestedTrace(tables, lanes)
                .read(path, manifest.source(), definitions, facts.stepNanos());
          }
        },
        binaries,
        warnings);
  }

  private RankValues readTau(Tables tables) {
    return TauFiles.fromRows(
        path,
        sink -> {
          tables.forEach(TauRow.Measured.class, sink);
          tables.forEach(TauRow.Metadata.class, sink);
          tables.forEach(TauRow.Cost.class, sink);
          tables.forEach(TauRow.UserEvent.class, sink);
        },
        warnings);
  }
}
