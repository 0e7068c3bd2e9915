#include "api/api.h"

#define ENTRY(name) extern const ApiTopic api_##name;
#include "api_topics.inc"
#undef ENTRY

const ApiTopic *const api_topics[] = {
#define ENTRY(name) &api_##name,
#include "api_topics.inc"
#undef ENTRY
    NULL};
