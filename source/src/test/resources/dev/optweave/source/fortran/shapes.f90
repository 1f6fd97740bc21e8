module shapes
  implicit none
  private
  public :: shape, circle, ring, square, total, scaled, operator(+), report
  integer, parameter, public :: dp = kind(1.0d0)
  integer, public :: made = 0
  real(dp) :: table(3)

  type, abstract :: shape
    character(len=8) :: label
  contains
    procedure(measure), deferred :: area
    procedure, non_overridable :: rename
  end type

  type, extends(shape) :: circle
    private
    real(dp), public :: radius
    real(dp) :: cached(2)
  contains
    procedure :: area => circle_area
    procedure :: grow_by, grow_times
    generic :: grow => grow_by, grow_times
  end type

  type, extends(circle) :: ring
    real(dp), private :: hole
  contains
    procedure :: area => ring_area
  end type

  type, extends(shape) :: square
    real(dp) :: side
  contains
    procedure :: area => square_area
  end type

  abstract interface
    real(dp) function measure(self)
      import
      class(shape), intent(in) :: self
    end function
  end interface

  interface scaled
    module procedure scaled_single, scaled_double, scaled_array
  end interface

  interface operator(+)
    module procedure joined
  end interface

  interface
    module subroutine report(it)
      class(shape), intent(in) :: it
    end subroutine
  end interface
contains
  subroutine rename(self, label)
    class(shape), intent(inout) :: self
    character(*), intent(in) :: label
    self%label = label(1:3)
  end subroutine

  real(dp) function circle_area(self)
    class(circle), intent(in) :: self
    circle_area = acos(-1.0_dp) * self%radius**2 + self%cached(1)
  end function

  real(dp) function ring_area(self)
    class(ring), intent(in) :: self
    ring_area = self%circle%area() - self%hole
  end function

  real(dp) function square_area(self)
    class(square), intent(in) :: self
    square_area = self%side * self%side
  end function

  subroutine grow_by(self, amount)
    class(circle), intent(inout) :: self
    real(dp), intent(in) :: amount
    self%radius = self%radius + amount
  end subroutine

  subroutine grow_times(self, factor)
    class(circle), intent(inout) :: self
    integer, intent(in) :: factor
    self%radius = self%radius * factor
  end subroutine

  real function scaled_single(x)
    real, intent(in) :: x
    scaled_single = 2 * x
  end function

  real(8) function scaled_double(x)
    double precision, intent(in) :: x
    scaled_double = table(2) * x
  end function

  function scaled_array(x) result(y)
    real(dp), intent(in) :: x(:)
    real(dp) :: y(size(x))
    integer :: i
    forall (i = 1:size(x)) y(i) = 2 * x(i)
  end function

  type(square) function joined(a, b)
    type(square), intent(in) :: a, b
    joined%side = a%side + b%side
  end function

  function total(all, n) result(sum)
    class(shape), intent(in) :: all(:)
    integer, intent(in) :: n
    real(dp) :: sum
    integer :: i, j
    sum = 0
    rounds: do j = 1, n
      do i = 1, size(all)
        if (i > 1 .and. &
            j > 1) then
          sum = sum + all(i)%area() * weight(i)
        else if (i == 1) then
          if (j == 2) cycle rounds
        end if
      end do
    end do rounds
    select case (n)
    case (1); sum = sum / 2
    case (2:3); sum = scaled(sum)
    case default
    end select
  contains
    real(dp) function weight(k)
      integer, intent(in) :: k
      weight = table(k)
    end function
  end function
end module

submodule (shapes) printing
contains
  module procedure report
    select type (it)
    type is (square)
      print *, it%area()
    class default
      call heading('area(1)')
    end select
  end procedure

  subroutine heading(text)
    character(*) :: text
    write (*, '(a)') text ! call report(text)
  end subroutine
end submodule
