package dev.optweave.server.wire;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.optweave.query.hot.HotRow;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.format.TextStyle;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class JsonTextTest {
  record Row(String name, long size, boolean flag, TextStyle style, @Nullable String file) {}

  @Property(seed = "1", tries = 100)
  void theCommandLineAndHttpWriteTheSame(
      @ForAll String name, @ForAll long size, @ForAll boolean flag, @ForAll TextStyle style)
      throws IOException {
    Object document = Map.of("rows", List.of(new Row(name, size, flag, style, null)));
    String text = JsonText.of(document);
    ObjectMapper reader = new ObjectMapper();
    assertThat(reader.readTree(text)).isEqualTo(reader.readTree(Json.bytes(document)));
    assertThat(text).isASCII();
  }

  @Property(seed = "2", tries = 12)
  void aListOfAnyLengthIsWrittenWhole(
      @ForAll @IntRange(max = 40_000) int length, @ForAll double number) throws IOException {
    List<Object> row = List.of(number, Double.NaN, "a,", Map.of(), List.of());
    Object document = Map.of("rows", Collections.nCopies(length, row));
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    JsonText.write(document, text);
    assertThat(text.toByteArray()).isEqualTo(Json.bytes(document));
  }

  @Test
  void aRowThatListsItsOwnValuesIsWrittenLikeAnyOther() throws IOException {
    HotRow row =
        new HotRow(
            "module",
            "symbol",
            "name",
            true,
            "file",
            1,
            "source",
            "address",
            "instruction",
            "lane",
            2.5,
            3.5,
            Map.of("a", 4L),
            Map.of("a", 5L),
            Map.of("a", 6L),
            Map.of("a", 7L),
            Map.of("r", 3.5),
            8L,
            null);
    assertThat(JsonText.of(row).getBytes(US_ASCII)).isEqualTo(Json.bytes(row));
  }
}
