; What the tests that run under lli may call.

@format = private constant [6 x i8] c"%lld\0A\00"

declare i32 @printf(ptr, ...)
declare void @exit(i32)

define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

define void @fail(i64 %value) noreturn {
  call void @show(i64 %value)
  call void @exit(i32 0)
  unreachable
}
