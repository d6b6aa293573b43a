/* Remembers the latest results of a compiled `canonical`, for positions with keys of one word. The
 * same small parts come up in move after move, and compiled code gives the same result each time.
 */
#ifndef CGI_RULE_COMPILE_REDUCTIONS_H
#define CGI_RULE_COMPILE_REDUCTIONS_H

#include "rule/script.h"

/* Both need the code to be attached. The first appends the result, if it is remembered. */
bool reductions_recall(Scripted *scripted, Key position, Buffer *out);
void reductions_note(Scripted *scripted, Key position, Key result);

#endif
