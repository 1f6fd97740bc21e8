package dev.optweave.query.report;

import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Focus;
import org.jspecify.annotations.Nullable;

/**
 * An instance of a source loop in brief.
 *
 * @param instance the key that asks for its report
 * @param inlinedAt the call in the function through which it came
 */
public record LoopEntry(
    String instance,
    Name function,
    @Nullable Place inlinedAt,
    @Nullable Place place,
    @Nullable String source,
    String summary,
    @Nullable Badge badge,
    Focus focus) {

  static LoopEntry of(LoopInstance instance) {
    CodeModule code = instance.report().code();
    Attribution attribution = code.attribution(instance.function());
    int call = instance.anatomy().scope();
    while (call > 0 && attribution.parent(call) > 0) {
      call = attribution.parent(call);
    }
    return new LoopEntry(
        instance.key(),
        Name.of(code.names().of(instance.function())),
        call == 0 ? null : Place.of(code, attribution.callSite(call)),
        Place.of(code, instance.position()),
        Place.textOf(code, instance.position()),
        instance.report().summary(),
        Badge.of(instance.report()),
        instance.focus());
  }
}
