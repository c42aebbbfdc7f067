--- !Analysis
Pass: froe
Name: Accesses
DebugLoc: { File: picture.c, Line: 3, Column: 3 }
Function: "größe"
Args:
  - Access: in->row
  - Parent: '-1'
  - Level: '0'
  - Pattern: invariant
  - Kind: load
  - Conditional: 'no'
  - ElementSize: '8'
  - Offsets: '0'
  - Gaps: 'no'
  - Access: 'in->row[x]'
  - Parent: '0'
  - Level: '1'
  - Pattern: sequential
  - Kind: load
  - Conditional: 'yes'
  - ElementSize: '1'
  - Offsets: '-1,2'
  - Gaps: 'yes'
...
--- !Passed
Pass: froe
Name: SteadyLoop
DebugLoc: { File: picture.c, Line: 3, Column: 3 }
Function: "größe"
Args:
  - String: most iterations run without 2 clamps and 1 load
  - Removed: clamp
    DebugLoc: { File: picture.c, Line: 4, Column: 22 }
  - Removed: clamp
    DebugLoc: { File: picture.c, Line: 4, Column: 47 }
  - Removed: load
  - Condition: '1 <= x < w - 2'
  - Condition: '`out` does not overlap `*tone`'
  - Head: 'yes'
  - Tail: 'yes'
  - SizeBefore: '20'
  - SizeAdded: '100'
...
--- !Analysis
Pass: loop-vectorize
Name: CantIdentifyArrayBounds
DebugLoc: { File: picture.c, Line: 3, Column: 3 }
Function: "größe"
Args:
  - String: 'loop not vectorized: cannot identify array bounds'
...
--- !Passed
Pass: loop-vectorize
Name: Vectorized
DebugLoc: { File: picture.c, Line: 3, Column: 3 }
Function: "größe"
Args:
  - String: 'vectorized loop (vectorization width: 16)'
...
--- !Missed
Pass: froe
Name: Unprofitable
DebugLoc: { File: picture.c, Line: 5, Column: 3 }
Function: _Z1fI5ImageEvv
Args:
  - String: the call to `</script><img src=x>` costs more than the test
  - Advice: 'don''t call it'
...
--- !Analysis
Pass: loop-vectorize
Name: CantVectorizeLibcall
DebugLoc: { File: picture.c, Line: 5, Column: 3 }
Function: _Z1fI5ImageEvv
Args:
  - String: 'loop not vectorized: call instruction cannot be vectorized'
...
--- !Missed
Pass: inline
Name: NoDefinition
DebugLoc: { File: picture.c, Line: 6, Column: 16 }
Function: "größe"
Args:
  - String: log will not be inlined
...
