package dev.optweave.weave.trace;

/** One C++ object, from its constructor or first call to its destructor or last call. */
public final class TracedObject {
  private final String className;
  private final long address;
  private final int lane;
  private final long firstCall;
  private final long start;
  private final boolean constructed;
  private long end;
  private boolean destroyed;

  TracedObject(
      String className, long address, int lane, long firstCall, long start, boolean constructed) {
    this.className = className;
    this.address = address;
    this.lane = lane;
    this.firstCall = firstCall;
    this.start = start;
    this.constructed = constructed;
  }

  public String className() {
    return className;
  }

  public long address() {
    return address;
  }

  /** The lane of its first call. */
  public int lane() {
    return lane;
  }

  public long firstCall() {
    return firstCall;
  }

  public long start() {
    return start;
  }

  public long end() {
    return end;
  }

  /** Whether its constructor was seen. One that was inlined is not. */
  public boolean isConstructed() {
    return constructed;
  }

  public boolean isDestroyed() {
    return destroyed;
  }

  void used(long until, boolean byDestructor) {
    end = Math.max(Math.max(end, start), until);
    destroyed |= byDestructor;
  }
}
