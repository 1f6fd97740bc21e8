      PARAMETER (M = 10)
      COMMON /GRID/ U(M, M)
