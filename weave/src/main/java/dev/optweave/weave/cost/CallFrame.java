package dev.optweave.weave.cost;

import dev.optweave.binary.flow.Function;
import dev.optweave.weave.anchor.Anchors;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.loops.MachineLoop;
import dev.optweave.weave.selection.Focus;
import org.jspecify.annotations.Nullable;

/** A step of a call path. There is one object for each, whatever lanes and time are counted. */
public final class CallFrame {
  /** What a frame stands for. */
  public sealed interface Place {}

  /** A function (scope 0), or one call that was inlined into it. */
  public record InScope(CodeModule module, Function function, int scope) implements Place {}

  public record InLoop(CodeModule module, MachineLoop loop) implements Place {}

  /** Every inlined copy of a function. Only bottom-up trees have these. */
  public record InCallee(CodeModule module, String key) implements Place {}

  /** Code that is not here: a function that only the recorder named, or all of an image. */
  public record Outside(Routine routine) implements Place {}

  private final int id;
  private final Image image;
  private final Place place;

  /** Itself, or for a merged frame the first of those that it stands for. */
  private final Place sample;

  private final CallFrame merged;

  CallFrame(int id, Image image, Place place, Place sample, @Nullable CallFrame merged) {
    this.id = id;
    this.image = image;
    this.place = place;
    this.sample = sample;
    this.merged = merged == null ? this : merged;
  }

  /** Valid until the workspace is reloaded. */
  public int id() {
    return id;
  }

  public Image image() {
    return image;
  }

  public Place place() {
    return place;
  }

  public boolean isInlined() {
    return sample instanceof InScope it && it.scope > 0;
  }

  /** A function's whole name; "loop at heat.c:12"; or for code without a name, the image's. */
  public String name() {
    return switch (sample) {
      case InScope it -> it.module.scopeName(it.function, it.scope);
      case InLoop it -> loopName(it.module, it.loop);
      case InCallee it -> it.key;
      case Outside it -> it.routine.name();
    };
  }

  /** Where the function is declared or the loop starts, among the files of the image's module. */
  public Position position() {
    return switch (sample) {
      case InScope it when it.scope == 0 -> it.module.start(it.function);
      case InScope it -> it.module.attribution(it.function).declared(it.scope);
      case InLoop it -> it.loop.position();
      case InCallee _, Outside _ -> Position.UNKNOWN;
    };
  }

  /** What selects it in the image's module; null where the code is not here. */
  public @Nullable Focus focus() {
    return switch (place) {
      case InScope it when it.scope == 0 ->
          new Focus.Function(new Anchors(it.module).of(it.function, 0));
      case InScope it -> new Focus.InlinedCall(new Anchors(it.module).of(it.function, it.scope));
      case InLoop it -> new Focus.Loop(new Anchors(it.module).of(it.loop));
      case InCallee it -> new Focus.Callee(it.key);
      case Outside _ -> null;
    };
  }

  /** The frame that stands for it in a bottom-up tree. */
  public CallFrame merged() {
    return merged;
  }

  private static String loopName(CodeModule module, MachineLoop loop) {
    if (!loop.position().isKnown()) {
      return "loop " + loop.label();
    }
    String file = module.sources().name(loop.position().file());
    return "loop at " + file.substring(file.lastIndexOf('/') + 1) + ":" + loop.position().line();
  }
}
