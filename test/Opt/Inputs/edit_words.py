"""Copies a SPIR-V module from standard input: edit_words.py swap | edit_words.py INDEX VALUE"""

import array
import sys

words = array.array("I", sys.stdin.buffer.read())
if sys.argv[1] == "swap":
    words.byteswap()
else:
    words[int(sys.argv[1])] = int(sys.argv[2])
sys.stdout.buffer.write(words.tobytes())
