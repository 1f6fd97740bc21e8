package dev.optweave.binary.isa.x86;

import static org.assertj.core.api.Assertions.assertThat;

import dev.optweave.binary.isa.Decoder;
import dev.optweave.binary.isa.InstructionHelp;
import dev.optweave.binary.isa.Listing;
import dev.optweave.binary.isa.Syntax;
import dev.optweave.binary.isa.Value;
import dev.optweave.testkit.Shell;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class X86Test {
  @TempDir Path folder;
  private final X86 isa = new X86();

  private Listing.Tools tools() {
    return new Listing.Tools(isa, new Shell(folder), "x86_64-linux-gnu-", "i386:x86-64");
  }

  private void check(Listing.View view, String table) {
    assertThat(Listing.answer(tools(), "", table, view)).isEqualTo(table);
  }

  @Test
  void vectorMathLibraryReadsAsInObjdumpAndIsAllDescribed() {
    Listing listing = tools().read("$(x86_64-linux-gnu-gcc -print-file-name=libmvec.so.1)");
    List<Listing.Line> lines = listing.lines();
    List<String> texts = listing.texts(Syntax.ATT);
    Set<String> described = new HashSet<>();
    int same = 0;
    for (int i = 0; i < lines.size() - 15; i++) { // The last instruction may be cut off.
      Listing.Line line = lines.get(i);
      assertThat(line.address() + listing.decode(i).length()).isEqualTo(lines.get(i + 1).address());
      same += line.text().replaceAll("^(data16 |cs )+", "").equals(texts.get(i)) ? 1 : 0;
      if (described.add(line.mnemonic())) {
        assertThat(listing.help(i).summary()).as(line.text()).doesNotContain("no description");
      }
    }
    assertThat(described).hasSizeGreaterThan(100);
    assertThat(same).isGreaterThan(lines.size() * 99 / 100);
  }

  @Test
  void flowIsKnownThroughPrefixesAndFillers() {
    check(
        (listing, i) -> listing.decode(i).flow(),
        """
        endbr64 => NEXT
        syscall => NEXT
        nopw 0(%rax,%rax,1) => NOP
        xchg %ax,%ax => NOP
        lea 0(%rsi),%rsi => NOP
        mov %esi,%esi => NEXT
        notrack jmp *%rax => INDIRECT_JUMP
        bnd jmp *8(%rip) => INDIRECT_JUMP
        bnd jmp . => JUMP
        xbegin . => CONDITIONAL_JUMP
        jrcxz . => CONDITIONAL_JUMP
        call . => CALL
        call *8(%rax) => INDIRECT_CALL
        repz ret => RETURN
        ud2 => TRAP
        int3 => TRAP
        hlt => TRAP
        .byte 6 => INVALID
        """);
  }

  @Test
  void onlyWorkOnSeveralElementsIsPacked() {
    check(
        Listing::shape,
        """
        addsd %xmm1,%xmm0 => ARITHMETIC 64/64 float
        vaddpd %ymm1,%ymm2,%ymm0 => ARITHMETIC packed 256/64 float
        vfmadd231ps (%rax){1to16},%zmm1,%zmm0 => MULTIPLY_ADD packed 512/32 float
        vsqrtss %xmm1,%xmm1,%xmm0 => DIVIDE 32/32 float
        pmaxsd %xmm1,%xmm0 => ARITHMETIC packed 128/32
        vpcmpd $1,%zmm1,%zmm0,%k1 => COMPARE packed 512/32
        movq %xmm1,%rax => MOVE 64/64
        movlps (%rax),%xmm0 => MOVE 64/64 float
        movsd (%rax),%xmm0 => MOVE 64/64 float
        movsl => MOVE 32/32
        movdqu (%rax),%xmm0 => MOVE packed 128/0
        cvtdq2pd (%rax),%xmm0 => CONVERT packed 128/64 float
        vcvtpd2psy (%rax),%xmm0 => CONVERT packed 256/64 float
        cvtsi2sd %eax,%xmm0 => CONVERT 64/64 float
        vpmovzxbd (%rax),%ymm0 => CONVERT packed 256/32
        vbroadcastsd (%rax),%ymm0 => SHUFFLE packed 256/64 float
        pinsrd $1,%eax,%xmm0 => SHUFFLE 32/32
        vgatherdpd %ymm2,(%rax,%xmm1,8),%ymm0 => GATHER packed 256/64 float
        pxor %xmm1,%xmm0 => LOGIC packed 128/0
        pxor %xmm0,%xmm0 => LOGIC 128/0
        vpcmpeqd %ymm1,%ymm1,%ymm0 => LOGIC 256/0
        vpternlogd $255,%zmm0,%zmm0,%zmm0 => LOGIC 512/0
        """);
  }

  @Test
  void definitionsAreInTermsOfTheStateBefore() {
    check(
        Listing::definitions,
        """
        lea 0x1000(%rip),%rdx => rdx=0x402007
        movslq (%rdx,%rax,4),%rax => rax=s4[(rdx+rax*4)]
        lea -3(%edi),%eax => rax=(rdi+-3)
        mov $-1,%eax => rax=0xffffffff
        add $-200,%eax => rax=(rax+-200)
        sub %rbx,%rcx => rcx=(rcx+rbx*-1)
        movzbl %dil,%edi => rdi=rdi&0xff
        movzbl %ah,%edi => rdi=?&0xff
        shr $29,%esi => rsi=?&0x7
        xor %r8d,%r8d => r8=0
        cltq => rax=s4(rax)
        mov %fs:40,%rax => rax=u8[?]
        mov $1,%al => rax=?
        pop %rbx => rbx=u8[rsp] rsp=(rsp+8)
        xchg %rbx,%rcx => rcx=rbx rbx=rcx
        div %rcx => rax=? rdx=?
        cmp $3,%eax =>
        call . => rax=? rdx=? rcx=? rsi=? rdi=? r8=? r9=? r10=? r11=?
        """);
  }

  @Test
  void jumpTableGuardAndSpillAreRead() {
    Listing listing =
        tools().assemble("cmpb $200,%al; ja .; mov %rax,-8(%rbp); jmp *0x5000(,%rax,8)");
    Value rax = new Value.Register(isa.registerNumber("EAX"));
    assertThat(listing.decode(0).comparison()).isEqualTo(new Decoder.Comparison(rax, 200));
    assertThat(listing.decode(1).condition()).isEqualTo(Decoder.Condition.ABOVE);
    assertThat(listing.decode(2).setsFlags()).isFalse();
    assertThat(listing.decode(2).stored(isa.framePointer(), -8)).isEqualTo(rax);
    assertThat(listing.decode(2).stored(isa.framePointer(), 0)).isNull();
    assertThat(listing.show(listing.decode(3).destination())).isEqualTo("u8[(rax*8+0x5000)]");
    assertThat(listing.decode(3).dataAddress()).isEqualTo(0x5000);
  }

  @Test
  void operandsAreAnnotated() {
    check(
        Listing::annotations,
        """
        jmp .+16 => target(16)
        add 8(%rsp),%eax => slot(rsp,8) rax:rw
        mov %ecx,(%rdi,%rsi,4) => rcx:r rdi:r rsi:r
        vaddpd %zmm17,%zmm1,%zmm0{%k1}{z} => xmm17:r xmm1:r xmm0:w k1:r
        """);
    assertThat(tools().assemble("movq $16,-8(%rbp)").texts(Syntax.INTEL))
        .containsExactly("mov QWORD PTR [rbp-0x8],0x10");
  }

  @Test
  void helpGivesWidthPackingAndExtension() {
    Listing listing =
        tools().assemble("vmulpd %ymm1,%ymm2,%ymm0; vpaddb %xmm17,%xmm1,%xmm0; sgdt 0");
    assertThat(listing.help(0))
        .isEqualTo(
            new InstructionHelp(
                "Multiplies floats in each lane.",
                "256 bits: 4 x 64-bit floats",
                InstructionHelp.Packing.PACKED,
                "AVX"));
    assertThat(listing.help(1).extension()).isEqualTo("AVX-512BW + AVX-512VL");
    assertThat(listing.help(2).summary()).contains("no description");
  }
}
