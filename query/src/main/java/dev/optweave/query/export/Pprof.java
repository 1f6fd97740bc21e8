package dev.optweave.query.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.optweave.binary.dwarf.Declaration;
import dev.optweave.core.Interned;
import dev.optweave.core.LoadedFile;
import dev.optweave.profile.Event;
import dev.optweave.query.hot.Measure;
import dev.optweave.weave.ModuleEntry;
import dev.optweave.weave.cost.Costs;
import dev.optweave.weave.cost.Image;
import dev.optweave.weave.cost.Line;
import dev.optweave.weave.cost.Routine;
import dev.optweave.weave.cost.Sites;
import dev.optweave.weave.cost.StackCosts;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A gzipped profile.proto with its functions, lines and inlined calls, so that pprof needs no
 * binary. Addresses are link-time, so each mapping starts at 0. Ids count from 1.
 */
final class Pprof {
  // The fields of the message Profile. Those of the small messages are numbered where they are set.
  private static final int SAMPLE_TYPE = 1;
  private static final int SAMPLE = 2;
  private static final int MAPPING = 3;
  private static final int LOCATION = 4;
  private static final int FUNCTION = 5;
  private static final int STRING_TABLE = 6;
  private static final int DURATION_NANOS = 10;
  private static final int COMMENT = 13;
  private static final int DEFAULT_SAMPLE_TYPE = 14;

  private static final long MAPPING_LIMIT = 1L << 48;

  private record Function(String name, String symbol, String file) {}

  private final Measure measure;
  private final Costs costs;
  private final Sites sites;
  private final Map<Routine, String> names;
  private final Message profile = new Message();
  private final Interned<String> strings = new Interned<>();
  private final Interned<Image> images = new Interned<>();
  private final Interned<Function> functions = new Interned<>();

  Pprof(Measure measure) {
    this.measure = measure;
    costs = measure.costs();
    sites = costs.sites();
    sites.resolveLines();
    names = sites.routineNames();
    strings.intern("");
    // The first mapping is taken for the program's.
    sites.images().stream()
        .filter(it -> it.entry() != null && it.entry().role() == ModuleEntry.Role.OPENED)
        .forEach(images::intern);
  }

  void write(OutputStream file) throws IOException {
    GZIPOutputStream zipped = new GZIPOutputStream(file);
    OutputStream out = new BufferedOutputStream(zipped);
    addHeader();
    StackCosts stacks = costs.stacks();
    BitSet located = new BitSet();
    for (int stack = 0; stack < stacks.size(); stack++) {
      if (!located.get(stacks.frame(stack))) {
        located.set(stacks.frame(stack));
        addLocation(stacks.frame(stack));
      }
      addSample(stacks, stack);
      profile.drainTo(out);
    }
    images.list().forEach(this::addMapping);
    functions.list().forEach(this::addFunction);
    strings.list().forEach(text -> profile.bytes(STRING_TABLE, text.getBytes(UTF_8)));
    profile.drainTo(out);
    out.flush();
    zipped.finish();
  }

  /** A sampled event has two values: its samples, then their weight. */
  private void addHeader() {
    for (int index : measure.events()) {
      Event event = costs.events().get(index);
      if (isSampled(index)) {
        addType(event.name() + "_samples", "count");
      }
      addType(event.name(), event.unit() == Event.Unit.NANOSECONDS ? "nanoseconds" : "count");
    }
    profile.number(DEFAULT_SAMPLE_TYPE, strings.intern(costs.events().get(measure.event()).name()));
    profile.number(DURATION_NANOS, costs.durationNanos());
    if (measure.events().stream().anyMatch(costs::areStacksInferred)) {
      profile.number(COMMENT, strings.intern("The stacks of simulated events are inferred."));
    }
  }

  private void addType(String name, String unit) {
    profile.message(
        SAMPLE_TYPE, new Message().number(1, strings.intern(name)).number(2, strings.intern(unit)));
  }

  private void addSample(StackCosts stacks, int stack) {
    if (measure.events().stream().allMatch(event -> stacks.samples(stack, event) == 0)) {
      return;
    }
    Message locations = new Message();
    for (int at = stack; at >= 0; at = stacks.caller(at)) {
      locations.varint(stacks.frame(at) + 1L);
    }
    Message values = new Message();
    for (int event : measure.events()) {
      if (isSampled(event)) {
        values.varint(stacks.samples(stack, event));
      }
      values.varint(stacks.weight(stack, event));
    }
    profile.message(SAMPLE, new Message().message(1, locations).message(2, values));
  }

  private void addLocation(int frame) {
    Message location =
        new Message()
            .number(1, frame + 1L)
            .number(2, images.intern(sites.image(frame)) + 1L)
            .number(3, Math.max(0, sites.address(frame)));
    List<@Nullable Line> lines = sites.lines(frame);
    List<Declaration> inlined = sites.inlined(frame);
    Routine routine = sites.routine(frame);
    for (int level = 0; level <= inlined.size(); level++) {
      Declaration callee = level < inlined.size() ? inlined.get(level) : null;
      String name =
          callee == null ? Objects.requireNonNull(names.get(routine)) : callee.qualifiedName();
      String symbol = callee == null ? routine.symbol() : callee.linkageName();
      Line line = level < lines.size() ? lines.get(level) : null;
      Function function =
          new Function(
              name, Objects.requireNonNullElse(symbol, name), line == null ? "" : line.file());
      location.message(
          4,
          new Message()
              .number(1, functions.intern(function) + 1L)
              .number(2, line == null ? 0 : line.line()));
    }
    profile.message(LOCATION, location);
  }

  private void addMapping(Image image) {
    LoadedFile file = Objects.requireNonNullElse(image.file(), new LoadedFile(image.name(), null));
    Message mapping =
        new Message()
            .number(1, images.intern(image) + 1L)
            .number(3, MAPPING_LIMIT)
            .number(5, strings.intern(file.path()))
            .number(6, strings.intern(Objects.requireNonNullElse(file.buildId(), "")));
    // It has functions, file names, line numbers and inlined frames.
    for (int field = 7; field <= 10; field++) {
      mapping.number(field, 1);
    }
    profile.message(MAPPING, mapping);
  }

  private void addFunction(Function function) {
    profile.message(
        FUNCTION,
        new Message()
            .number(1, functions.intern(function) + 1L)
            .number(2, strings.intern(function.name))
            .number(3, strings.intern(function.symbol))
            .number(4, strings.intern(function.file)));
  }

  private boolean isSampled(int event) {
    return costs.events().get(event).basis() != Event.Basis.SIMULATED;
  }
}
