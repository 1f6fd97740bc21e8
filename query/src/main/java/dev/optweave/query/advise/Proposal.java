package dev.optweave.query.advise;

import dev.optweave.query.advise.trial.Experiment;
import dev.optweave.query.advise.trial.Tested;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A piece of advice as a rule puts it together, before any trial. */
public final class Proposal {
  private final String kind;
  private final String gain;
  private final Site site;
  private final String summary;
  private final List<Evidence> evidence = new ArrayList<>();
  private Change change = Change.NONE;
  private @Nullable Double share;
  private int rank;
  private @Nullable Experiment experiment;

  /**
   * Starts without evidence or a change.
   *
   * @param kind what is wrong, such as "scalar-loop"; docs/advise.md lists these
   * @param gain what the change brings, such as "vectorization"
   * @param summary what is wrong, in a sentence without a full stop
   */
  public Proposal(String kind, String gain, Site site, String summary) {
    this.kind = kind;
    this.gain = gain;
    this.site = site;
    this.summary = summary;
  }

  public Proposal because(Evidence.Basis basis, String text) {
    evidence.add(new Evidence(basis, text));
    return this;
  }

  /** The change that is likeliest to help. Without one, it is shown only if a trial finds one. */
  public Proposal advising(Change likeliest) {
    change = likeliest;
    return this;
  }

  /** The measured part of the whole cost that is at stake, from 0 to 1. It decides the order. */
  public Proposal costing(@Nullable Double measuredShare) {
    share = measuredShare;
    return this;
  }

  /** Orders those without a measured cost: the lowest comes first. */
  public Proposal ranked(int place) {
    rank = place;
    return this;
  }

  public Proposal triedBy(@Nullable Experiment how) {
    experiment = how;
    return this;
  }

  /** Names it among a subject's advice, also after a rebuild that moves no line. */
  public String id() {
    return site.brief().isEmpty() ? kind : kind + "@" + site.brief();
  }

  public Site site() {
    return site;
  }

  public Change change() {
    return change;
  }

  public @Nullable Experiment experiment() {
    return experiment;
  }

  boolean isAdvised() {
    return !change.steps().isEmpty();
  }

  static Comparator<Proposal> order() {
    return Comparator.comparingDouble((Proposal it) -> it.share == null ? 0 : -it.share)
        .thenComparing(it -> !it.isAdvised())
        .thenComparingInt(it -> it.rank);
  }

  /** With what trials made of it, if there were any. */
  public Advice advice(@Nullable Tested tested) {
    Change chosen = tested == null || tested.working() == null ? change : tested.working();
    // The cause, and what the compiler said, are not those of a loop around it.
    Site at = tested == null || tested.site() == null ? site : tested.site();
    return new Advice(
        id(),
        kind,
        gain,
        at.equals(site) ? summary : summary.replaceFirst(":.*", ""),
        at.module(),
        at.symbol(),
        at.name(),
        at.file(),
        at.line(),
        at.source(),
        share == null ? null : Math.round(1e4 * share) / 1e4,
        evidence.stream()
            .filter(it -> at.equals(site) || it.basis() != Evidence.Basis.RECORDED)
            .toList(),
        chosen.text(),
        chosen.flags(),
        chosen.patch(),
        chosen.risk(),
        chosen.dangers(),
        experiment != null && experiment.unit().kept() != null,
        tested != null && tested.isVerified(),
        tested == null ? null : tested.outcome(),
        tested == null ? List.of() : tested.attempts(),
        tested == null ? null : tested.timing());
  }
}
