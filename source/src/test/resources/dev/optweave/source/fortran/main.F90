#define WIDTH 3
program drawing
  use shapes, only: circle, square, dp, total, bigger => scaled, operator(+), report
  implicit none
  type(circle) :: rounds(WIDTH)
  type(square) :: a, b
  real(dp) :: sizes(WIDTH), if(2)
  real, external :: cube
  interface
    subroutine flush_all() bind(c, name='flush_all')
    end subroutine
  end interface

  if(1) = 2
  call rounds(1)%grow(2)
  call rounds(2)%rename('second')
  a = a + b
  sizes = bigger(sizes(:) * 2)
  associate (first => sizes(1:2), one => rounds(1))
    print *, bigger(1.5), first(1), total(rounds, 2), one%area()
  end associate
#if WIDTH > 2 && !defined(QUIET)
  call report(a)
#else
  call never(a)
#endif
  call relax(cube, 3)
  call flush_all
end program
