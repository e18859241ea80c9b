// Packs the running Paddock so that it needs nothing of another machine but its kernel.
#pragma once

#include "server/gradescope/zip.h"

// Whether this Paddock could run on Gradescope's processors. If not, the error says why.
bool runtime_can_be_packed(ValidationError *error);

// Adds lib/paddock, its loader as lib/ld.so, the libraries that it has loaded, and their notices in
// licences/.
void runtime_pack(Zip *zip);
