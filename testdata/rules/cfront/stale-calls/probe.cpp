#include "probe.h"

Answer drain(int *tag, Session *session) { return {clFinish(session->queue), 0}; }

void flush(Session *session, Settings *) { clFlush(session->queue); }
