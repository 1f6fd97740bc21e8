package dev.optweave.query.sizes;

import dev.optweave.binary.flow.Function;
import dev.optweave.query.Query;
import dev.optweave.query.words.Foci;
import dev.optweave.query.words.Name;
import dev.optweave.query.words.Place;
import dev.optweave.query.words.Window;
import dev.optweave.query.words.Words;
import dev.optweave.weave.Workspace;
import dev.optweave.weave.code.Callees;
import dev.optweave.weave.code.CodeModule;
import dev.optweave.weave.code.Position;
import dev.optweave.weave.selection.Focus;
import dev.optweave.weave.selection.Selected;
import dev.optweave.weave.selection.Selection;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A page of the functions, inlined callees or lines, sorted by the code that they produce. */
public record SizesQuery(
    By by, Selection selection, String search, Order sort, int offset, int limit)
    implements Query<SizesQuery.SizesAnswer> {

  public enum By {
    FUNCTION,
    CALLEE,
    LINE
  }

  public enum Order {
    INSTRUCTIONS,
    BYTES,
    COPIES,
    LOOPS,
    NAME
  }

  public record SizesAnswer(int total, int mostInstructions, List<SizeRow> rows) {}

  private record RankingKey(String module, By by, String search, Order sort) {}

  private record Ranking(List<Item> items, int mostInstructions) {}

  @Override
  public SizesAnswer answer(Workspace workspace) {
    Selected selected = workspace.resolve(selection);
    RankingKey key = new RankingKey(selection.module(), by, search, sort);
    Ranking ranking = workspace.recent().get(key, Ranking.class, () -> rank(selected.module()));
    Window page = Window.of(offset, limit, ranking.items.size());
    BitSet touched = touched(selected);
    return new SizesAnswer(
        ranking.items.size(),
        ranking.mostInstructions,
        ranking.items.subList(page.first(), page.end()).stream()
            .map(item -> row(selected, item, touched))
            .toList());
  }

  private Ranking rank(CodeModule code) {
    List<Item> all =
        switch (by) {
          case FUNCTION -> Item.functions(code);
          case CALLEE -> Item.callees(code);
          case LINE -> Item.lines(code);
        };
    Comparator<Item> order =
        switch (sort) {
          case INSTRUCTIONS -> Comparator.comparingInt(it -> -it.instructions());
          case BYTES -> Comparator.comparingLong(it -> -it.bytes());
          case COPIES -> Comparator.comparingInt(it -> -it.copies());
          case LOOPS -> Comparator.comparingInt(it -> -it.loops());
          case NAME -> Comparator.comparing(Item::name);
        };
    Words words = new Words(search);
    List<Item> items = all.stream().filter(it -> words.match(it.name())).sorted(order).toList();
    return new Ranking(items, items.stream().mapToInt(Item::instructions).max().orElse(0));
  }

  /** The indexes of the functions or callees that have selected code. */
  private BitSet touched(Selected selected) {
    BitSet touched = new BitSet();
    for (Function function : selected.functions()) {
      if (by == By.FUNCTION) {
        touched.set(function.index());
      } else if (by == By.CALLEE) {
        int[] counts = selected.countByScope(function);
        for (int scope = 1; scope < counts.length; scope++) {
          if (counts[scope] > 0) {
            touched.set(selected.module().callees().of(function, scope).index());
          }
        }
      }
    }
    return touched;
  }

  private SizeRow row(Selected selected, Item item, BitSet touched) {
    CodeModule code = selected.module();
    return switch (by) {
      case FUNCTION -> {
        Function function = code.functions().get(item.index());
        Place place = Place.of(code, code.start(function));
        yield row(
            item, item.name(), place, touched.get(item.index()), Foci.scope(code, function, 0));
      }
      case CALLEE -> {
        Callees.Callee callee = code.callees().all().get(item.index());
        Position at = new Position(callee.declaration().file(), callee.declaration().line(), 0);
        Focus focus = new Focus.Callee(callee.key());
        yield row(item, item.name(), Place.of(code, at), touched.get(item.index()), focus);
      }
      case LINE -> {
        Place place = new Place(item.name(), item.line());
        String text = code.sources().line(new Position(item.index(), item.line(), 0));
        boolean isSelected =
            has(selected.lines().byFile(), item) || has(selected.lines().callsByFile(), item);
        yield row(item, text == null ? place.brief() : text, place, isSelected, Foci.line(place));
      }
    };
  }

  private static boolean has(Map<Integer, BitSet> linesByFile, Item item) {
    return linesByFile.get(item.index()) instanceof BitSet lines && lines.get(item.line());
  }

  private static SizeRow row(
      Item it, String name, @Nullable Place place, boolean selected, Focus focus) {
    return new SizeRow(
        Name.of(name),
        place,
        it.instructions(),
        it.bytes(),
        it.copies(),
        it.loops(),
        selected,
        focus);
  }
}
