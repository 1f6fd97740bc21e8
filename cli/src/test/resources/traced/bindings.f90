! Rank 0 sends rank 1 a message of N integers with the tag N through each of the three bindings.
subroutine by_header(rank)
  implicit none
  include "mpif.h"
  integer :: rank, error, data(8), request
  if (rank == 0) call MPI_Send(data, 1, MPI_INTEGER, 1, 1, MPI_COMM_WORLD, error)
  if (rank == 1) then
    call MPI_Irecv(data, 8, MPI_INTEGER, MPI_ANY_SOURCE, 1, MPI_COMM_WORLD, request, error)
    call MPI_Wait(request, MPI_STATUS_IGNORE, error)
  end if
end subroutine

subroutine by_module(rank)
  use mpi
  implicit none
  integer :: rank, error, data(8), requests(1), statuses(MPI_STATUS_SIZE, 1)
  if (rank == 0) call MPI_Isend(data, 2, MPI_INTEGER, 1, 2, MPI_COMM_WORLD, requests(1), error)
  if (rank == 1) call MPI_Irecv(data, 8, MPI_INTEGER, 0, 2, MPI_COMM_WORLD, requests(1), error)
  call MPI_Waitall(1, requests, statuses, error)
end subroutine

program bindings
  use mpi_f08
  use optweave
  implicit none
  integer :: rank, total, data(8)
  type(MPI_Comm) :: copy
  character(20) :: mesh = "coarse"
  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call optweave_metadata("cells", 100 + rank)
  call optweave_metadata("step", 0.5d0)
  call optweave_metadata("mesh", mesh)
  call optweave_phase_begin("exchange")
  call by_header(rank)
  call by_module(rank)
  call MPI_Comm_dup(MPI_COMM_WORLD, copy)
  if (rank == 0) call MPI_Send(data, 3, MPI_INTEGER, 1, 3, copy)
  if (rank == 1) call MPI_Recv(data, 8, MPI_INTEGER, 0, MPI_ANY_TAG, copy, MPI_STATUS_IGNORE)
  call optweave_phase_end("exchange   ")
  call MPI_Allreduce(rank + 1, total, 1, MPI_INTEGER, MPI_SUM, copy)
  if (rank == 0) print "(i0)", total
  call MPI_Finalize()
end program
