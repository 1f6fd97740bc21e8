package dev.optweave.trace.analysis;

import dev.optweave.core.Lazy;
import dev.optweave.core.Parallel;
import dev.optweave.trace.Problem;
import dev.optweave.trace.Trace;
import dev.optweave.trace.match.Links;
import dev.optweave.trace.match.Messages;
import dev.optweave.trace.match.Partners;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What follows from a trace as a whole. Each part is worked out on first use, and then kept. */
public final class Analysis {
  private final Trace trace;
  private final Lazy<Messages> messages;
  private final Lazy<Partners> links;
  private final Peers peers;
  private final Lazy<List<Waits>> waits = new Lazy<>(this::findWaits);
  private final Lazy<CriticalPath> criticalPath = new Lazy<>(() -> new CriticalPath(this));

  public Analysis(Trace trace) {
    this(trace, null);
  }

  /** Given peers, the trace is some processes of a larger one, and only waits and totals hold. */
  public Analysis(Trace trace, @Nullable Peers peers) {
    this.trace = trace;
    messages = new Lazy<>(() -> new Messages(trace));
    links = new Lazy<>(() -> Links.of(trace));
    this.peers = peers != null ? peers : new LocalPeers(trace, messages);
  }

  public Trace trace() {
    return trace;
  }

  Peers peers() {
    return peers;
  }

  public Messages messages() {
    return messages.get();
  }

  /** For each row of a lane's syncs, the sync that it answers, such as a lock's last release. */
  public Partners links() {
    return links.get();
  }

  /** Of a digest, only the longest of each total. */
  public Waits waits(int lane) {
    return waits.get().get(lane);
  }

  /** The lane at the end of a chain of waits, each of which lies {@link Waits#behind} the last. */
  public int rootCause(Wait wait) {
    if (trace.digest() instanceof Digest digest) {
      return digest.rootCauses().getOrDefault(wait, wait.causeLane());
    }
    Wait at = wait;
    // Where clocks contradict one another a chain may be a circle.
    for (int steps = trace.lanes().size();
        steps > 0 && waits(at.causeLane()).behind(at) instanceof Wait inner;
        steps--) {
      at = inner;
    }
    return at.causeLane();
  }

  public CriticalPath criticalPath() {
    trace.requireEvents("critical path");
    return criticalPath.get();
  }

  /** What reading and matching found wrong. */
  public Map<Problem, Long> problems() {
    Map<Problem, Long> all = trace.problems();
    all.putAll(messages().problems());
    return all;
  }

  private List<Waits> findWaits() {
    if (!(trace.digest() instanceof Digest digest)) {
      return WaitFinder.find(this);
    }
    return Parallel.map(
        digest.lanes().size(),
        lane -> {
          Waits.Builder longest = new Waits.Builder(trace.store());
          digest.lanes().get(lane).waits().values().forEach(it -> longest.add(it.longest()));
          return longest.build();
        });
  }
}
