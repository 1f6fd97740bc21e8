package dev.optweave.cli;

import dev.optweave.cli.SummaryCommand.Fact;
import dev.optweave.cli.text.Amounts;
import dev.optweave.cli.text.Table;
import dev.optweave.core.LoadedFile;
import dev.optweave.profile.Losses;
import dev.optweave.profile.Recording;
import dev.optweave.query.hot.EventRow;
import dev.optweave.query.summary.ProfileSummary;
import dev.optweave.query.summary.ProfileSummary.ModuleCost;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The facts that the summary of a profile shows. */
final class ProfileText {
  private static final int MOST_FILES = 12;

  private final List<Fact> facts = new ArrayList<>();

  private ProfileText() {}

  static List<Fact> facts(ProfileSummary profile, boolean isOfRun) {
    ProfileText text = new ProfileText();
    text.addOrigin(profile, isOfRun);
    text.add("", "");
    text.addSamples(profile);
    text.add("", "");
    text.addFiles(profile);
    return text.facts;
  }

  /** A run has told of its command and machine already. */
  private void addOrigin(ProfileSummary profile, boolean isOfRun) {
    Recording recording = profile.recording();
    add("recorded by", recording.tool());
    if (!isOfRun) {
      add("command", recording.command());
      add("host", recording.host());
      add("processor", recording.cpu());
    }
    add("processes", Table.grouped(profile.processes()));
    add("threads", Table.grouped(profile.threads()));
    add("profiled", profile.profiledSeconds() instanceof Double it ? Amounts.seconds(it) : null);
    add("callers", profile.hasCallers() ? "recorded" : "not recorded");
  }

  private void addSamples(ProfileSummary profile) {
    for (EventRow event : profile.events()) {
      add(event.name(), EventText.amount(event));
    }
    addPart("in the kernel", profile.kernelSamples());
    addPart("in unknown code", profile.unplacedSamples());
    Losses lost = profile.lost();
    addCount("lost", lost.overflowed(), "records that found the buffer full");
    addCount("lost", lost.dropped(), "samples that were dropped");
    addCount("throttled", lost.throttles(), "times");
    addCount("cut stacks", lost.cutStacks(), "samples");
  }

  private void addFiles(ProfileSummary profile) {
    List<ModuleCost> modules = profile.moduleCosts();
    for (ModuleCost it : modules.stream().limit(MOST_FILES).toList()) {
      String state =
          switch (it.match()) {
            case MISSING -> " (not here)";
            case DIFFERENT -> " (another build is here)";
            case AGE -> " (matched by age, for lack of a build id)";
            case BUILD_ID, GIVEN, NO_FILE -> "";
          };
      add("module", "%6s  %s%s".formatted(Amounts.percent(it.selfPercent()), it.module(), state));
    }
    addCount("", modules.size() - MOST_FILES, "more; --json lists all");
    for (LoadedFile file : profile.filesToFetch().stream().limit(MOST_FILES).toList()) {
      add("fetch", file.path());
      add("", file.buildId() == null ? null : "build id " + file.buildId());
    }
    addCount("", profile.filesToFetch().size() - MOST_FILES, "more; --json lists all");
  }

  /** Of the first event in the counts, which stands for time. */
  private void addPart(String what, Map<String, Long> counts) {
    Map.Entry<String, Long> first = counts.entrySet().iterator().next();
    addCount(what, first.getValue(), "samples of " + first.getKey());
  }

  private void addCount(String what, long count, String of) {
    add(what, count > 0 ? Table.grouped(count) + " " + of : null);
  }

  private void add(String what, @Nullable String value) {
    if (value != null) {
      facts.add(new Fact(what, value));
    }
  }
}
