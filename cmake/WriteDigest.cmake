# Writes TEXT to OUTPUT, with DIGEST replaced by the SHA-256 of INPUT.
file(SHA256 "${INPUT}" digest)
string(REPLACE DIGEST ${digest} text "${TEXT}")
file(WRITE "${OUTPUT}" "${text}\n")
