package dev.optweave.weave.cost;

import dev.optweave.core.Lazy;
import dev.optweave.profile.Profile;
import dev.optweave.weave.Recent;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Binaries;

/** What is kept of one profile's join: its frames' places, and the costs of recent scopes. */
public final class Ledger {
  final Profile profile;
  final Sites sites;
  final CallFrames callFrames;
  private final Lazy<Costs> whole = new Lazy<>(() -> new Costs(this, Scope.whole(null)));
  private final Recent narrowed = new Recent();

  public Ledger(Profile profile, Binaries binaries) {
    this.profile = profile;
    sites = new Sites(profile.frames(), binaries);
    callFrames = new CallFrames(sites);
  }

  public Costs costs(Scope scope) {
    return scope.lanes().isEmpty() && scope.window() == null
        ? whole.get()
        : narrowed.get(scope, Costs.class, () -> new Costs(this, scope));
  }
}
