package dev.optweave.core.names;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          main; main
          unsigned long const* ns::Foo<int, Bar<2> >::bar<char>(int) const &; ns::Foo<…>::bar<…>
          (anonymous namespace)::name[abi:cxx11](); (anonymous namespace)::name
          f(int)::{lambda(int, A<int>)#2}::operator()(int) const; f::{lambda#2}::operator()
          f<int>::(lambda)::operator(); f<…>::(lambda)::operator()
          f::(unnamed class)::get; f::(unnamed class)::get
          auto f()::$_0::operator()<int>(int) const; f::$_0::operator()<…>
          A& operator<< <char>(A&, char); operator<< <…>
          bool operator<<int>(A<int>); operator<<…>
          A::operator>>=(int); A::operator>>=
          A::operator->() const; A::operator->
          A::operator*(A); A::operator*
          operator new[](unsigned long); operator new[]
          A::operator unsigned char const*() const; A::operator unsigned char const*
          A::operator B<int>(); A::operator B<…>
          void f<&A::operator<, 2>(); f<…>
          enable_if<(1)<(2), void>::type f<1>(); f<…>
          enable_if<((1)>(2)), void>::type f<1>(); f<…>
          decltype ((a)->(b)) f<int>(int); f<…>
          void (*handler<int>(int))(char); handler<…>
          float __vector(4) load<4>(float*); load<…>
          non-virtual thunk to A<int>::~A(); non-virtual thunk to A<…>::~A
          typeinfo for void (*)(int); typeinfo for void (*)(int)
          void f<int>(int) [clone .isra.0] [clone .cold]; f<…> [clone .isra.0] [clone .cold]
          A::f(int)@plt; A::f@plt
          """)
  void briefKeepsTheQualifiedName(String demangled, String brief) {
    assertThat(Names.brief(demangled)).isEqualTo(brief);
  }

  @Test
  void elideCutsTheMiddle() {
    assertThat(Names.elide("abcdefghij", 5)).isEqualTo("ab…ij");
    assertThat(Names.elide("abcde", 5)).isEqualTo("abcde");
  }

  @Property(seed = "1", tries = 3000)
  void anyTextCanBeShortened(
      @ForAll("scraps") List<String> scraps, @ForAll @IntRange(max = 20) int max) {
    String name = String.join("", scraps);
    assertThat(Names.brief(name).isEmpty()).isEqualTo(name.isEmpty());
    String elided = Names.elide(name, max);
    assertThat(elided).hasSizeLessThanOrEqualTo(max);
    assertThat(new String(elided.getBytes(UTF_8), UTF_8)).isEqualTo(elided);
  }

  @Provide
  Arbitrary<List<String>> scraps() {
    return Arbitraries.of(
            "a| |<|>|(|)|{lambda|}|#|[abi:|]|operator|::|=|-|*|@| for |𝛼".split("\\|", -1))
        .list()
        .ofMaxSize(15);
  }
}
