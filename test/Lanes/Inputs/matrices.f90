subroutine times_transposed(y, a, x, m, n, lda)
  integer :: m, n, lda, i, j
  double precision :: y(*), a(lda, *), x(*), temp
  do j = 1, n
    temp = 0
    do i = 1, m
      temp = temp + a(i, j) * x(i)
    end do
    y(j) = y(j) + temp
  end do
end

subroutine row_sums(y, a, m, n, lda)
  integer :: m, n, lda, i, j
  double precision :: y(*), a(lda, *), temp
  do i = 1, m
    temp = 0
    do j = 1, n
      temp = temp + a(i, j)
    end do
    y(i) = temp
  end do
end
