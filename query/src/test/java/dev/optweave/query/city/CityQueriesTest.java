package dev.optweave.query.city;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.core.InputException;
import dev.optweave.query.city.CityCallsQuery.Ends;
import dev.optweave.query.city.CityQuery.CityAnswer;
import dev.optweave.query.diff.Compared;
import dev.optweave.source.program.CallKind;
import dev.optweave.source.program.Finding;
import dev.optweave.testkit.Shell;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.selection.Scope;
import dev.optweave.weave.selection.Selection;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two builds in different folders, each run under callgrind, whose counts are exact. */
class CityQueriesTest {
  private static final Compared FIRST_TWO = new Compared(null, null, null);
  private static final String MAIN =
      """
      #include <stdio.h>
      int a[1 << 21];
      void add(int *restrict a, int n), skip(int n);
      int fresh(int n);
      char text[20];
      void never(int n) { sprintf(text, "%d", n); }
      int main(int n, char **words) {
        add(a, 4096);
        add(a, 4096);
        skip(n * STEPS);
      #ifdef NEW
        fresh(n);
      #endif
      }
      """;
  private static final String WORK =
      """
      extern volatile int a[];
      static inline __attribute__((always_inline)) void touch(int n) {
        for (int i = 0; i < n; i++) a[64 * i] = i;
      }
      void skip(int n) { touch(n); }
      void add(int *restrict to, int n) {
        for (int i = 0; i < n; i++) to[i] += 3;
      }
      #ifdef NEW
      int fresh(int n) { return n + 1; }
      #endif
      """;

  private static Workspace workspace;

  @BeforeAll
  static void build(@TempDir Path folder) {
    Shell shell = new Shell(folder);
    shell.run("mkdir -p old/lib new/lib");
    for (String side : List.of("old", "new")) {
      shell.write(side + "/main.c", MAIN);
      shell.write(side + "/lib/work.c", WORK);
    }
    shell.run(
        """
        run() { valgrind -q --tool=callgrind --cache-sim=yes --dump-instr=yes --callgrind-out-file=$1 ./$2; }
        (cd old; gcc -O3 -g -DSTEPS=10000 main.c lib/work.c -o was; run before was)
        (cd new; gcc -O3 -g -DSTEPS=30000 -DNEW -fno-tree-vectorize main.c lib/work.c -o is; run after is)
        """);
    workspace =
        Workspace.open(
            List.of(shell.path("old/before"), shell.path("new/after")), Workspace.Options.DEFAULT);
  }

  @Test
  void inlinedCodeCountsForTheFunctionThatItWasWrittenIn() {
    Map<String, Float> misses = values("before", "self:D1mw");
    assertThat(misses.get("touch")).isBetween(9_900f, 10_000f);
    assertThat(misses).containsEntry("skip", 0f).containsEntry("never", 0f);
    assertThat(values("before", "total:D1mw").get("skip")).isEqualTo(misses.get("touch"));
    assertThat(values("before", "ratio:L1-misses/instruction").get("never")).isNaN();
    assertThat(values("before", "instructions").get("touch")).isGreaterThan(3);
  }

  @Test
  void theSelectedLanesNarrowWhatIsMeasured() {
    Scope nobody = new Scope("before", List.of("99"), null);
    assertThat(values(nobody, "self:Ir")).containsEntry("touch", 0f);
  }

  @Test
  void aShareOfNoLoopsIsUnknown() {
    Map<String, Float> loops = values("before", "vectorized");
    assertThat(loops).containsEntry("add", 1f).containsEntry("touch", 0f);
    assertThat(loops.get("never")).isNaN();
    Map<String, Float> run = values("before", "run-vectorized");
    assertThat(run.get("add")).isGreaterThan(0.9f);
    assertThat(run.get("never")).isNaN();
  }

  @Test
  void aChangeIsNewLessOldOnEitherCity() {
    for (String subject : List.of("before", "after")) {
      assertThat(values(subject, "change:self:Dw")).containsEntry("touch", 20_000f);
      assertThat(values(subject, "change:vectorized")).containsEntry("add", -1f);
    }
    assertThat(values("after", "change:lines").get("fresh")).isOne();
    assertThat(values("after", "change:vectorized").get("fresh")).isNaN();
  }

  @Test
  void aBuildingIsSelectedInBothDirections() {
    CityAnswer city = city("before");
    for (String name : List.of("main", "add", "touch")) {
      int building = city.names().indexOf(name);
      Selection picked = new CityPickQuery("before", building, -1, 0).answer(workspace);
      assertThat(workspace.resolve(picked).size()).isPositive();
      assertThat(new CitySelectedQuery("before", picked).answer(workspace).buildings())
          .containsExactly(building);
    }
    int file = city.files().indexOf("lib/work.c");
    Selection all = new CityPickQuery("before", -1, file, 0).answer(workspace);
    assertThat(new CitySelectedQuery("before", all).answer(workspace))
        .isEqualTo(new CitySelectedQuery.CitySelected(List.of(), file));
    assertThatThrownBy(() -> new CityPickQuery("before", 1 << 20, -1, 0).answer(workspace))
        .isInstanceOf(InputException.class);
  }

  @Test
  void callsAreCountedByPairOfFilesAndFiltered() {
    CityAnswer city = city("before");
    Selection skip =
        new CityPickQuery("before", city.names().indexOf("skip"), -1, 0).answer(workspace);
    assertThat(calls(null, Ends.FILE, null, "lib/")).containsExactly("main.c lib/work.c 3");
    assertThat(calls(skip, Ends.FILE, null, "")).containsExactly("main.c lib/work.c 3");
    assertThat(calls(skip, Ends.TO, null, "")).containsExactly("main.c lib/work.c 1");
    assertThat(calls(skip, Ends.FROM, null, "")).isEmpty();
    assertThat(calls(null, Ends.FILE, CallKind.VIRTUAL, "")).isEmpty();
    assertThat(calls(null, Ends.FILE, null, "other/")).isEmpty();
  }

  @Test
  void aFindingStandsOnItsBuilding() {
    CityAnswer city = city("before");
    assertThat(city.findings())
        .filteredOn(it -> it.kind() == Finding.Kind.UNSAFE_CALL)
        .extracting(it -> city.names().get(it.building()) + ":" + it.line())
        .containsExactly("never:6");
  }

  private static CityAnswer city(String subject) {
    return new CityQuery(subject, FIRST_TWO).answer(workspace);
  }

  private static List<String> calls(Selection selection, Ends ends, CallKind kind, String folder) {
    List<String> files = city("before").files();
    return new CityCallsQuery("before", selection, ends, kind, folder, 10)
        .answer(workspace).rows().stream()
            .map(it -> files.get(it.from()) + " " + files.get(it.to()) + " " + it.count())
            .toList();
  }

  private static Map<String, Float> values(String subject, String metric) {
    return values(Scope.whole(subject), metric);
  }

  private static Map<String, Float> values(Scope scope, String metric) {
    String packed = new CityValuesQuery(scope, metric, FIRST_TWO).answer(workspace).values();
    FloatBuffer floats =
        ByteBuffer.wrap(Base64.getDecoder().decode(packed))
            .order(ByteOrder.LITTLE_ENDIAN)
            .asFloatBuffer();
    Map<String, Float> byName = new HashMap<>();
    city(scope.subject()).names().forEach(name -> byName.put(name, floats.get()));
    return byName;
  }
}
