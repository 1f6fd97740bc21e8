package dev.optweave.weave.digest;

import dev.optweave.profile.Event;
import dev.optweave.profile.Frames;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The rows of a sampled profile's tables, which docs/scale.md describes. */
public final class SampleRows {
  public record EventRow(long event, String name, Event.Unit unit, Event.Basis basis)
      implements Serializable {}

  public record ThreadRow(long lane, String host, int rank, int pid, long thread, String name)
      implements Serializable {}

  /** The last four are those of a {@link Frames.Name}, whose address is then the value. */
  public record FrameRow(
      long frame,
      Frames.Kind kind,
      @Nullable String module,
      @Nullable String buildId,
      long value,
      @Nullable String functionName,
      String context,
      @Nullable String file,
      int line)
      implements Serializable {}

  public record StackRow(long stack, int depth, long frame, @Nullable Long caller)
      implements Serializable {}

  public record SampleRow(long lane, long event, long stack, long samples, long weight)
      implements Serializable {}

  /** The rows of one arc differ only in their events and weights. */
  public record ArcRow(
      long arc, long lane, long caller, long callee, long calls, long event, long weight)
      implements Serializable {}

  private SampleRows() {}
}
