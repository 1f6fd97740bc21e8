package dev.optweave.server.wire;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;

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
}
