package dev.optweave.query;

import dev.optweave.weave.Workspace;

/** A question. Each is a record of its parameters, so that every surface asks it the same way. */
public interface Query<A> {
  A answer(Workspace workspace);
}
