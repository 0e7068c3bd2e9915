// Emscripten's setjmp returns a second result through these. Its own are in JavaScript, which would
// cost every pcall and resume two calls out of WebAssembly.

void setTempRet0(int value);
int getTempRet0(void);

static int second_result;

void setTempRet0(int value) {
  second_result = value;
}

int getTempRet0(void) {
  return second_result;
}
