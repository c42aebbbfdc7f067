# Heads each function with its name, and drops what the cost model decides: how many iterations a
# version asks for, and all versions but the first.
s/^Loop info for function '(.*)':$/Function @\1:/
/^ *(Parallel )?Loop at depth/d
/^  version 2:/,/^[^ ]/{/^ /d}
/^  version 1:/d
