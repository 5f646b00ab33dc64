/* One closed track that leaves the start piece by one socket and comes back by another. */
#ifndef MODULES_CIRCUIT_H
#define MODULES_CIRCUIT_H

#include "generators/modules/planner/site.h"

/* For a site that holds only its start. */
block circuit_close(site *site);

#endif
