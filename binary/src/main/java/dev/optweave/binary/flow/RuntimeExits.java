package dev.optweave.binary.flow;

import java.util.Set;

/** The functions of the C, C++ and Fortran run-time libraries that never return. */
final class RuntimeExits {
  private static final Set<String> NAMES =
      Set.of(
          """
          abort exit _exit _Exit quick_exit thrd_exit pthread_exit err errx verr verrx
          longjmp _longjmp siglongjmp __longjmp_chk __libc_start_main __libc_fatal
          __assert __assert_fail __assert_perror_fail __stack_chk_fail __stack_chk_fail_local
          __chk_fail __fortify_fail __pthread_unwind_next _Unwind_Resume
          __cxa_throw __cxa_rethrow __cxa_bad_cast __cxa_bad_typeid __cxa_pure_virtual
          __cxa_deleted_virtual __cxa_call_unexpected __cxa_call_terminate
          __cxa_throw_bad_array_new_length __cxa_throw_bad_array_length
          _ZSt9terminatev _ZSt10unexpectedv
          _gfortran_runtime_error _gfortran_runtime_error_at _gfortran_os_error
          _gfortran_os_error_at _gfortran_abort _gfortran_exit_i4 _gfortran_exit_i8
          _gfortran_stop_string _gfortran_stop_numeric
          _gfortran_error_stop_string _gfortran_error_stop_numeric
          _FortranAStopStatement _FortranAStopStatementText _FortranAReportFatalUserError
          __ubsan_handle_builtin_unreachable __ubsan_handle_missing_return\
          """
              .split("[ \n]"));

  private RuntimeExits() {}

  static boolean neverReturns(String symbol) {
    if (symbol.startsWith("_ZSt") || symbol.startsWith("_ZNSt")) {
      return NAMES.contains(symbol)
          || symbol.contains("__throw_")
          || symbol.contains("17rethrow_exception")
          || symbol.contains("__glibcxx_assert_fail")
          || symbol.contains("__libcpp_verbose_abort");
    }
    return NAMES.contains(symbol)
        || (symbol.startsWith("__asan_report_") && !symbol.endsWith("_noabort"))
        || (symbol.startsWith("__ubsan_handle_") && symbol.endsWith("_abort"));
  }
}
