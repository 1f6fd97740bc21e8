package dev.optweave.query.advise;

import dev.optweave.capture.trial.Edit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Steps that are taken together, of which at most one edits a file. */
public record Change(List<Step> steps) {
  public static final Change NONE = new Change(List.of());

  /** Leaves out the steps that are null, as they don't apply. */
  public static Change of(@Nullable Step... steps) {
    return new Change(Arrays.stream(steps).filter(Objects::nonNull).toList());
  }

  public Change and(@Nullable Step step) {
    return step == null
        ? this
        : new Change(Stream.concat(steps.stream(), Stream.of(step)).toList());
  }

  public Change replacing(Step step, List<Step> others) {
    return new Change(
        steps.stream().flatMap(it -> it.equals(step) ? others.stream() : Stream.of(it)).toList());
  }

  public List<String> flags() {
    return steps.stream().flatMap(step -> step.flags().stream()).distinct().toList();
  }

  public @Nullable Edit edit() {
    return steps.stream().map(Step::edit).filter(Objects::nonNull).findFirst().orElse(null);
  }

  /** Its paths start at the working folder. */
  public @Nullable String patch() {
    return edit() instanceof Edit edit ? edit.patch(Path.of("").toAbsolutePath()) : null;
  }

  public boolean canBeTried() {
    return !steps.isEmpty() && steps.stream().allMatch(Step::canBeTried);
  }

  public Risk risk() {
    return steps.stream().map(Step::risk).max(Comparator.naturalOrder()).orElse(Risk.NONE);
  }

  /** One sentence, which ends with the flags so that they can be copied. */
  public String text() {
    List<String> parts = new ArrayList<>();
    steps.stream()
        .filter(step -> step.edit() != null || step.flags().isEmpty())
        .forEach(step -> parts.add(step.text()));
    if (!flags().isEmpty()) {
      parts.add("compile with " + String.join(" ", flags()));
    }
    String text = String.join(", and ", parts);
    return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }

  public String dangers() {
    String all =
        steps.stream()
            .sorted(Comparator.comparing(Step::risk).reversed())
            .map(Step::danger)
            .filter(it -> !it.isEmpty())
            .distinct()
            .collect(Collectors.joining(" "));
    boolean keepsResults =
        steps.stream().allMatch(it -> it.risk() == Risk.NONE || it.risk() == Risk.ERROR_REPORTING);
    return (keepsResults ? "Results stay the same. " + all : all).strip();
  }
}
