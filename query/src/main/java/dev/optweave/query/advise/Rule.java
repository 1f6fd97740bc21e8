package dev.optweave.query.advise;

import java.util.List;

/** Looks for one kind of thing that is worth changing. List it in {@link Rules}. */
public interface Rule {
  /** Nothing where there is nothing to gain, or where the subject lacks what the rule reads. */
  List<Proposal> propose(Situation situation);
}
