package dev.optweave.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.optweave.core.TimeWindow;
import dev.optweave.query.classes.ClassMembersQuery;
import dev.optweave.query.classes.ClassMembersQuery.MemberRow;
import dev.optweave.query.classes.ClassTreeQuery;
import dev.optweave.query.classes.ClassTreeQuery.ClassRow;
import dev.optweave.query.classes.ClassTreeQuery.ClassTreeAnswer;
import dev.optweave.query.lanes.TraceEvent;
import dev.optweave.query.lanes.Viewport;
import dev.optweave.query.objects.ObjectDrawing.MethodBox;
import dev.optweave.query.objects.ObjectRow;
import dev.optweave.query.objects.ObjectTimesQuery;
import dev.optweave.query.objects.ObjectTracksQuery;
import dev.optweave.query.objects.ObjectTracksQuery.ObjectTrack;
import dev.optweave.query.objects.ObjectTracksQuery.ObjectTracksAnswer;
import dev.optweave.query.words.Foci;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.selection.Selection;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the views of objects and classes are told of a program whose calls are known. */
class ObjectViewsTest {
  private static final String PROGRAM =
      """
      #include <pthread.h>
      #include <unistd.h>
      struct Shape { virtual void draw(); };
      struct Named { void name(); void never(); };
      struct Circle : Shape { Circle(); ~Circle(); void draw() override; };
      struct Label : Shape, virtual Named { Label(); void wait(); };
      void Shape::draw() {}
      void Named::name() {}
      Circle::Circle() {}
      Circle::~Circle() {}
      void Circle::draw() { usleep(1000); }
      Label::Label() {}
      void Label::wait() {
        pthread_t thread;
        pthread_create(&thread, 0, [](void *) -> void * { usleep(50000); return 0; }, 0);
        pthread_join(thread, 0);
      }
      int main() {
        Label label;
        for (int i = 1; i <= 3; i++) {
          Circle circle;
          for (int times = 0; times < i; times++) circle.draw();
        }
        label.wait();
      }
      """;
  private static final Scope WHOLE = Scope.whole("run1");

  @TempDir static Path folder;
  static Workspace workspace;
  static String module;

  @BeforeAll
  static void trace() {
    TraceBench bench = new TraceBench(folder);
    bench.shell.write("app.cpp", PROGRAM);
    bench.instrument(
        "g++ -O2 -fno-inline -fno-ipa-pure-const -fno-ipa-modref -pthread app.cpp -o app");
    bench.record("", "./app");
    workspace = bench.bench.workspace("run1");
    module = workspace.subject(null).modules().getFirst().id();
  }

  @Test
  void aClassStandsUnderEachBaseWithTheObjectsOfItsDerivedClasses() {
    assertThat(tree(null, "", List.of()).rows())
        .extracting(ClassRow::key, ClassRow::level, ClassRow::virtual, it -> it.use().objects())
        .containsExactlyInAnyOrder(
            tuple("Shape", 0, false, 4),
            tuple("Label", 1, false, 1),
            tuple("Circle", 1, false, 3),
            tuple("Named", 0, false, 1),
            tuple("Label", 1, true, 1));
    assertThat(tree(null, "circ", List.of()).rows())
        .extracting(ClassRow::key, it -> it.place().line())
        .containsExactly(tuple("Shape", 3), tuple("Circle", 5));
    assertThat(tree(null, "", List.of("Shape")).total()).isEqualTo(3);
  }

  @Test
  void aMethodLeadsToItsCodeOrItsDeclarationAndBackToItsClass() {
    MemberRow draw = members("Circle").getFirst();
    assertThat(draw.text().text()).isEqualTo("draw()");
    assertThat(tuple(draw.calls(), draw.virtual(), draw.place().line()))
        .isEqualTo(tuple(6L, true, 11));
    assertThat(tree(draw.focus(), "", List.of()).current()).isEqualTo("Circle");
    assertThat(members("Named"))
        .extracting(it -> it.text().text(), MemberRow::hasCode, it -> it.place().line())
        .containsExactly(tuple("name()", true, 8), tuple("never()", false, 4));
  }

