! C = A B for square matrices, with the same three loops in different orders. Each subroutine is
! named after its order, from the outside in. Fortran stores columns together, so an inner loop over
! i walks memory in steps of one element, and an inner loop over j in steps of a whole column.
!
! Things to look for, with gfortran 12 at -O3:
!   - ijk: the inner loop counts as vectorized, but its additions stay in order.
!   - jik: the middle loop is vectorized, with the inner one inside it.
!   - jki: the k loop is unrolled and jammed, and the inner loop is vectorized.
!   - ikj: the inner loop is strided, and stays scalar.
!   - jki_pointers: a vector loop and a scalar one, chosen at run time.
!
! The caller is in another file, so each subroutine keeps its own code.
module orders
  use iso_fortran_env, only: real64
  implicit none

  ! With a known size the compiler can tell how far apart two columns are.
  integer, parameter :: n = 200

contains

  ! As a textbook has it: each element is a dot product, added up in order.
  subroutine multiply_ijk(a, b, c)
    real(real64), intent(in) :: a(n, n), b(n, n)
    real(real64), intent(out) :: c(n, n)
    real(real64) :: total
    integer :: i, j, k

    do i = 1, n
      do j = 1, n
        total = 0
        do k = 1, n
          total = total + a(i, k) * b(k, j)
        end do
        c(i, j) = total
      end do
    end do
  end subroutine

  ! The same sums, made in place and column by column.
  subroutine multiply_jik(a, b, c)
    real(real64), intent(in) :: a(n, n), b(n, n)
    real(real64), intent(out) :: c(n, n)
    integer :: i, j, k

    do j = 1, n
      do i = 1, n
        c(i, j) = 0
        do k = 1, n
          c(i, j) = c(i, j) + a(i, k) * b(k, j)
        end do
      end do
    end do
  end subroutine

  ! The order that suits the layout: a column of C gathers multiples of the columns of A.
  subroutine multiply_jki(a, b, c)
    real(real64), intent(in) :: a(n, n), b(n, n)
    real(real64), intent(out) :: c(n, n)
    integer :: i, j, k

    c = 0
    do j = 1, n
      do k = 1, n
        do i = 1, n
          c(i, j) = c(i, j) + a(i, k) * b(k, j)
        end do
      end do
    end do
  end subroutine

  ! The order that suits C: in Fortran, its inner loop runs along rows.
  subroutine multiply_ikj(a, b, c)
    real(real64), intent(in) :: a(n, n), b(n, n)
    real(real64), intent(out) :: c(n, n)
    integer :: i, j, k

    c = 0
    do i = 1, n
      do k = 1, n
        do j = 1, n
          c(i, j) = c(i, j) + a(i, k) * b(k, j)
        end do
      end do
    end do
  end subroutine

  ! The good order again, but through pointers, which may have any stride and may overlap.
  subroutine multiply_jki_pointers(a, b, c)
    real(real64), pointer, intent(in) :: a(:, :), b(:, :), c(:, :)
    integer :: i, j, k

    c = 0
    do j = 1, size(c, 2)
      do k = 1, size(a, 2)
        do i = 1, size(c, 1)
          c(i, j) = c(i, j) + a(i, k) * b(k, j)
        end do
      end do
    end do
  end subroutine

end module
