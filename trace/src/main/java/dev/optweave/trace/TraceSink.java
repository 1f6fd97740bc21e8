package dev.optweave.trace;

/**
 * Takes the events of one lane, in the order of their times. A time is in nanoseconds from the
 * subject's origin, with the clocks already aligned. An event belongs to the innermost open call.
 * Ranks are those of MPI_COMM_WORLD, and a communicator has one number in all of its ranks.
 */
public interface TraceSink {
  /** In place of a region, site, rank or request. */
  int NONE = -1;

  /** The number that stands for a region. Asking takes a lock, so a reader keeps the answer. */
  int region(Region region);

  /** The number that stands for a call site, likewise. */
  int site(Site site);

  /** The number that stands for a counter, likewise. */
  int counter(Counter counter);

  /**
   * Opens a call. One of its first two arguments is the object, if the function is a method; only
   * the debug information tells which. They are 0 where they weren't recorded.
   */
  void enter(long time, int region, int site, long firstArgument, long secondArgument);

  /**
   * Ends the innermost open call of a region, and any calls inside it as unended. With {@link
   * #NONE}, ends the innermost call.
   */
  void leave(long time, int region);

  /** Attaches text to the open call, such as its arguments. */
  void describe(String details);

  /** An interval that needn't nest with the calls, such as a phase. These come in any order. */
  void span(long start, long end, int region, int site);

  /** A message leaves. The request is {@link #NONE} if the call blocks. */
  void send(long time, int receiver, long communicator, int tag, long bytes, long request);

  /** The request of a non-blocking send is found complete, in a wait or a test. */
  void sendCompleted(long time, long request);

  /** A non-blocking receive or collective starts. Its own event follows when it completes. */
  void posted(long time, long request);

  /** A message has arrived, with its actual sender and tag. */
  void receive(long time, int sender, long communicator, int tag, long bytes, long request);

  /** A collective has completed, in which this rank sent so many bytes. */
  void collective(
      long time, EventKind operation, long communicator, int root, long bytes, long request);

  /** Bytes move to or from another rank's window, or a file. A file has no peer. */
  void transfer(long time, EventKind kind, int peer, long bytes);

  /** Threads act on one another through something that the key names; see {@link EventKind}. */
  void sync(long time, EventKind kind, long key);

  /** An instant that has a name. */
  void mark(long time, int region);

  void value(long time, int counter, double value);

  /** The lane exists at this time, though nothing happens. */
  void alive(long time);

  /** From this time on, a region's calls are too frequent to be listed. */
  void throttled(long time, int region);

  /** Adds calls that were counted, but not listed. */
  void unlisted(UnlistedCalls calls);

  /** Adds sent messages that were counted, but not listed. */
  void unlisted(UnlistedMessages messages);

  /** A fact about the lane's process, such as its number of cells. */
  void metadata(String name, String value);

  /** What the lane is, if not a {@link LaneRole#THREAD}. */
  void role(LaneRole role);

  /** The most that aligning the clocks moved one of the lane's times. */
  void clockOffset(long nanos);

  void problem(Problem problem, long count);

  /** One line that names a file, what is wrong with it, and any remedy. */
  void warn(String message);
}
