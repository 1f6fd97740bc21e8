package dev.optweave.binary.isa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.binary.isa.aarch64.AArch64;
import dev.optweave.binary.isa.x86.X86;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class AnyBytesTest {
  @Property(seed = "1", tries = 100)
  void randomBytesAreTiledByInstructionsThatAnswerEveryQuestion(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 200) int size) {
    byte[] bytes = new byte[size];
    new Random(seed).nextBytes(bytes);
    MemorySegment code = MemorySegment.ofArray(bytes);
    for (InstructionSet isa : List.of(new X86(), new AArch64())) {
      Decoder decoder = isa.decoder(code, 0);
      long at = 0;
      for (; at < size; at += decoder.length()) {
        decoder.decode(at);
        askEverything(decoder);
        for (Syntax syntax : Syntax.values()) {
          assertThat(isa.print(code, 0, new long[] {at}, syntax).getFirst().mnemonic())
              .isNotBlank();
        }
        assertThat(isa.help(code, 0, at).summary()).endsWith(".").doesNotContain("{", "  ");
      }
      assertThat(at).isEqualTo(size);
      for (long outside : new long[] {-1, size, Long.MAX_VALUE}) {
        decoder.decode(outside);
        assertThat(decoder.flow()).isEqualTo(Flow.INVALID);
      }
    }
  }

  private static void askEverything(Decoder decoder) {
    boolean direct = List.of(Flow.JUMP, Flow.CONDITIONAL_JUMP, Flow.CALL).contains(decoder.flow());
    assertThat(decoder.target() != Decoder.NO_ADDRESS).isEqualTo(direct);
    assertThat(decoder.length()).isPositive();
    assertThat(decoder.operation()).isNotNull();
    assertThat(decoder.destination()).isNotNull();
    assertThat(decoder.condition()).isNotNull();
    assertThat(decoder.comparison() == null || decoder.setsFlags()).isTrue();
    for (int register = 0; register < 32; register++) {
      decoder.definition(register);
      decoder.stored(register, 0);
    }
  }
}