  @Test
  void objectsAtOneAddressHaveLivesOfTheirOwn() {
    List<ObjectRow> circles = times(WHOLE, "circle");
    assertThat(circles).extracting(ObjectRow::ordinal).containsExactly(1, 2, 3);
    assertThat(circles).allMatch(it -> it.constructed() && it.destroyed());
    assertThat(circles.get(2).calls() - circles.getFirst().calls()).isEqualTo(2);
    assertThat(circles.get(2).busyNanos()).isGreaterThan(3_000_000);
    ObjectRow label = times(WHOLE, "label").getFirst();
    assertThat(label.idleNanos()).isGreaterThan(6_000_000);
    assertThat(label.busyNanos() + label.idleNanos()).isEqualTo(label.end() - label.start());

    ObjectRow second = circles.get(1);
    Scope window = new Scope("run1", List.of(), new TimeWindow(second.start(), second.end()));
    assertThat(times(window, "circle")).extracting(ObjectRow::ordinal).containsExactly(2);
  }

  @Test
  void eachCallIsDrawnInItsObjectsRowAndLightsIt() {
    ObjectRow third = times(WHOLE, "circle").get(2);
    ObjectTracksAnswer answer = tracks(third, null, null);
    ObjectTrack track = trackOf(answer, third);
    List<MethodBox> draws =
        track.boxes().stream()
            .filter(it -> answer.looks().get(it.look()).name().brief().equals("Circle::draw"))
            .toList();
    assertThat(draws).hasSize(3).noneMatch(MethodBox::blocked);
    assertThat(answer.tracks().stream().filter(it -> !it.boxes().isEmpty())).containsExactly(track);
    assertThat(answer.classes())
        .extracting(it -> it.key() + " " + Collections.max(it.alive()))
        .contains("Circle 1", "Label 1");

    ObjectTracksAnswer picked = tracks(third, null, draws.getLast().call());
    assertThat(picked.pickedRow()).isEqualTo(track.row());
    assertThat(picked.tracks().stream().filter(ObjectTrack::lit)).hasSize(1);

    ObjectRow label = times(WHOLE, "label").getFirst();
    Focus named = Foci.line(tree(null, "named", List.of()).rows().getFirst().place());
    ObjectTracksAnswer derived = tracks(label, new Selection(module, named), null);
    assertThat(derived.tracks().stream().filter(ObjectTrack::lit))
        .containsExactly(trackOf(derived, label));
  }

  private static ObjectTrack trackOf(ObjectTracksAnswer answer, ObjectRow object) {
    return answer.tracks().stream().filter(it -> it.facts().equals(object)).findAny().orElseThrow();
  }

  private static ObjectTracksAnswer tracks(ObjectRow over, Selection selection, TraceEvent picked) {
    Viewport viewport = new Viewport(over.start(), over.end(), 16_000, 0, 20);
    return new ObjectTracksQuery("run1", List.of(), viewport, "", List.of(), selection, picked)
        .answer(workspace);
  }

  private static List<ObjectRow> times(Scope scope, String search) {
    return new ObjectTimesQuery(scope, search, ObjectTimesQuery.Order.NAME, null, null, 0, 20)
        .answer(workspace)
        .rows();
  }

  private static ClassTreeAnswer tree(Focus focus, String search, List<String> closed) {
    return new ClassTreeQuery(
            new Selection(module, focus), WHOLE, search, false, closed, null, 0, 20)
        .answer(workspace);
  }

  private static List<MemberRow> members(String name) {
    return new ClassMembersQuery(new Selection(module, null), WHOLE, name, 0, 20)
        .answer(workspace)
        .rows();
  }
}
