! Optional marks for `optweave record --trace`. Copy this file into your project and compile it
! with the rest. There is no library to link, other than -ldl before glibc 2.34, and without the
! probe the calls do nothing.
!
!   use optweave
!   call optweave_phase_begin("solve")
!   call optweave_phase_end("solve")
!   call optweave_metadata("cells", cell_count)   ! an integer, a real or a text
!
! A phase ends on the thread that began it. Phases may nest and overlap. Metadata describes the
! process, or rank; the last value of a name holds. Trailing blanks are dropped.
module optweave
  use, intrinsic :: iso_c_binding
  implicit none
  private
  public :: optweave_phase_begin, optweave_phase_end, optweave_metadata

  interface optweave_metadata
    module procedure of_int32, of_int64, of_float, of_double, of_text
  end interface

  interface
    function dlsym(library, name) bind(c, name="dlsym")
      import :: c_ptr, c_funptr, c_char
      type(c_ptr), value :: library
      character(kind=c_char), intent(in) :: name(*)
      type(c_funptr) :: dlsym
    end function
  end interface

  abstract interface
    subroutine takes_name(name, length) bind(c)
      import :: c_char, c_size_t
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value :: length
    end subroutine
    subroutine takes_number(name, length, number) bind(c)
      import :: c_char, c_size_t, c_double
      character(kind=c_char), intent(in) :: name(*)
      integer(c_size_t), value :: length
      real(c_double), intent(in) :: number
    end subroutine
    subroutine takes_text(name, name_length, text, length) bind(c)
      import :: c_char, c_size_t
      character(kind=c_char), intent(in) :: name(*), text(*)
      integer(c_size_t), value :: name_length, length
    end subroutine
  end interface

  ! Threads that race to look a function up all store the same address.
  type :: entry_point
    type(c_funptr) :: address = c_null_funptr
    logical :: is_known = .false.
  end type
  type(entry_point), volatile, save :: begins, ends, numbers, texts

contains

  subroutine optweave_phase_begin(name)
    character(*), intent(in) :: name
    call mark(address_of(begins, "optweave_probe_phase_begin"), name)
  end subroutine

  subroutine optweave_phase_end(name)
    character(*), intent(in) :: name
    call mark(address_of(ends, "optweave_probe_phase_end"), name)
  end subroutine

  subroutine mark(address, name)
    type(c_funptr), intent(in) :: address
    character(*), intent(in) :: name
    procedure(takes_name), pointer :: probe
    if (.not. c_associated(address)) return
    call c_f_procpointer(address, probe)
    call probe(name, len_trim(name, c_size_t))
  end subroutine

  subroutine of_int32(name, value)
    character(*), intent(in) :: name
    integer(c_int32_t), intent(in) :: value
    call of_double(name, real(value, c_double))
  end subroutine

  subroutine of_int64(name, value)
    character(*), intent(in) :: name
    integer(c_int64_t), intent(in) :: value
    call of_double(name, real(value, c_double))
  end subroutine

  subroutine of_float(name, value)
    character(*), intent(in) :: name
    real(c_float), intent(in) :: value
    call of_double(name, real(value, c_double))
  end subroutine

  subroutine of_double(name, value)
    character(*), intent(in) :: name
    real(c_double), intent(in) :: value
    procedure(takes_number), pointer :: probe
    type(c_funptr) :: address
    address = address_of(numbers, "optweave_probe_number")
    if (.not. c_associated(address)) return
    call c_f_procpointer(address, probe)
    call probe(name, len_trim(name, c_size_t), value)
  end subroutine

  subroutine of_text(name, value)
    character(*), intent(in) :: name, value
    procedure(takes_text), pointer :: probe
    type(c_funptr) :: address
    address = address_of(texts, "optweave_probe_text")
    if (.not. c_associated(address)) return
    call c_f_procpointer(address, probe)
    call probe(name, len_trim(name, c_size_t), value, len_trim(value, c_size_t))
  end subroutine

  function address_of(point, symbol) result(address)
    type(entry_point), volatile, intent(inout) :: point
    character(*), intent(in) :: symbol
    type(c_funptr) :: address
    if (.not. point%is_known) then
      point%address = dlsym(c_null_ptr, symbol//c_null_char)
      point%is_known = .true.
    end if
    address = point%address
  end function
end module
