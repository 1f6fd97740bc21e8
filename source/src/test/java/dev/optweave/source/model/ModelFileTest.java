package dev.optweave.source.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.optweave.core.InputException;
import dev.optweave.core.Warnings;
import dev.optweave.source.tree.Kind;
import dev.optweave.source.tree.Operator;
import dev.optweave.source.tree.Parts;
import dev.optweave.source.tree.SyntaxTree;
import dev.optweave.source.tree.Trait;
import dev.optweave.source.tree.TypeClass;
import dev.optweave.testkit.Fuzz;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModelFileTest {
  private static final int VERSION_OFFSET = 16;

  @TempDir Path folder;

  @Test
  void formatOneStillOpens() throws IOException {
    SourceModel model = load(fixture());
    SyntaxTree tree = model.tree();
    int area = Project.nodes(tree, Kind.METHOD, "area")[1];
    int product = tree.children(tree.children(Parts.body(tree, area))[0])[0];

    assertThat(tree.text(product)).isEqualTo("side * side");
    assertThat(tree.operator(product)).isEqualTo(Operator.MULTIPLY);
    assertThat(tree.typeClass(product)).isEqualTo(TypeClass.INTEGER);
    assertThat(tree.is(area, Trait.VIRTUAL)).isTrue();
    assertThat(tree.linkageName(area)).isEqualTo("_ZN6Square4areaEv");
    assertThat(Project.nodes(tree, Kind.SKIPPED, "")).hasSize(1);
    assertThat(model.violations()).extracting(it -> it.name()).containsExactly("Point");
  }

  @Test
  void aModelThatIsLoadedIsSavedAsItWas() throws IOException {
    load(fixture()).save(folder.resolve("again"));
    assertThat(folder.resolve("again")).hasBinaryContent(fixture());
  }

  @Test
  void whatIsCutOffAlteredOrNewerIsRefused() throws IOException {
    byte[] whole = fixture();
    for (int size = 0; size < whole.length; size += size < 40 ? 1 : 97) {
      byte[] cut = Arrays.copyOf(whole, size);
      assertThatThrownBy(() -> load(cut))
          .isInstanceOf(InputException.class)
          .hasMessageContaining("saved.model: ");
    }
    whole[whole.length / 2] ^= 1;
    assertThatThrownBy(() -> load(whole)).hasMessageContaining("damaged model");
    whole[VERSION_OFFSET] = 2;
    assertThatThrownBy(() -> load(whole)).hasMessageContaining("needs a newer Optweave");
  }

  @Test
  void damageBehindARightChecksumIsRefusedOrHarmless() throws IOException {
    byte[] whole = fixture();
    int size = whole.length - Integer.BYTES;
    Fuzz.Reader<byte[]> reader =
        bytes -> {
          CRC32C checksum = new CRC32C();
          checksum.update(bytes, 0, size);
          ByteBuffer.wrap(bytes)
              .order(ByteOrder.LITTLE_ENDIAN)
              .putInt(size, (int) checksum.getValue());
          useAll(load(bytes));
        };
    Fuzz fuzz =
        Fuzz.rounds(1000).within(List.of(new Fuzz.Part(VERSION_OFFSET, size - VERSION_OFFSET)));
    assertThat(fuzz.bytes(whole, reader)).isBetween(1, Fuzz.scaled(1000) - 1);
  }

  private static void useAll(SourceModel model) {
    SyntaxTree tree = model.tree();
    model.violations();
    tree.units().forEach(tree::roots);
    for (int node = 0; node < tree.nodeCount(); node++) {
      assertThat(tree.parent(node)).isLessThan(node);
      assertThat(tree.name(node) + tree.type(node) + tree.value(node) + tree.text(node))
          .isNotNull();
      Parts.control(tree, node);
      Parts.arguments(tree, node);
      tree.entities().definitionsFor(node);
      if (tree.entity(node) != SyntaxTree.NONE) {
        tree.entities().qualifiedName(tree.entity(node));
        tree.entities().overridden(tree.entity(node));
      }
    }
  }

  private SourceModel load(byte[] bytes) throws IOException {
    return SourceModel.load(Files.write(folder.resolve("saved.model"), bytes), new Warnings());
  }

  private static byte[] fixture() throws IOException {
    try (InputStream in = ModelFileTest.class.getResourceAsStream("/model-format-1.base64")) {
      return Base64.getMimeDecoder().decode(in.readAllBytes());
    }
  }
}
