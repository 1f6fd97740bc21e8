! Times each loop order of a matrix multiply, and checks its result against the intrinsic's.
program compare_orders
  use iso_fortran_env, only: int64, real64
  use orders
  implicit none

  integer, parameter :: rounds = 50
  real(real64), allocatable, target :: a(:, :), b(:, :), c(:, :)
  real(real64), allocatable :: expected(:, :)

  allocate (a(n, n), b(n, n), c(n, n))
  call random_number(a)
  call random_number(b)
  expected = matmul(a, b)

  print '(a14, 2a10)', 'order', 'ms', 'GFLOP/s'
  call measure('ijk')
  call measure('jik')
  call measure('jki')
  call measure('ikj')
  call measure('jki, pointers')

contains

  subroutine measure(order)
    character(*), intent(in) :: order
    integer(int64) :: start, finish, ticks_per_second
    real(real64) :: seconds
    integer :: round

    c = -1
    call system_clock(start, ticks_per_second)
    do round = 1, rounds
      select case (order)
      case ('ijk')
        call multiply_ijk(a, b, c)
      case ('jik')
        call multiply_jik(a, b, c)
      case ('jki')
        call multiply_jki(a, b, c)
      case ('ikj')
        call multiply_ikj(a, b, c)
      case ('jki, pointers')
        call multiply_jki_pointers(a, b, c)
      end select
    end do
    call system_clock(finish)
    if (any(abs(c - expected) > 1e-12_real64 * n)) error stop 'the product is wrong'

    seconds = real(finish - start, real64) / ticks_per_second / rounds
    print '(a14, 2f10.2)', order, seconds * 1e3, 2 * real(n, real64)**3 / seconds / 1e9
  end subroutine

end program
