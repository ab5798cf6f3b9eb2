// The same game as C++, which must find every function under its C name.
#include "game.c"
