package dev.optweave.weave.cost;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.core.Lane;
import dev.optweave.core.LoadedFile;
import dev.optweave.core.TimeWindow;
import dev.optweave.profile.Call;
import dev.optweave.profile.Event;
import dev.optweave.profile.Frames;
import dev.optweave.profile.Profile;
import dev.optweave.profile.Recording;
import dev.optweave.profile.Stacks;
import dev.optweave.testkit.Shell;
import dev.optweave.weave.ModuleEntry;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.selection.Resolver;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.subject.Binaries;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CostsTest {
  private record Sample(List<String> stack, int lane, long time, long weight) {}

  private record Present(List<ModuleEntry> main) implements Binaries {
    @Override
    public List<ModuleEntry> libraries() {
      return List.of();
    }

    @Override
    public Found find(LoadedFile file) {
      return new Found(Match.GIVEN, main.getFirst());
    }
  }

  private static final Recording RECORDING = new Recording("test", null, null, null, null);

  private final Profile.Builder profile = new Profile.Builder();
  private final int event = profile.event(new Event("e", Event.Unit.COUNT, Event.Basis.SAMPLED));

  @Property(seed = "1", tries = 100)
  void sumsAreThoseOfGoingThroughEachSample(@ForAll long seed) {
    Random random = new Random(seed);
    Profile.Builder built = new Profile.Builder();
    built.event(new Event("e", Event.Unit.COUNT, Event.Basis.SAMPLED));
    List<Sample> samples = new ArrayList<>();
    for (int time = 0; time < 60; time++) {
      List<String> names =
          random.ints(1 + random.nextInt(6), 0, 4).mapToObj(it -> "f" + it).toList();
      int stack = Stacks.NONE;
      for (String name : names) {
        Frames.Name place = new Frames.Name(name, "", "a.c", 1 + random.nextInt(2), -1);
        stack = built.stacks().add(stack, built.frames().addNamed(-1, place));
      }
      Sample sample = new Sample(names, random.nextInt(3), time, 1 + random.nextInt(99));
      built.sample(0, built.lane(new Lane("", sample.lane, 1, 1, "")), time, stack, sample.weight);
      samples.add(sample);
    }
    samples.removeIf(it -> it.lane == 2 || it.time < 5 || it.time >= 50);
    Costs costs =
        new Ledger(built.build(RECORDING), new Present(List.of()))
            .costs(new Scope(null, List.of("0-1"), new TimeWindow(5, 50)));

    assertThat(costs.whole().selfSamples(0)).isEqualTo(samples.size());
    assertThat(costs.routines().values().stream().mapToLong(it -> it.self(0)).sum())
        .isEqualTo(sum(samples, _ -> true));
    costs
        .routines()
        .forEach(
            (routine, cost) -> {
              String name = routine.name();
              assertThat(cost.self(0)).isEqualTo(sum(samples, it -> it.getLast().equals(name)));
              assertThat(cost.total(0)).isEqualTo(sum(samples, it -> it.contains(name)));
            });
    for (CallTree.Node outer : costs.callTree().topDown().children()) {
      for (CallTree.Node inner : outer.children()) {
        List<String> path = List.of(name(outer), name(inner));
        assertThat(inner.cost().self(0)).isEqualTo(sum(samples, path::equals));
        assertThat(inner.cost().total(0))
            .isEqualTo(sum(samples, it -> it.size() > 1 && it.subList(0, 2).equals(path)));
      }
    }
    for (CallTree.Node callee : costs.callTree().bottomUp().children()) {
      assertThat(callee.cost().total(0)).isEqualTo(sum(samples, it -> it.contains(name(callee))));
      for (CallTree.Node caller : callee.children()) {
        Predicate<List<String>> callsIt =
            it ->
                it.lastIndexOf(name(callee)) > 0
                    && it.get(it.lastIndexOf(name(callee)) - 1).equals(name(caller));
        assertThat(caller.cost().total(0)).isEqualTo(sum(samples, callsIt));
      }
    }
  }

  @Test
  void inlinedCallsAndLoopsAreFramesThatSelectTheirCode(@TempDir Path folder) {
    Shell shell = new Shell(folder);
    shell.write(
        "a.c",
        """
        #define INLINE static inline __attribute__((always_inline))
        INLINE void mark(void) { __asm__ volatile("hot: nop"); }
        INLINE void row(int n) {
          for (int j = 0; j < n; j++)
            mark();
        }
        void grid(int n) {
          for (int i = 0; i < n; i++) {
            __asm__ volatile("warm: nop");
            row(n - i);
          }
        }
        """);
    shell.run("gcc -O1 -g -shared -nostdlib a.c -o a.so");
    int file = profile.frames().addFile(new LoadedFile("/a.so", null));
    int lane = profile.lane(new Lane("", -1, 1, 1, ""));
    for (String label : List.of("hot", "hot", "warm")) {
      String address = shell.run("nm a.so | awk '$3 == \"%s\" {print $1}'".formatted(label));
      int frame =
          profile.frames().add(Frames.Kind.ADDRESS, file, Long.parseLong(address.strip(), 16));
      profile.sample(event, lane, 0, profile.stacks().add(Stacks.NONE, frame), 10);
    }
    int stray = profile.frames().add(Frames.Kind.ADDRESS, file, 1L << 40);
    profile.sample(event, lane, 0, profile.stacks().add(Stacks.NONE, stray), 1);
    Workspace workspace = Workspace.open(List.of(shell.path("a.so")), Workspace.Options.DEFAULT);
    CodeModule module = workspace.module("a.so");
    Costs costs =
        new Ledger(profile.build(RECORDING), new Present(workspace.subject(null).modules()))
            .costs(Scope.whole(null));

    List<CallTree.Node> path =
        Stream.<CallTree.Node>iterate(
                costs.callTree().topDown().children().getFirst(), it -> it.children().getFirst())
            .limit(5)
            .toList();
    assertThat(path)
        .map(it -> name(it) + " " + it.cost().self(0) + " " + it.cost().total(0))
        .containsExactly(
            "grid 0 30", "loop at a.c:8 10 30", "row 0 20", "loop at a.c:4 0 20", "mark 20 20");
    for (CallTree.Node node : path) {
      var selected = Resolver.resolve(module, Objects.requireNonNull(node.frame()).focus());
      assertThat(costs.of(selected).self(0)).as(name(node)).isEqualTo(node.cost().total(0));
    }
    assertThat(costs.in(module).lines(module.sources().id(shell.path("a.c").toString())).entrySet())
        .map(it -> it.getKey() + " " + it.getValue().self(0) + " " + it.getValue().total(0))
        .containsExactly("2 20 20", "5 0 20", "9 10 10", "10 0 20");
    assertThat(costs.unplaced().self(0)).isEqualTo(1);
  }

  @Test
  void sampledStacksStayAsTheyAreBesideInferredOnes() {
    int simulated = profile.event(new Event("Ir", Event.Unit.COUNT, Event.Basis.SIMULATED));
    int lane = profile.lane(new Lane("", -1, 1, 1, ""));
    Stacks stacks = profile.stacks();
    int user = stacks.add(Stacks.NONE, profile.frames().add(Frames.Kind.UNMAPPED, -1, 1));
    int kernel = stacks.add(user, profile.frames().add(Frames.Kind.KERNEL, -1, 0));
    profile.sample(event, lane, 0, kernel, 7);
    int[] frames =
        Stream.of("left", "right", "leaf")
            .mapToInt(it -> profile.frames().addNamed(-1, new Frames.Name(it, "", null, 0, -1)))
            .toArray();
    profile.sample(simulated, lane, Profile.UNTIMED, stacks.add(Stacks.NONE, frames[2]), 40);
    profile.call(new Call(lane, frames[0], frames[2], 1, new long[] {0, 10}));
    profile.call(new Call(lane, frames[1], frames[2], 1, new long[] {0, 30}));
    Costs costs =
        new Ledger(profile.build(RECORDING), new Present(List.of())).costs(Scope.whole(null));

    List<String> paths = new ArrayList<>();
    for (CallTree.Node outer : costs.callTree().topDown().children()) {
      for (CallTree.Node inner : outer.children()) {
        Cost cost = inner.cost();
        paths.add(
            "%s;%s %s %s %s"
                .formatted(
                    name(outer),
                    name(inner),
                    cost.selfSamples(event),
                    cost.self(event),
                    cost.self(simulated)));
      }
    }
    assertThat(paths)
        .containsExactlyInAnyOrder(
            "[unknown];[kernel] 1 7 0", "left;leaf 0 0 10", "right;leaf 0 0 30");
    assertThat(costs.areStacksInferred(event)).isFalse();
    assertThat(costs.areStacksInferred(simulated)).isTrue();
  }

  private static String name(CallTree.Node node) {
    return Objects.requireNonNull(node.frame()).name();
  }

  private static long sum(List<Sample> samples, Predicate<List<String>> counts) {
    return samples.stream().filter(it -> counts.test(it.stack)).mapToLong(Sample::weight).sum();
  }
}
