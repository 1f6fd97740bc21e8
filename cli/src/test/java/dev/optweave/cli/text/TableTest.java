package dev.optweave.cli.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class TableTest {
  private static final Table<String> TABLE =
      new Table<String>().elastic("NAME", name -> name).number("SIZE", String::length);

  @Test
  void aLongNameLosesItsMiddle() {
    assertThat(TABLE.lines(List.of("main", "std::" + "x".repeat(2000) + "::run()"), 25))
        .containsExactly(
            "NAME                 SIZE", //
            "main                    4",
            "std::xx...x::run()  2,012");
  }

  @Test
  void wideCharactersTakeTwoCells() {
    assertThat(TABLE.lines(List.of("計算する", "go"), 80))
        .containsExactly("NAME      SIZE", "計算する     4", "go           2");
  }

  @Test
  void whatATerminalWouldObeyIsSpeltOut() {
    assertThat(Text.escape("a\033[2J\n\u009b" + (char) 0x202e + "é"))
        .isEqualTo("a\\x1b[2J\\x0a\\x9b\\u202eé");
  }

  @Property(seed = "1", tries = 300)
  void anyTextFitsAndIsHarmless(
      @ForAll @Size(max = 4) List<String> names, @ForAll @IntRange(min = 18, max = 90) int width) {
    assertThat(TABLE.lines(names, width))
        .hasSize(names.size() + 1)
        .allMatch(line -> Text.width(line) <= width)
        .allMatch(line -> line.chars().noneMatch(Character::isISOControl));
  }
}
