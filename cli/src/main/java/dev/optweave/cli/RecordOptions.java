package dev.optweave.cli;

import dev.optweave.capture.record.Plan;
import dev.optweave.capture.run.Sampler;
import dev.optweave.cli.usage.Arguments;
import dev.optweave.cli.usage.Option;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the options of `record` into a plan. */
final class RecordOptions {
  static final Set<Option> ALL =
      Set.of(
          Option.REPEAT,
          Option.SAMPLER,
          Option.EVENTS,
          Option.FREQUENCY,
          Option.CALL_GRAPH,
          Option.SIMULATE);

  private static final int MOST_REPEATS = 10_000;
  private static final int HIGHEST_FREQUENCY = 100_000;
  private static final int MOST_EVENTS = 32;
  private static final String SOFTWARE_EVENTS = ".*-(clock|faults|switches|migrations)|faults|cs";

  private RecordOptions() {}

  static Plan plan(Arguments arguments) {
    List<String> events =
        arguments.all(Option.EVENTS).stream().flatMap(RecordOptions::events).toList();
    String callGraph = Objects.requireNonNullElse(arguments.value(Option.CALL_GRAPH), "dwarf");
    if (!callGraph.matches("dwarf(,[1-9][0-9]{1,4})?|fp|lbr|none")) {
      throw arguments.error(
          "--call-graph takes dwarf, dwarf,BYTES, fp, lbr or none, not '" + callGraph + "'");
    } else if (events.size() > MOST_EVENTS) {
      throw arguments.error("--events takes at most " + MOST_EVENTS + " events");
    }
    return new Plan(
        sampler(arguments),
        events,
        positive(arguments, Option.FREQUENCY, HIGHEST_FREQUENCY, 0),
        callGraph,
        positive(arguments, Option.REPEAT, MOST_REPEATS, 1),
        arguments.has(Option.SIMULATE),
        TraceOptions.tracing(arguments));
  }

  /** Events that were asked for are never replaced by the timer's. */
  private static @Nullable Sampler sampler(Arguments arguments) {
    Sampler sampler = arguments.choice(Option.SAMPLER, Sampler.class);
    if (arguments.has(Option.EVENTS) && sampler != null && sampler != Sampler.PERF) {
      throw arguments.error("--events needs perf as the sampler");
    }
    boolean asksForSamples = arguments.has(Option.FREQUENCY) || arguments.has(Option.CALL_GRAPH);
    boolean onlyTraces = sampler == null && arguments.has(Option.TRACE) && !asksForSamples;
    return arguments.has(Option.EVENTS) ? Sampler.PERF : onlyTraces ? Sampler.NONE : sampler;
  }

  /**
   * A bare name is counted in user code, as precisely as it can be. All else goes to perf as it is.
   */
  private static Stream<String> events(String list) {
    if (list.contains("/") || list.contains("{")) {
      return Stream.of(list);
    }
    return Stream.of(list.split(",", -1))
        .map(
            name ->
                name.contains(":") ? name : name + (name.matches(SOFTWARE_EVENTS) ? ":u" : ":uP"));
  }

  private static int positive(Arguments arguments, Option option, int most, int otherwise) {
    String text = arguments.value(option);
    if (text != null && !(text.matches("[1-9][0-9]{0,8}") && Integer.parseInt(text) <= most)) {
      throw arguments.error(
          "%s takes a number from 1 to %d, not '%s'".formatted(option.word(), most, text));
    }
    return text == null ? otherwise : Integer.parseInt(text);
  }
}
