! Replaces each value by the greatest of itself and its neighbours.
subroutine widen(res, a, n)
  integer :: n, i, res(n), a(n)
  do i = 1, n
    res(i) = max(a(max(i - 1, 1)), a(i), a(min(i + 1, n)))
  end do
end subroutine

program peaks
  integer :: i, a(1000), b(1000)
  a = [(mod(i * i, 101), i = 1, 1000)]
  call widen(b, a, 1000)
  print '(a, i0)', 'peaks: ', sum(b)
end program
