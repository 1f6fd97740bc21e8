package dev.optweave.source.fortran;

import dev.optweave.source.fortran.Type.Base;
import java.util.List;
import java.util.Set;

/** The procedures that the compiler supplies: the standard's, and gfortran's usual extensions. */
final class Intrinsics {
  private static final Set<String> LIKE_THEIR_ARGUMENT =
      words(
          """
          acos acosh asin asinh atan atan2 atanh conjg cos cosh dim erf erfc exp gamma hypot iand
          ieor ior ishft log log10 max merge min mod modulo not sign sin sinh sqrt tan tanh
          """);
  private static final Set<String> TEXTS = words("achar adjustl adjustr char new_line repeat trim");
  private static final Set<String> COUNTS = words("iachar ichar index kind len len_trim size");
  private static final Set<String> TESTS = words("allocated associated present same_type_as");
  private static final Set<String> FUNCTIONS =
      words(
          """
          abs aimag aint all anint any bessel_j0 bessel_j1 bessel_jn bessel_y0 bessel_y1 bessel_yn
          bge bgt bit_size ble blt btest ceiling cmplx command_argument_count coshape count cshift
          dble digits dot_product dprod dshiftl dshiftr eoshift epsilon erfc_scaled exponent
          extends_type_of failed_images findloc floor fraction get_team huge iall iany ibclr ibits
          ibset image_index image_status int iparity is_contiguous is_iostat_end is_iostat_eor
          ishftc lbound lcobound leadz lge lgt lle llt log_gamma logical maskl maskr matmul
          maxexponent maxloc maxval merge_bits minexponent minloc minval nearest nint norm2 null
          num_images out_of_range pack parity popcnt poppar precision product radix range rank real
          reduce reshape rrspacing scale scan selected_char_kind selected_int_kind
          selected_real_kind set_exponent shape shifta shiftl shiftr spacing spread stopped_images
          storage_size sum team_number this_image tiny trailz transfer transpose ubound ucobound
          unpack verify
          alog alog10 amax0 amax1 amin0 amin1 amod cabs ccos cexp clog csin csqrt dabs dacos dasin
          datan datan2 dcos dcosh ddim dexp dint dlog dlog10 dmax1 dmin1 dmod dnint dsign dsin dsinh
          dsqrt dtan dtanh float iabs idim idint idnint ifix isign max0 max1 min0 min1 sngl
          and cdabs cdexp cdlog cdsqrt dcmplx dconjg derf derfc dfloat dgamma dimag dreal dtime
          etime iargc imag irand isnan lnblnk loc lshift or rand rshift second sizeof xor zabs
          c_associated c_funloc c_loc c_sizeof compiler_options compiler_version
          character complex integer
          """);
  private static final Set<String> SUBROUTINES =
      words(
          """
          atomic_add atomic_and atomic_cas atomic_define atomic_or atomic_ref atomic_xor
          co_broadcast co_max co_min co_reduce co_sum cpu_time date_and_time event_query
          execute_command_line get_command get_command_argument get_environment_variable move_alloc
          mvbits random_init random_number random_seed system_clock
          abort backtrace chdir exit flush getarg getcwd getenv sleep srand system
          c_f_pointer c_f_procpointer
          """);

  private Intrinsics() {}

  static boolean has(String name, boolean subroutine) {
    if (name.startsWith("ieee_") || subroutine) {
      return name.startsWith("ieee_") || SUBROUTINES.contains(name);
    }
    return FUNCTIONS.contains(name)
        || LIKE_THEIR_ARGUMENT.contains(name)
        || TEXTS.contains(name)
        || COUNTS.contains(name)
        || TESTS.contains(name);
  }

  static Type result(String name, List<Argument> arguments) {
    Type first = arguments.isEmpty() ? Type.UNKNOWN : arguments.getFirst().type();
    int kind = arguments.size() == 1 ? Type.DEFAULT_KIND : Type.ANY_KIND;
    if (LIKE_THEIR_ARGUMENT.contains(name)) {
      return arguments.stream().map(Argument::type).reduce(first, (a, b) -> a.spreadOver(b.rank()));
    } else if (TEXTS.contains(name)) {
      return Type.of(Base.CHARACTER, Type.ANY_KIND).withRank(first.rank());
    } else if (COUNTS.contains(name)) {
      return Type.of(Base.INTEGER, kind).withRank(name.equals("size") ? 0 : Type.ANY_RANK);
    } else if (TESTS.contains(name)) {
      return Type.of(Base.LOGICAL, Type.DEFAULT_KIND);
    }
    return switch (name) {
      case "int", "nint", "floor", "ceiling" -> Type.of(Base.INTEGER, kind).withRank(first.rank());
      case "real" -> Type.of(Base.REAL, Type.ANY_KIND).withRank(first.rank());
      case "dble" -> Type.of(Base.REAL, Type.DOUBLE_KIND).withRank(first.rank());
      default -> Type.UNKNOWN;
    };
  }

  private static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+", -1));
  }
}
