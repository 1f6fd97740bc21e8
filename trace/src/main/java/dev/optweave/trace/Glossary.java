package dev.optweave.trace;

import java.io.Serializable;
import java.util.List;

/** The regions, call sites and counters of a trace, by their numbers. */
public record Glossary(List<Region> regions, List<Site> sites, List<Counter> counters)
    implements Serializable {
  public static final Glossary EMPTY = new Glossary(List.of(), List.of(), List.of());
}
