package dev.optweave.trace;

/** Reads one format. Lanes can be read in any order, at once, and by different machines. */
public interface TraceReader {
  Definitions definitions();

  /**
   * Gives the events of one lane to a sink. Damage that leaves the other lanes readable is told to
   * the sink, not thrown.
   *
   * @param lane an index into the lanes of the definitions
   */
  void read(int lane, TraceSink sink);
}
