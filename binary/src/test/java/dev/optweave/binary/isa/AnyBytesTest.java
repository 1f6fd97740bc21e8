package dev.optweave.binary.isa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.binary.isa.aarch64.AArch64;
import dev.optweave.binary.isa.x86.X86;
import dev.optweave.testkit.Fuzz;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class AnyBytesTest {
  /** From here no jump reaches the address that stands for none. */
  private static final long BASE = 1L << 40;

  @Test
  void randomBytesAreTiledByInstructionsThatAnswerEveryQuestion() {
    Random random = new Random(1);
    for (int i = 0; i < Fuzz.scaled(100); i++) {
      byte[] bytes = new byte[random.nextInt(1, 200)];
      random.nextBytes(bytes);
      tile(bytes);
    }
  }

  private static void tile(byte[] bytes) {
    int size = bytes.length;
    MemorySegment code = MemorySegment.ofArray(bytes);
    for (InstructionSet isa : List.of(new X86(), new AArch64())) {
      Decoder decoder = isa.decoder(code, BASE);
      long at = 0;
      for (; at < size; at += decoder.length()) {
        decoder.decode(BASE + at);
        askEverything(decoder);
        for (Syntax syntax : Syntax.values()) {
          assertThat(isa.print(code, BASE, new long[] {BASE + at}, syntax).getFirst().mnemonic())
              .isNotBlank();
        }
        assertThat(isa.help(code, BASE, BASE + at).summary())
            .endsWith(".")
            .doesNotContain("{", "  ");
      }
      assertThat(at).isEqualTo(size);
      for (long outside : new long[] {BASE - 1, BASE + size, Long.MAX_VALUE}) {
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
