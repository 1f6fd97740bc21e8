package dev.optweave.profile.perf;

import dev.optweave.core.InputException;
import dev.optweave.core.MappedFile;
import dev.optweave.core.Warnings;
import dev.optweave.profile.Losses;
import dev.optweave.profile.Profile;
import dev.optweave.profile.Unwinder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Reads what perf record wrote: a file, a saved pipe, or the folder of --threads. */
public final class PerfData {
  private PerfData() {}

  public static boolean isPerf(Path path) {
    String head = MappedFile.head(Layout.mainFile(path));
    return head.startsWith(Layout.MAGIC) || head.startsWith(Layout.SWAPPED_MAGIC);
  }

  /** Its lanes have no ranks, and its times count from the first sample. */
  public static Profile read(Path path, Unwinder unwinder, Warnings warnings) {
    Setting setting = new Setting();
    List<Records> streams = Layout.read(path, setting.events, setting.features, warnings);
    streams.forEach(stream -> stream.walk(setting));
    if (setting.events.size() == 0) {
      throw new InputException(path + ": the recording ends before it describes any event");
    }
    setting.finish();

    Profile.Builder profile = new Profile.Builder();
    profile.expect(setting.samples());
    CallChains chains = new CallChains(profile, unwinder);
    Samples samples = new Samples(setting, profile, chains);
    streams.forEach(stream -> stream.walk(samples));
    Losses losses = setting.losses();
    profile.lost(losses.plus(new Losses(0, 0, 0, chains.cutStacks())));
    if (samples.strays() > 0) {
      warnings.add(
          "profiles with skipped samples",
          "%s: skipped %d samples of no event that it describes".formatted(path, samples.strays()));
    }
    List<String> lost = new ArrayList<>();
    if (losses.overflowed() > 0) {
      lost.add("lost " + losses.overflowed() + " records to a full buffer");
    }
    if (losses.dropped() > 0) {
      lost.add("reports " + losses.dropped() + " samples dropped");
    }
    if (!lost.isEmpty()) {
      warnings.add(
          "profiles with lost samples",
          "%s: perf %s; record with a lower -F or a larger -m"
              .formatted(path, String.join(" and ", lost)));
    }
    return profile.build(setting.features.recording());
  }
}
