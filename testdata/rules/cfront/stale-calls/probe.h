#include <CL/cl.h>

struct Session { cl_command_queue queue; };
struct Settings { cl_command_queue spare; };
struct Answer { cl_int status; size_t bytes; };
Answer drain(int *tag, Session *session);
void flush(Session *session, Settings *settings);
