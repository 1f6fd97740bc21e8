package dev.optweave.query.diff;

import dev.optweave.binary.flow.Function;
import dev.optweave.compiler.remarks.Outcome;
import dev.optweave.compiler.remarks.Topic;
import dev.optweave.core.names.Demangler;
import dev.optweave.weave.code.Attribution;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.diff.Comparison;
import dev.optweave.weave.diff.Identities;
import dev.optweave.weave.remarks.Placed;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The calls that some instructions make, and those that were inlined to make them. */
final class CallSites {
  private static final String POINTER = "a function through a pointer";

  private static final int LONG_REMARK = 120;
  private static final Pattern REASON =
      Pattern.compile("(?:not inlinable: .*, |.* (?=because ))([^,<>\\]]+(?:\\(.*\\))?)");

  /** A call in the source. Its line is as the new build counts. */
  private record Site(String callee, int line) {}

  /** A call that was made, at its place in its own build. */
  record Call(String callee, String name, Function caller, Position position) {}

  private final Comparison comparison;
  private final boolean isOld;
  private final CodeModule module;
  private final Map<Site, Call> made = new LinkedHashMap<>();
  private final Set<Site> inlined = new HashSet<>();
  private final Set<String> madeCallees = new HashSet<>();
  private final Set<String> inlinedCallees = new HashSet<>();

  CallSites(Comparison comparison, boolean isOld) {
    this.comparison = comparison;
    this.isOld = isOld;
    module = comparison.side(isOld);
  }

  /** Adds a function's calls among some of its rows, and what was inlined there into a scope. */
  CallSites add(Function function, int within, IntStream rows) {
    Attribution attribution = module.attribution(function);
    BitSet picked = new BitSet();
    BitSet scopes = new BitSet();
    rows.forEach(
        row -> {
          picked.set(function.body().position(row));
          scopes.set(attribution.scopeOf(row));
        });
    for (int scope = scopes.length() - 1; scope >= 0; scope = scopes.previousSetBit(scope - 1)) {
      if (scope != within && attribution.contains(within, scope)) {
        scopes.set(attribution.parent(scope));
        String callee = comparison.identities().of(module, function, scope);
        if (!isWrapper(callee, attribution.declared(scope))) {
          inlined.add(site(callee, attribution.callSite(scope)));
          inlinedCallees.add(callee);
        }
      }
      module
          .calls()
          .from(function, scope)
          .filter(row -> picked.get(function.body().position(row)))
          .forEach(row -> addCall(function, row));
    }
    return this;
  }

  boolean isEmpty() {
    return made.isEmpty();
  }

  /** The calls made here that the other build inlined. */
  List<Call> inlinedBy(CallSites other) {
    return made.entrySet().stream()
        .filter(
            it ->
                other.madeCallees.contains(it.getKey().callee)
                    ? other.inlined.contains(it.getKey())
                        && !other.made.containsKey(it.getKey())
                        && !inlined.contains(it.getKey())
                    : other.inlinedCallees.contains(it.getKey().callee))
        .map(Map.Entry::getValue)
        .sorted(
            Comparator.comparing(
                it ->
                    !it.position.isKnown() || module.sources().isSystemHeader(it.position.file())))
        .toList();
  }

  /** The calls made here of functions that the other build neither calls nor inlines. */
  List<Call> unknownTo(CallSites other) {
    return made.values().stream()
        .filter(
            it ->
                !other.madeCallees.contains(it.callee) && !other.inlinedCallees.contains(it.callee))
        .toList();
  }

  /** That these calls are made and no longer inlined, or in the old build the other way round. */
  Detail inlining(List<Call> calls) {
    Detail.Quote quote =
        calls.stream()
            .limit(3)
            .map(this::refusal)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    return Detail.ofCallees(
        isOld ? Change.INLINING_GAINED : Change.INLINING_LOST,
        isOld ? "now inlines" : "no longer inlines",
        names(calls),
        quote);
  }

  static List<String> names(List<Call> calls) {
    return calls.stream().map(Call::name).toList();
  }

  private Detail.@Nullable Quote refusal(Call call) {
    String name = call.name.substring(call.name.lastIndexOf(':') + 1);
    return module.remarks().atLine(call.position.file(), call.position.line()).stream()
        .filter(
            it -> it.remark().topic() == Topic.INLINING && it.remark().outcome() == Outcome.REFUSED)
        .filter(it -> it.remark().text().contains(name))
        // gcc's early inliner defers to the later one, whose reason is the one that counts.
        .max(
            Comparator.comparing(
                    (Placed it) ->
                        it.function() instanceof Function in && in.index() == call.caller.index())
                .thenComparing(it -> !it.remark().text().contains("early")))
        .map(it -> new Detail.Quote(Detail.Side.of(isOld), reason(it.remark().text(), call), null))
        .orElse(null);
  }

  /**
   * The C library's headers wrap strchr, memcpy and others in inline functions of the same name.
   */
  private boolean isWrapper(String callee, Position declared) {
    return !callee.startsWith("_Z")
        && !callee.contains("::")
        && declared.isKnown()
        && module.sources().isSystemHeader(declared.file());
  }

  /** Compilers spell out both functions, which in C++ buries the reason. */
  private static String reason(String text, Call call) {
    Matcher reason = REASON.matcher(text);
    return text.length() > LONG_REMARK && reason.matches()
        ? "%s … %s".formatted(Detail.shortName(call.name), reason.group(1))
        : text;
  }

  private void addCall(Function function, int row) {
    Function target = module.calls().callee(row);
    // The rest of a function that was inlined in part is no call of it.
    if (target != null && target.symbol().contains(".part.")) {
      return;
    }
    String callee =
        Objects.requireNonNullElse(comparison.identities().ofCallee(module, row), POINTER);
    String name = target != null ? module.names().of(target) : Demangler.demangle(callee);
    Position at = module.attribution(function).position(row);
    made.putIfAbsent(
        site(callee, at),
        new Call(callee, callee.equals(POINTER) ? POINTER : Identities.plain(name), function, at));
    madeCallees.add(callee);
  }

  private Site site(String callee, Position at) {
    return new Site(callee, (isOld ? comparison.sources().moved(at) : at).line());
  }
}
