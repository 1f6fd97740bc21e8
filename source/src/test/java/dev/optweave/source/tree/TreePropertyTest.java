package dev.optweave.source.tree;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.core.IntList;
import dev.optweave.source.commands.CompileCommand;
import dev.optweave.source.tree.Forest.Shape;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TreePropertyTest {
  private static final SourceFile FILE = new SourceFile(Path.of("/a.c"), new byte[1 << 18], false);
  private static final List<String> COMMENTS =
      List.of("/* \" ' // \n # */", "// /* \" \\\n more", "/**/", "/*/ */");
  private static final List<String> CODE =
      List.of("\"/* \\\" //\"", "'\"'", "1'000", "R\"x(\n# // )\" )x\"", "a / b", "x # y", "'\\''");

  @Property(seed = "1", tries = 200)
  void mergingKeepsEachUnitAndStoresEqualRootsOnce(@ForAll long seed) {
    Random random = new Random(seed);
    Merger merger = new Merger(Merger.empty());
    List<List<String>> units = new ArrayList<>();
    for (int unit = 0; unit < 4; unit++) {
      Forest forest = new Forest();
      IntList roots = new IntList();
      List<String> described = new ArrayList<>();
      for (int root = 0; root < 8; root++) {
        roots.add(forest.nodes().count());
        described.add(addChain(forest, random));
      }
      units.add(described);
      merger.add(
          new CompileCommand(FILE.path(), Path.of("/"), List.of("cc"), ""),
          new UnitTree(List.of(FILE), forest, roots, new IntList(), ""));
    }
    SyntaxTree tree = merger.finish();

    assertThat(tree.units())
        .map(unit -> Arrays.stream(tree.roots(unit)).mapToObj(r -> describe(tree, r)).toList())
        .isEqualTo(units);
    assertThat(tree.roots().mapToObj(root -> describe(tree, root))).doesNotHaveDuplicates();
    for (int root : tree.roots().toArray()) {
      assertThat(tree.unitsOf(root).stream().toArray())
          .isEqualTo(
              IntStream.range(0, 4)
                  .filter(u -> units.get(u).contains(describe(tree, root)))
                  .toArray());
    }
  }

  @Property(seed = "2", tries = 500)
  void commentsAndDirectivesAreFoundWhereTheyWerePut(@ForAll long seed) {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder();
    List<Trivia> planted = new ArrayList<>();
    for (int line = 0; line < 10; line++) {
      int start = text.length();
      if (random.nextInt(3) == 0) {
        text.append("# define A \\\n \"//\"");
        planted.add(new Trivia(false, "define", start, text.length()));
      } else {
        text.append(CODE.get(random.nextInt(CODE.size()))).append(' ');
        start = text.length();
        text.append(COMMENTS.get(random.nextInt(COMMENTS.size())));
        planted.add(new Trivia(true, "", start, text.length()));
      }
      text.append(List.of("\n", "\r\n", "\r").get(random.nextInt(3)));
    }
    assertThat(Trivia.scan(text.toString().getBytes(UTF_8))).isEqualTo(planted);
  }

  @Property(seed = "3", tries = 2000)
  void anyTextIsScannedWithinItsBounds(@ForAll long seed) {
    Random random = new Random(seed);
    String letters = "/*\\\"'R(#)\n\r 1a<";
    byte[] text = new byte[random.nextInt(16)];
    for (int i = 0; i < text.length; i++) {
      text[i] = (byte) letters.charAt(random.nextInt(letters.length()));
    }
    assertThat(Trivia.scan(text)).allMatch(it -> it.start() < it.end() && it.end() <= text.length);
  }

  /** Few values, so that equal roots are common. One length is too long to be packed. */
  private static String addChain(Forest forest, Random random) {
    StringBuilder description = new StringBuilder();
    for (int size = 1 + random.nextInt(2); size > 0; size--) {
      String type = random.nextBoolean() ? "int" : "long";
      int length = random.nextBoolean() ? 1 : 200_000;
      int[] shape = new int[Shape.WIDTH];
      shape[Shape.TYPE] = forest.strings().intern(type);
      shape[Shape.SYMBOL] = Forest.NONE;
      forest.nodes().add(forest.shapes().intern(shape), 0, length, size);
      description.append(type).append(length);
    }
    return description.toString();
  }

  private static String describe(SyntaxTree tree, int root) {
    StringBuilder description = new StringBuilder();
    for (int node = root; node < tree.after(root); node++) {
      description.append(tree.type(node)).append(tree.end(node));
    }
    return description.toString();
  }
}
