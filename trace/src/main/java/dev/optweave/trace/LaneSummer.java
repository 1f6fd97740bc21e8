package dev.optweave.trace;

import java.util.HashMap;
import java.util.Map;

/** Sums a lane's calls and their bytes as they come, and keeps no events. */
final class LaneSummer extends LaneBuilder {
  private final RegionSums sums;
  private final Map<Long, Integer> postingRegions = new HashMap<>();

  LaneSummer(Shared shared, RegionSums sums) {
    super(shared, sums);
    this.sums = sums;
  }

  @Override
  public void describe(String details) {}

  @Override
  public void send(long time, int receiver, long communicator, int tag, long bytes, long request) {
    addBytes(time, stack.innermostRegion(), bytes);
  }

  @Override
  public void posted(long time, long request) {
    advance(time);
    postingRegions.put(request, stack.innermostRegion());
  }

  @Override
  public void receive(long time, int sender, long communicator, int tag, long bytes, long request) {
    addBytes(time, postingRegion(request), 0);
  }

  @Override
  public void collective(
      long time, EventKind operation, long communicator, int root, long bytes, long request) {
    addBytes(time, postingRegion(request), bytes);
  }

  @Override
  public void transfer(long time, EventKind kind, int peer, long bytes) {
    addBytes(time, stack.innermostRegion(), bytes);
  }

  @Override
  public void sendCompleted(long time, long request) {
    advance(time);
  }

  @Override
  public void sync(long time, EventKind kind, long key) {
    advance(time);
  }

  @Override
  public void value(long time, int counter, double value) {
    advance(time);
  }

  private int postingRegion(long request) {
    Integer region = request == NONE ? null : postingRegions.remove(request);
    return region == null ? stack.innermostRegion() : region;
  }

  private void addBytes(long time, int region, long bytes) {
    advance(time);
    if (region != NONE) {
      sums.of(region).bytes += bytes;
    }
  }
}
