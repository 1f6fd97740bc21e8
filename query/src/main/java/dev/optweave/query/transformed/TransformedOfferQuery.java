package dev.optweave.query.transformed;

import dev.optweave.query.Query;
import dev.optweave.weave.Workspace;

/** Whether a module has any transformed source. It reads none. */
public record TransformedOfferQuery(String module)
    implements Query<TransformedOfferQuery.TransformedOffer> {

  public record TransformedOffer(boolean exists) {}

  @Override
  public TransformedOffer answer(Workspace workspace) {
    return new TransformedOffer(workspace.explore(module).transformed().exist());
  }
}
