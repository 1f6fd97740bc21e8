C     CALL NEVER(1)
      SUBROUTINE RELAX(F, N)
      INCLUDE 'grid.inc'
      DIMENSION W(10)
      EXTERNAL F
      HALF(X) = X / 2
      DO 20 J = 1, N
         DO 20 I = 1, N
            U(I, J) = HALF(W(I)) + F(U(I, J))
     &         * SM OOTH(I)
   20 CONTINUE
      DO 30 I = 1.5
      IF (N - 2) 40, 50, 60
   40 GO TO (50, 60), N
   50 CALL RE SET
   60 RETURN
      END

      REAL*4 FUNCTION SMOOTH(I)
      INCLUDE 'grid.inc'
      REAL FUNCTIONS(3)
      SMOOTH = FUNCTIONS(I) + SQRT(U(I, 1))
      RETURN
      END

      FUNCTION CUBE(X)
      CUBE = X ** 3
      END

      SUBROUTINE RESET
      COMMON STEPS(2)
      STEPS(1) = STEPS(2)
      END
