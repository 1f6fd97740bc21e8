package dev.optweave.binary.isa.aarch64;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.binary.isa.Decoder;
import dev.optweave.binary.isa.Flow;
import dev.optweave.binary.isa.Listing;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.binary.isa.Value;
import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AArch64Test {
  private static final String HEADER = ".arch armv9-a+fp16";

  @TempDir Path folder;
  private final AArch64 isa = new AArch64();

  private Listing.Tools tools(AArch64 with) {
    return new Listing.Tools(with, new Shell(folder), "aarch64-linux-gnu-", "aarch64");
  }

  private void check(Listing.View view, String table) {
    assertThat(Listing.answer(tools(isa), HEADER, table, view)).isEqualTo(table);
  }

  @Test
  void mathLibraryHasObjdumpsBranchesConstantsAndFlags() {
    Listing listing = tools(isa).read("$(aarch64-linux-gnu-gcc -print-file-name=libm.so.6)");
    Set<String> described = new HashSet<>();
    for (int i = 0; i < listing.lines().size(); i++) {
      Listing.Line line = listing.lines().get(i);
      Decoder decoder = listing.decode(i);
      String last = line.text().replaceAll(".*0x", "");
      assertThat(decoder.flow()).as(line.text()).isEqualTo(flowOf(line.mnemonic()));
      assertThat(decoder.setsFlags())
          .as(line.text())
          .isEqualTo(
              line.mnemonic().matches("f?c?cm[pn]e?|tst|(add|sub|and|bic|neg|adc|sbc)s|blr?"));
      if (decoder.target() != Decoder.NO_ADDRESS) {
        assertThat(Long.toHexString(decoder.target())).isEqualTo(last);
      }
      if (line.text().matches("(mov|adrp?) [xw]\\d+, #?0x\\w+")) {
        assertThat(decoder.definition(isa.registerNumber(line.text().split("[ ,]", 3)[1])))
            .as(line.text())
            .isEqualTo(new Value.Constant(Long.parseUnsignedLong(last, 16)));
      }
      if (described.add(line.mnemonic())) {
        assertThat(listing.help(i).summary()).as(line.text()).doesNotContain("no description");
      }
    }
    assertThat(described).hasSizeGreaterThan(80);
  }

  private static Flow flowOf(String mnemonic) {
    return switch (mnemonic) {
      case "b" -> Flow.JUMP;
      case "bl" -> Flow.CALL;
      case "br" -> Flow.INDIRECT_JUMP;
      case "blr" -> Flow.INDIRECT_CALL;
      case "ret" -> Flow.RETURN;
      case "nop" -> Flow.NOP;
      case "udf", "brk" -> Flow.TRAP;
      default -> mnemonic.matches("b\\...|[ct]bn?z") ? Flow.CONDITIONAL_JUMP : Flow.NEXT;
    };
  }

  @Test
  void authenticatedBranchesAreBranches() {
    check(
        (listing, i) -> listing.decode(i).flow(),
        """
        retaa => RETURN
        braa x1, x2 => INDIRECT_JUMP
        brabz x1 => INDIRECT_JUMP
        blraaz x1 => INDIRECT_CALL
        paciasp => NEXT
        bti c => NEXT
        svc #0 => NEXT
        """);
  }

  @Test
  void definitionsAreInTermsOfTheStateBefore() {
    check(
        Listing::definitions,
        """
        adr x1, .+12 => x1=0x40100c
        ldrb w0, [x1, w0, uxtw] => x0=u1[(x1+x0)]
        ldrsw x0, [x1, x2, lsl #2] => x0=s4[(x1+x2*4)]
        add x0, x1, w0, sxtb #2 => x0=(x1+s1(x0)*4)
        sub sp, sp, #32 => sp=(sp+-32)
        sub x0, x1, x2, lsl #3 => x0=(x1+x2*-8)
        mov w3, w4 => x3=x4
        movk x0, #1, lsl #16 => x0=(x0&0xffffffff0000ffff+0x10000)
        and w0, w1, #0x0f0f0f0f => x0=x1&0xf0f0f0f
        lsl x0, x1, #3 => x0=x1*8
        sbfiz x0, x1, #3, #32 => x0=s4(x1)*8
        ubfx w0, w1, #4, #3 => x0=?&0x7
        madd x0, x1, x2, x3 => x0=(x3+?)
        ldp x29, x30, [sp], #16 => x29=u8[sp] x30=u8[(sp+8)] sp=(sp+16)
        ldr d0, [x1, #-8]! => x1=(x1+-8)
        ld2 {v0.4s, v1.4s}, [x2], #32 => x2=(x2+32)
        stxr w1, x2, [x3] => x1=?
        ldadd w1, w2, [x3] => x2=?
        fcvtzs x5, d0 => x5=?
        umov w6, v0.s[1] => x6=?
        incd x7 => x7=(x7+?)
        cmp x0, #1 =>
        ccmp x0, x1, #4, ne =>
        prfm pldl1keep, [x0] =>
        scvtf d0, x0 =>
        """);
  }

  @Test
  void onlyWorkOnSeveralElementsIsPacked() {
    check(
        Listing::shape,
        """
        fadd d0, d1, d2 => ARITHMETIC 64/64 float
        add d0, d1, d2 => ARITHMETIC 64/64
        fmla v0.2d, v1.2d, v2.d[1] => MULTIPLY_ADD packed 128/64 float
        fmla d0, d1, v2.d[1] => MULTIPLY_ADD 64/64 float
        fdiv v0.2s, v1.2s, v2.2s => DIVIDE packed 64/32 float
        sxtl v0.4s, v1.4h => CONVERT packed 128/32
        mov v0.16b, v1.16b => MOVE packed 128/0
        movi v0.2d, #0 => LOGIC 128/0
        mov v0.s[1], w0 => SHUFFLE 32/32
        ldp q0, q1, [x0] => MOVE packed 128/0
        ldp d0, d1, [x0] => MOVE 64/64 float
        ld1 {v0.d}[1], [x0] => MOVE 64/64
        fmad z0.d, p0/m, z1.d, z2.d => MULTIPLY_ADD packed -1/64 float
        ld1sw z0.d, p0/z, [x0, x1, lsl #2] => MOVE packed -1/64
        ld1d z0.d, p0/z, [x0, z1.d, lsl #3] => GATHER packed -1/64
        mov z0.s, #0 => LOGIC -1/0
        whilelo p0.d, x0, x1 => COMPARE -1/64
        cntd x0 => ARITHMETIC 64/64
        """);
  }

  @Test
  void jumpTableGuardAndSpillAreRead() {
    Listing listing = tools(isa).assemble("cmp w1, #200; b.hi .; stp x0, x1, [sp, #16]; br x1");
    Value x1 = new Value.Register(1);
    assertThat(listing.decode(0).comparison()).isEqualTo(new Decoder.Comparison(x1, 200));
    assertThat(listing.decode(1).condition()).isEqualTo(Decoder.Condition.ABOVE);
    assertThat(listing.decode(2).stored(isa.stackPointer(), 24)).isEqualTo(x1);
    assertThat(listing.decode(2).stored(isa.stackPointer(), 32)).isNull();
    assertThat(listing.decode(3).destination()).isEqualTo(x1);
  }

  @Test
  void operandsAreAnnotated() {
    check(
        Listing::annotations,
        """
        cbz w3, .+16 => x3:r target(16)
        add x0, x0, #0xd0 => x0:w x0:r
        cmp x0, x1 => x0:r x1:r
        ldr d1, [x29, #-8] => v1:w slot(x29,-8)
        ldr x0, [x0, x1] => x0:w x0:r x1:r
        str q2, [x1], #16 => v2:r x1:rw
        fmla v0.2d, v1.2d, v2.2d => v0:rw v1:r v2:r
        ld1d z0.d, p1/z, [x0] => v0:w p1:r x0:r
        """);
  }

  @Test
  void helpNamesTheExtension() {
    check(
        (listing, i) -> listing.help(i).extension(),
        """
        add x0, x1, x2 => base
        casal x0, x1, [x2] => LSE
        fadd d0, d1, d2 => FP
        fadd h0, h1, h2 => FP16
        fadd v0.2d, v1.2d, v2.2d => NEON
        sdot v0.4s, v1.16b, v2.16b => DotProd
        mul z0.s, p0/m, z0.s, z1.s => SVE
        mul z0.s, z2.s, z1.s => SVE2
        """);
  }

  @Test
  void everyDisassemblerGivesTheSameText() {
    List<String> source = List.of("fadda d0, p0, d0, z1.d", "b.ne 0x401000", "ldr x0, [x1, x2]");
    String code = HEADER + "\n1: " + String.join("\n", source).replace("0x401000", "1b");
    for (String program : List.of("llvm-mc-19", "aarch64-linux-gnu-objdump")) {
      Path path = Path.of(new Shell(folder).run("command -v " + program).strip());
      AArch64 viaProgram = new AArch64(() -> Optional.of(new DisassemblerProgram(path)));
      assertThat(tools(viaProgram).assemble(code).texts(Syntax.ATT)).isEqualTo(source);
    }
    AArch64 viaLibrary = new AArch64(LlvmLibrary::find);
    assertThat(tools(viaLibrary).assemble(code).texts(Syntax.ATT)).isEqualTo(source);
    assertThat(viaLibrary.textProblem()).isNull();
  }

  @Test
  void withoutADisassemblerBranchesAreStillWritten() {
    AArch64 bare = new AArch64(Optional::empty);
    Listing listing = tools(bare).assemble("tbnz x3, #40, .+8; ret; .inst 0x8b020020");
    assertThat(listing.texts(Syntax.ATT))
        .containsExactly("tbnz x3, #0x28, 0x401008", "ret", ".inst 0x8b020020");
    assertThat(listing.help(2).summary()).contains("no description", "arithmetic");
    assertThat(bare.textProblem()).contains("llvm");
  }
}
