file(READ one.cl ONE)
file(READ two.cl TWO)
string(REPLACE "\r" "" TWO "${TWO}")
configure_file(texts.h.in texts.h)
