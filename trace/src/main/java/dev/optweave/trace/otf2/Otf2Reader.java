package dev.optweave.trace.otf2;

import dev.optweave.core.FormatException;
import dev.optweave.core.InputException;
import dev.optweave.core.MappedFile;
import dev.optweave.trace.Definitions;
import dev.optweave.trace.LaneRole;
import dev.optweave.trace.Problem;
import dev.optweave.trace.TraceReader;
import dev.optweave.trace.TraceSink;
import dev.optweave.trace.otf2.GlobalDefinitions.Location;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;

/** An OTF2 archive: an anchor file, the global definitions, and two files for each location. */
public final class Otf2Reader implements TraceReader, Serializable {
  /** Another machine reads the definitions for itself. */
  private record Copy(Path anchorFile) implements Serializable {
    Object readResolve() {
      return new Otf2Reader(anchorFile);
    }
  }

  private static final int ACCELERATOR_STREAM = 2;
  private static final int METRICS_ONLY = 3;

  private final Path anchorFile;
  private final Anchor anchor;
  private final GlobalDefinitions global;
  private final Topology topology;

  public Otf2Reader(Path anchorFile) {
    this.anchorFile = anchorFile;
    try {
      anchor = Anchor.read(anchorFile);
      global = new GlobalDefinitions(anchor);
    } catch (NoSuchFileException e) {
      throw new InputException(
          "%s: needs %s beside it; copy the trace's whole folder"
              .formatted(anchorFile, e.getFile()),
          e);
    } catch (IOException e) {
      throw new InputException(anchorFile + ": can't be read: " + reason(e), e);
    }
    topology = new Topology(global);
  }

  public static boolean isAnchor(Path path) {
    return MappedFile.head(path).startsWith("OTF2\0", 2);
  }

  @Override
  public Definitions definitions() {
    return new Definitions(
        "OTF2",
        anchor.creator(),
        topology.lanes.stream().map(Topology.Placed::lane).toList(),
        topology.processNames,
        List.of());
  }

  @Override
  public void read(int lane, TraceSink sink) {
    Topology.Placed placed = topology.lanes.get(lane);
    Location location = placed.location();
    switch (location.type()) {
      case ACCELERATOR_STREAM -> sink.role(LaneRole.ACCELERATOR);
      case METRICS_ONLY -> sink.role(LaneRole.ANNOTATIONS);
      default -> {}
    }
    Path events = anchor.events(location.id());
    try (Records in = new Records(events, anchor.eventChunkBytes())) {
      LocalDefinitions local = localDefinitions(location, sink);
      References references = new References(global, local, topology, placed.lane().rank(), sink);
      new EventDecoder(in, global, local.clock(), references, sink).read();
    } catch (NoSuchFileException _) {
      if (location.events() != 0) {
        sink.problem(Problem.MISSING_LANE, 1);
        sink.warn("%s: is missing; it holds lane %s".formatted(events, placed.lane().key()));
      }
    } catch (IOException e) {
      sink.problem(Problem.CUT_OFF, 1);
      sink.warn(events + ": can't be read: " + reason(e));
    } catch (FormatException e) {
      sink.problem(Problem.CUT_OFF, 1);
      sink.warn(String.valueOf(e.getMessage()));
    }
  }

  private Object writeReplace() {
    return new Copy(anchorFile);
  }

  private LocalDefinitions localDefinitions(Location location, TraceSink sink) throws IOException {
    LocalDefinitions local = new LocalDefinitions();
    Path path = anchor.definitions(location.id());
    if (Files.exists(path)) {
      local.read(path, anchor.definitionChunkBytes());
    } else if (anchor.creator().startsWith("Score-P")) { // Other writers may need none.
      sink.warn(path + ": is missing, so this lane's names and times may be wrong");
    }
    return local;
  }

  private static String reason(IOException e) {
    return e instanceof AccessDeniedException denied
        ? "no permission for " + denied.getFile()
        : String.valueOf(e.getMessage());
  }
}
